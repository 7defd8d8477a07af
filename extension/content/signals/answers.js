// Says of a click that nothing happened, and takes that back if the answer was only slow.

/** The browser answers these itself, with no change to the page that could be seen from here. */
const ANSWERED_SELECTOR =
  `${LEAVING_LINK_SELECTOR}, a[download], area, video, audio, canvas, form button:not([type=button i]), input, ` +
  "[popovertarget], [commandfor]";
/** Writing to the clipboard cannot be seen from here either. */
const COPYING_NAME = /\b(copy|clipboard|kopieren|copi(er|ar?))\b/i;
const ANSWER_TIME = 1000;
/** Later than this, only a request that the click began is still taken for its answer. */
const SLOW_ANSWER_TIME = 5000;
const ANSWER_CHECK = 500;
const MOST_DOUBTS = 20;
const MOST_NEIGHBOURS = 200;

/** The page as a press began. `shown` counts what is drawn near it, and `face` is its markup.
 * @typedef {{time: number, changes: number, shown: number, face: string, element: Element}} BeforePress */

class Answers {
  /** The clicks that were said to have done nothing, by id. @type {Map<string, BeforePress>} */
  #doubts = new Map();
  /** When the visitor last turned to something else, which later changes are put down to. */
  #turned = -Infinity;
  /** @type {Element | undefined} */
  #pressed;
  #recording;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
    recording.effects.listeners.push(() => this.#review());
    recording.lifetime.listen(window, "pointerdown keydown wheel", (event) => {
      this.#review();
      const isOnSame = drawnLineage(realTarget(event)).some((element) => element === this.#pressed);
      if (event.type !== "pointerdown" || !isOnSame) this.#turned = event.timeStamp;
    });
  }

  /** @param {Element} element @returns {BeforePress} */
  before(element) {
    this.#pressed = element;
    const changes = this.#recording.capturer.changes.ofAnyKind;
    return { time: performance.now(), changes, shown: countShownNear(element), face: markupOf(element), element };
  }

  /** @param {Draft} draft the click @param {BeforePress} before @param {Event} [event] */
  expect(draft, before, event) {
    const [click, label] = [draft.id, ("target" in draft && draft.target.label) || ""];
    const { lifetime, presence } = this.#recording;
    const { element, time } = before;
    if (around(element, DISABLED_SELECTOR)) return this.#recording.act({ kind: "unanswered", click });
    const selection = getSelection()?.toString();
    lifetime.after(click, ANSWER_TIME, () => {
      const byBrowser = (around(element, ANSWERED_SELECTOR) && !event?.defaultPrevented) || COPYING_NAME.test(label);
      const hasSelected = ![selection, ""].includes(getSelection()?.toString());
      const isInField = document.activeElement?.matches("textarea") && around(element, "button");
      const hasMoved = presence.lastScroll > time || !document.hasFocus() || isInField;
      const isRedrawn = markupOf(element) !== before.face;
      const byStyle = isRedrawn || countShownNear(element) !== before.shown || showsPopUp(element);
      if (byBrowser || hasSelected || hasMoved || byStyle || this.#hasChanged(before) || this.#hasAsked(before)) return;
      this.#recording.act({ kind: "unanswered", click });
      this.#doubts.set(click, before);
      for (const oldest of this.#doubts.keys()) if (this.#doubts.size > MOST_DOUBTS) this.#doubts.delete(oldest);
      this.#review();
    });
  }

  #review() {
    for (const [click, before] of this.#doubts) {
      const isAwaited = before.time > this.#turned && performance.now() - before.time < SLOW_ANSWER_TIME;
      if (this.#hasAsked(before) || (isAwaited && this.#hasChanged(before))) {
        this.#doubts.delete(click);
        this.#recording.act({ kind: "unanswered", click, withdrawn: true });
      } else if (isAwaited) this.#recording.lifetime.after("answers", ANSWER_CHECK, () => this.#review());
    }
  }

  /** @param {BeforePress} before */
  #hasChanged({ time, changes }) {
    const { capturer, effects } = this.#recording;
    return capturer.changes.ofAnyKind > changes || effects.lastDeparture > time;
  }

  /** What was asked once the visitor had turned away is another press's doing. @param {BeforePress} before */
  #hasAsked({ time }) {
    const until = this.#turned > time ? this.#turned : Infinity;
    return this.#recording.effects.requestsAfter(time).some(({ startTime }) => startTime < until);
  }
}

/** A style sheet alone may open a menu or a panel, as with `:focus-within`. @param {Element} element */
function countShownNear(element) {
  const near = lineage(element).slice(0, 3).findLast((outer) => allIn(outer, "*").length <= MOST_NEIGHBOURS);
  return near ? allIn(near, "*").filter((each) => unshadowed(each).checkVisibility(SEEN)).length : 0;
}

/** Few attributes are watched in the whole page, and a star may only change its fill. @param {Element} element */
const markupOf = (element) => (allIn(element, "*").length <= MOST_NEIGHBOURS ? unshadowed(element).outerHTML : "");

/** A menu that opens under the pointer is open before the press. @param {Element} element */
function showsPopUp(element) {
  const { nextElementSibling, lastElementChild } = unshadowed(element);
  return [nextElementSibling, lastElementChild].some(
    (part) => part && floats(part) && isShown(part) && shownText(part),
  );
}
