// Tells when a form is sent. A `submit` event is neither enough, since the page may refuse it, nor needed, since a
// plain button may send the fields by script.

const SENDING_CHECK = 200;
/** Later than this, only a request that the attempt began still shows that it was sent. */
const SENDING_TIME = 5000;
/** Such a button sends the form too, but not to be taken. */
const WITHHOLDING_NAME = /^(cancel|(show )?preview)$/i;
/** What goes by a WebSocket cannot be seen, but the page's word for it can. */
const CONFIRMATION = /\b(thank|success|saved|sent|submitted|created|updated|booked|received|confirmed)/i;
const DENIAL = /\b(not|no|never|fail|error|unable|invalid|must|before|already)|n['’]t\b/i;
const FIRST_REFUSING_STATUS = 400;

/** `fields` held something when it was tried. Unless it `isExplicit`, nothing says that it was meant to send.
 * @typedef {{submit: Waiting, form: Element, fields: Element[], time: number, changes: number, isExplicit: boolean,
 *   byKey: boolean, isAwaited: boolean, confirmations: number}} Attempt */

class Submits {
  /** The fields that were filled in, by form. A field without one is its own. @type {Map<Element, Set<Element>>} */
  #filled = new Map();
  /** @type {Attempt | undefined} */
  #attempt;
  /** The `submit` event of the attempt, while the page may still prevent it. @type {Event | undefined} */
  #event;
  /** One press sends a form once, in however many steps the page does it. @type {Element | undefined} */
  #justSent;
  #recording;
  #onSent;

  /** @param {Recording} recording @param {() => void} onSent */
  constructor(recording, onSent) {
    this.#recording = recording;
    this.#onSent = onSent;
    const { lifetime, effects } = recording;
    lifetime.listen(window, "pointerdown keydown", () => {
      this.#review();
      if (this.#attempt) this.#attempt.isAwaited = false;
      this.#justSent = undefined;
    });
    // The button only asked for a file, and the request is its upload.
    lifetime.listen(window, "input", (event) => {
      if (realTarget(event).matches("[type=file i]") && !this.#attempt?.isExplicit) this.#attempt = undefined;
    });
    lifetime.listen(window, "click", (event) => this.#hearClick(realTarget(event)));
    lifetime.listen(window, "keydown", (event) => event.key === "Enter" && this.#hearEnter(realTarget(event)));
    // The page is given a moment to show that it refuses, unless it is leaving.
    effects.listeners.push(() => (this.#hasLeft() ? this.#review() : this.#reviewSoon()));
    recording.beforeEnd.push(() => this.#review());
  }

  /** @param {Element} field @param {Element | undefined} form */
  noteFilled(field, form = field) {
    for (const known of this.#filled.keys()) if (!unshadowed(known).isConnected) this.#filled.delete(known);
    this.#filled.set(form, (this.#filled.get(form) ?? new Set()).add(field));
  }

  /** @param {SubmitEvent} event */
  hearSubmit(event) {
    if (!(event.target instanceof Element) || !this.#recording.presence.actedWithin(PROMPT_TIME)) return;
    const isWithheld = event.submitter && isNamed(event.submitter, WITHHOLDING_NAME);
    if (event.target === this.#justSent || isWithheld) return;
    this.#try(event.target, { isExplicit: true });
    this.#event = event;
    this.#recording.lifetime.after("submit", 0, () => this.#review());
  }

  /** @param {Element} target */
  #hearClick(target) {
    const pressed = drawnLineage(target);
    for (const [form, fields] of this.#filled) {
      const button = pressed.includes(around(form, DIALOG_SELECTOR) ?? form) && sendingButton(form);
      if (!button || !pressed.includes(button)) continue;
      const isTyped = [...fields].some((field) => isRealField(field) && kindOf(field) !== "search");
      if (saysSend(button) || isTyped) this.#try(form, { isExplicit: saysSend(button) || !form.contains(button) });
    }
  }

  /** @param {Element} field */
  #hearEnter(field) {
    const [form] = [...this.#filled].find(([, fields]) => fields.has(field)) ?? [];
    const isLone = form && allIn(form, TEXT_FIELD_SELECTOR).length < 2;
    if (isLone && !around(field, "[role=combobox]")) this.#try(form, { isExplicit: false, byKey: true });
  }

  /** @param {Element} form @param {{isExplicit: boolean, byKey?: boolean}} manner */
  #try(form, { isExplicit, byKey = false }) {
    const [filled, name] = [[...(this.#filled.get(form) ?? [])], isRealField(form) ? "" : formName(form)];
    // A form without a name goes by its block's, so it is placed where its fields were.
    const place = name ? form : (filled.at(-1) ?? form);
    this.#event = undefined;
    this.#attempt = {
      ...{ form, isExplicit, byKey, isAwaited: true, time: performance.now() },
      submit: this.#recording.prepare({ kind: "submit", target: {}, form: name }, place),
      fields: filled.filter((field) => contentOf(field).trim()),
      changes: this.#recording.capturer.changes.ofContent,
      confirmations: countConfirmations(),
    };
    this.#reviewSoon();
  }

  #reviewSoon() {
    if (this.#attempt) this.#recording.lifetime.after("submit", SENDING_CHECK, () => this.#review());
  }

  #review() {
    const attempt = this.#attempt;
    if (!attempt) return;
    attempt.isAwaited &&= performance.now() - attempt.time < SENDING_TIME;
    const isByBrowser = this.#event?.eventPhase === Event.NONE && !this.#event.defaultPrevented;
    if (isByBrowser || this.#isSent(attempt)) {
      [this.#attempt, this.#justSent] = [undefined, attempt.form];
      this.#filled.delete(attempt.form);
      this.#recording.send(attempt.submit);
      this.#onSent();
    } else if (attempt.isAwaited) this.#reviewSoon();
  }

  #hasLeft() {
    return Boolean(this.#attempt?.isAwaited && this.#recording.effects.lastDeparture > this.#attempt.time);
  }

  /** @param {Attempt} attempt */
  #isSent({ form, fields, time, changes, isExplicit, byKey, isAwaited, confirmations }) {
    const { effects, capturer } = this.#recording;
    const isGone = !unshadowed(form).checkVisibility() && getComputedStyle(form).display !== "contents";
    const isEmptied = fields.length > 0 && fields.every((field) => !contentOf(field).trim());
    const isTaken = this.#hasLeft() || (isAwaited && (isGone || isEmptied));
    const requests = effects.requestsAfter(time);
    const isRequested = requests.some(({ responseStatus }) => !(responseStatus >= FIRST_REFUSING_STATUS));
    if (requests.length && !isRequested && !this.#hasLeft()) return false;
    // Enter in an editor makes a new line, and a draft may be saved meanwhile.
    if (byKey) return isTaken && (isRequested || this.#hasLeft());
    const isRefused = !isGone && allIn(form, ":user-invalid, [aria-invalid=true]").length > 0;
    const hasSearched = isAwaited && isSearchForm(form) && capturer.changes.ofContent > changes;
    const isConfirmed = isAwaited && countConfirmations() > confirmations;
    return ((isRequested || isConfirmed) && !isRefused) || (isExplicit && (isTaken || hasSearched));
  }
}

function countConfirmations() {
  const notices = allIn(document.documentElement, "[role=alert], [role=status], [aria-live]");
  const texts = notices.map((notice) => shownText(notice));
  return texts.filter((text) => CONFIRMATION.test(text) && !DENIAL.test(text)).length;
}
