// Follows typing, so that its echoes can be kept in the page. It listens on a page that is not recorded too, since
// that can be switched on at any moment, but there it only notes the fields.

const MOST_ENTRIES = 200;
const LONGEST_FAMILIAR = 300_000;
const LONGEST_SHARED = 20_000;
const SHARE_DELAY = 30;
/** How long the page has to answer a field's being left. */
const CHANGE_ANSWER = 100;

class Typing {
  /** Told when something that was withheld no longer is. */
  onRelease = () => {};
  /** All that the tab's search boxes were given, sent or not. @type {Map<string, Typed>} */
  searches = new Map();
  /** @type {Map<Element, TypedEntry>} */
  #entries = new Map();
  /** @type {Set<string>} */
  #ownIds = new Set();
  #inheritance = new Inheritance();
  /** @type {Set<Typed>} */
  #unshared = new Set();
  #permission = { record: false, pageRecorded: false };
  /** Whether the page was already in use when this script came, as after an update. */
  #cameLate = document.readyState !== "loading";
  #hasLooked = false;
  #hasInherited = false;
  /** @type {PerformanceObserver | undefined} */
  #requests;
  #lifetime;

  /** @param {Lifetime} lifetime */
  constructor(lifetime) {
    this.#lifetime = lifetime;
    lifetime.listen(window, "keydown", (event) => this.#hearKey(event));
    lifetime.listen(window, "beforeinput input paste", (event) => {
      // The page may take Enter for sending only once it is let go.
      if (comesOfEnter(event)) return;
      this.#type(typedField(realTarget(event)), event.clipboardData?.getData("text"));
    });
    lifetime.listen(window, "change", (event) => this.#entries.get(realTarget(event))?.expectAnswer(CHANGE_ANSWER));
    lifetime.listen(window, "click", (event) => this.#hearClick(event));
    lifetime.listen(window, "submit", (event) => this.hearSubmit(event));
    // Typing in a frame is told of only after this page may have answered it.
    lifetime.listen(window, "blur", ({ target }) => target === window && window.length && this.#watchDrawing());
    echoes.refresh = () => this.#settle();
  }

  /** @param {Permission} permission */
  permit(permission) {
    this.#permission = permission;
    if (!permission.record) return echoes.drawing.stop();
    if (!this.#hasInherited) this.hear({ typed: permission.typed, fromTop: true });
    this.#hasInherited = true;
    if (!permission.searchWords) echoes.remember(searchInAddress());
    if (echoes.any || window !== top) this.#watchDrawing();
  }

  /** Takes in what was typed in another frame of the tab, or in the page before this one.
   * @param {Omit<ShareTyped, "type">} message */
  hear({ typed, fromTop }) {
    for (const each of typed.filter(({ id }) => !this.#ownIds.has(id))) {
      const counting = fromTop && window === top ? this.#inheritance.take(each) : each;
      if (each.kind === "search") this.searches.set(each.id, each);
      if (counting) this.#remember(counting);
    }
    if (echoes.any) this.#watchDrawing();
  }

  /** Finds the fields that were filled in with no key that this script heard: by a password manager, or with a
   * draft that was restored. */
  lookAtFields() {
    for (const field of document.querySelectorAll(TEXT_FIELD_SELECTOR)) {
      const { value, defaultValue } = /** @type {HTMLInputElement} */ (field);
      if (!value || this.#entries.has(field)) continue;
      const isChanged = value !== defaultValue;
      const isDraft = !this.#hasLooked && isChanged && (this.#cameLate || field.localName === "textarea");
      const isRestored = this.#inheritance.isDraft(value);
      const isSecret = isChanged && kindOf(field) === "secret";
      if (isDraft || isRestored || isSecret) this.#update(this.#begin(field, { isHeard: false }));
    }
    this.#hasLooked = true;
  }

  /** The application has gone to another page, as it does once a code is complete. */
  moveOn() {
    for (const entry of this.#entries.values()) if (entry.typed.kind === "secret") entry.expectNoAnswer();
  }

  /** @param {SubmitEvent} event */
  hearSubmit(event) {
    for (const entry of this.#entries.values()) {
      if (entry.form === event.target && !postpones(event.submitter)) this.#try(entry, "submit", event);
    }
    for (const typed of postpones(event.submitter) ? [] : this.#inheritance.carried.splice(0)) {
      this.#remember(Object.assign(typed, { sentAt: Date.now() }));
      this.#unshared.add(typed);
    }
    this.#share();
  }

  /** @param {KeyboardEvent} event */
  #hearKey(event) {
    const { key = "", ctrlKey, metaKey } = event;
    const field = typedField(realTarget(event));
    const entry = key === "Enter" && field && this.#entries.get(field);
    if (entry) {
      this.#try(entry, "other", event);
      this.#share();
    } else if (!ctrlKey && !metaKey && (/^\S$/u.test(key) || key === "Backspace")) this.#type(field, key);
  }

  /** @param {MouseEvent} event */
  #hearClick(event) {
    const target = realTarget(event);
    const keypad = keyboardOf(target);
    if (keypad) return this.#type(keypad, keyOn(target));
    if (!echoes.any || around(target, TYPED_SELECTOR)) return;
    // Anything small may be a button, with nothing in its markup to say so.
    const isSmall = unshadowed(target).childElementCount < 2 && !around(target, "label, input, select");
    const control = around(target, `${CONTROL_SELECTOR}, [role=option]`);
    if (!control) return isSmall ? this.#hearPlainPress(event) : undefined;
    this.#settle();
    const [form, isPostponed] = [formOf(control), postpones(control)];
    for (const entry of this.#entries.values()) {
      const isOwn = form === entry.form;
      // A preview may be drawn only when it is asked for.
      if (entry.typed.kind === "text" && (isPostponed || (form && isOwn))) entry.expectAnswer();
      else entry.expectNoAnswer();
      if (isPostponed) {
        entry.gesture = undefined;
        this.#update(entry);
      } else this.#try(entry, kindOfPress(control, entry.form), event);
    }
    const unsent = [...this.#inheritance.carried, ...[...this.#entries.values()].map(({ typed }) => typed)];
    for (const typed of leadsOn(control) ? unsent : []) {
      this.#unshared.add(Object.assign(typed, { postponedAt: Date.now() }));
    }
    this.#share();
  }

  /** @param {MouseEvent} event */
  #hearPlainPress(event) {
    for (const entry of this.#entries.values()) if (!entry.gesture) this.#try(entry, "plain", event);
  }

  /** @param {Element | undefined} field @param {string} [keys] */
  #type(field, keys = "") {
    if (!field) return;
    this.#settle();
    const entry = this.#entries.get(field) ?? this.#begin(field, { isHeard: true });
    [entry.gesture, entry.typed.isTried] = [undefined, false];
    entry.press(keys);
    entry.expectAnswer();
    this.#update(entry);
  }

  /** @param {Element} field @param {{isHeard: boolean}} options whether its first key is being pressed */
  #begin(field, { isHeard }) {
    for (const element of lineage(field)) {
      const root = shadowRootOf(element);
      if (root) echoes.drawing.include(root);
    }
    this.#watchDrawing();
    const entry = new TypedEntry(field, isHeard ? Date.now() : 0);
    const familiar = this.#permission.record && isHeard ? document.body?.textContent?.slice(0, LONGEST_FAMILIAR) : "";
    echoes.remember(entry.typed, { field, familiar });
    this.#ownIds.add(entry.typed.id);
    this.#entries.set(field, entry);
    for (const oldest of this.#entries.keys()) if (this.#entries.size > MOST_ENTRIES) this.#entries.delete(oldest);
    return entry;
  }

  /** @param {TypedEntry} entry @param {Gesture["kind"]} kind @param {Event} event */
  #try(entry, kind, event) {
    // A press made while a form's answer is awaited does not undo its submit.
    if (kind === "submit" || entry.gesture?.kind !== "submit") {
      entry.gesture = { kind, event, time: Date.now(), path: location.pathname + location.hash, requested: false };
    }
    entry.typed.isTried ||= kind !== "link" && kind !== "plain";
    if (entry.typed.kind === "secret") entry.expectNoAnswer();
    this.#update(entry);
    if (this.#permission.pageRecorded && !this.#requests) {
      this.#requests = new PerformanceObserver((list) => this.#settle(list.getEntries()));
      this.#requests.observe({ type: "resource" });
    }
    this.#lifetime.after("sent", 0, () => this.#settle());
  }

  /** Reads the fields again, and lets go of what has been sent. @param {PerformanceEntry[]} [requests] */
  #settle(requests = this.#requests?.takeRecords() ?? []) {
    for (const entry of this.#entries.values()) {
      const { field, gesture, typed } = entry;
      if (gesture) gesture.requested ||= requests.some((request) => comesOf(gesture, request));
      const isForGood = typed.kind === "secret" || (typed.kind === "search" && !addressRules.searchWords);
      const sentAt = isForGood ? undefined : whenSent(entry);
      if (sentAt !== undefined) {
        if (typed.kind === "search") {
          Object.assign(typed, { isSearched: true, values: typed.values.slice(0, 1) });
          entry.expectNoAnswer();
        } else typed.sentAt = sentAt;
        this.#entries.delete(field);
        this.#remember(typed);
        this.#unshared.add(typed);
        this.#share();
      } else if (entry.isInUse && entry.read()) this.#update(entry);
    }
  }

  /** @param {TypedEntry} entry */
  #update(entry) {
    entry.read();
    this.#remember(entry.typed);
    this.#unshared.add(entry.typed);
    const isDue = this.#permission.pageRecorded && !this.#lifetime.awaits("share");
    if (isDue) this.#lifetime.after("share", SHARE_DELAY, () => this.#share());
  }

  /** @param {Typed} typed */
  #remember(typed) {
    if (typed.kind === "search") this.searches.set(typed.id, typed);
    echoes.remember(typed);
    if (typed.sentAt === undefined && !typed.isSearched) return;
    if (!echoes.any && window === top) echoes.drawing.stop();
    this.onRelease();
  }

  #watchDrawing() {
    if (this.#permission.record) echoes.drawing.start();
  }

  /** With the tab's other frames and its next page. A page that is not recorded tells only of its searches. */
  #share() {
    const typed = [...this.#unshared]
      .filter(({ kind }) => this.#permission.pageRecorded || kind === "search")
      .map((each) => ({ ...each, values: each.values.map((value) => value.slice(-LONGEST_SHARED)) }));
    this.#unshared.clear();
    if (typed.length) tell({ type: "typed", typed, fromTop: window === top });
  }
}
