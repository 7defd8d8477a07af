// Clicks, taps, and keys that act as clicks. Each is named as its press begins, since by the `click` event, if one
// comes at all, the page may have covered or removed what was pressed.

const LONGEST_SLIP = 5;
/** A tap's `click` may come this long after the finger is lifted. */
const CLICK_DELAY = 350;
/** A click on text is held this long, in case it is the first of two that select a word. */
const DOUBLE_CLICK_TIME = 500;
/** A label passes its click on to its control at once. */
const RELAY_TIME = 50;

/** Controls whose press ended a visit before it was let go. @type {WeakSet<Element>} */
const toldEarly = new WeakSet();

/** @param {MouseEvent} event */
const wasToldEarly = (event) => drawnLineage(realTarget(event)).some((element) => toldEarly.delete(element));

/** `point` is where a pointer went down. A `choice` is what was made if the link proves not to be followed.
 * @typedef {{click: Waiting, before: BeforePress, control?: Element, point?: {x: number, y: number},
 *   choice?: Element, pick?: OptionPress, isReleased?: boolean, event?: Event}} Press */

class Clicks {
  /** When the latest that was told of began. */
  latest = -Infinity;
  /** One that has yet to give its click. @type {Press | undefined} */
  #press;
  /** A click that may yet prove to be a double click, or a choice. @type {Press | undefined} */
  #held;
  /** When the latest press gave its `click` event. */
  #lastClick = -Infinity;
  #hasHeardPointer = false;
  #answers;
  #recording;
  #choose;

  /** @param {Recording} recording @param {(choice: Element) => void} choose */
  constructor(recording, choose) {
    this.#choose = choose;
    this.#recording = recording;
    this.#answers = new Answers(recording);
    const { lifetime } = recording;
    lifetime.listen(window, "pointerdown", (event) => this.#hearPointer(event));
    lifetime.listen(window, "keydown", (event) => this.#hearKey(event));
    lifetime.listen(window, "pointerup keyup", (event) => this.#hearRelease(event));
    lifetime.listen(window, "pointercancel dragstart contextmenu", () => (this.#press = undefined));
    lifetime.listen(window, "click auxclick", (event) => this.#hearClick(event));
    lifetime.listen(window, "mousedown", ({ detail }) => {
      if (detail > 1 && !this.#held?.choice && !this.#held?.control) lifetime.cancel("held");
      else this.#tellHeld();
    });
    recording.beforeEnd.push(() => {
      this.#tellHeld();
      if (this.#press?.control && !this.#press.isReleased) toldEarly.add(this.#press.control);
      this.#tellUnclicked();
    });
  }

  /** @param {PointerEvent} event */
  #hearPointer(event) {
    this.#startAfresh(event);
    this.#hasHeardPointer = true;
    if (event.button > 1) return;
    const press = this.#begin(realTarget(event), { x: event.clientX, y: event.clientY });
    if (event.button === 0 || press?.control) this.#press = press;
  }

  /** A script's own button takes the key itself, and gives no `click`. @param {KeyboardEvent} event */
  #hearKey(event) {
    if (event.repeat || !["Enter", " "].includes(event.key)) return;
    this.#startAfresh(event);
    const target = realTarget(event);
    const isScrolling = event.key === " " && unshadowed(target).matches("a:not([role]), [role=link]");
    if (unshadowed(target).matches(`:is(${CONTROL_SELECTOR}):not([onclick])`) && !isScrolling) {
      this.#press = this.#begin(target);
    }
  }

  /** @param {Event} event */
  #startAfresh(event) {
    for (const element of drawnLineage(realTarget(event))) toldEarly.delete(element);
    if (this.#press?.isReleased) this.#tellUnclicked();
    [this.#press, this.#lastClick] = [undefined, -Infinity];
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  #hearRelease(event) {
    const press = this.#press;
    if (!press || Boolean(press.point) !== event instanceof PointerEvent) return;
    if (event instanceof PointerEvent && isDrag(press, event)) {
      [this.#press, this.#lastClick] = [undefined, performance.now()];
      return;
    }
    press.isReleased = true;
    this.#recording.lifetime.after("unclicked", CLICK_DELAY, () => this.#press === press && this.#tellUnclicked());
  }

  /** @param {MouseEvent} event */
  #hearClick(event) {
    const isRelayed = performance.now() - this.#lastClick < RELAY_TIME;
    if (event.button > 1 || isRelayed || wasToldEarly(event) || isImplicitSubmit(event)) return;
    // Where a press was part of filling in a field, whatever it uncovered was not clicked.
    const mayBeUnheard = event.detail === 0 || !this.#hasHeardPointer;
    const press = this.#press ?? (mayBeUnheard ? this.#begin(realTarget(event)) : undefined);
    [this.#press, this.#lastClick] = [undefined, performance.now()];
    if (!press) return;
    press.event = event;
    if (event.detail > 1 && !press.control && getSelection()?.toString().trim()) {
      this.#held = undefined;
      return;
    }
    // A double click on anything but a control is one deed.
    if (event.detail !== 2 || press.control || !this.#held) this.#tellHeld();
    const isPlain = !press.choice && (press.control || !press.point);
    if (isPlain && !press.pick) return this.#tell(press);
    this.#held = press;
    this.#recording.lifetime.after("held", isPlain ? PICK_ANSWER_TIME : DOUBLE_CLICK_TIME, () => this.#tellHeld());
  }

  /** @param {Element} target @param {Press["point"]} [point] @returns {Press | undefined} */
  #begin(target, point) {
    const choice = linkedChoiceAt(target);
    if (!choice && isPartOfField(target)) return undefined;
    const { element, control, label, shape } = whatIsPressed(target, point);
    const row = control && rowName(control, label);
    const details = { target: { label }, ...(!label && { shape }), ...(row && { row }) };
    const click = this.#recording.prepare({ kind: "click", ...details }, element);
    const pick = this.#recording.picking.latest;
    return { click, control, point, choice, pick, before: this.#answers.before(element) };
  }

  #tellHeld() {
    if (this.#held) this.#tell(this.#held);
    this.#held = undefined;
  }

  /** A control that is disabled, or gone by the time it is let go, gets no `click`. */
  #tellUnclicked() {
    const press = this.#press;
    this.#press = undefined;
    if (press && (press.control || !unshadowed(press.before.element).isConnected)) this.#tell(press);
  }

  /** @param {Press} press */
  #tell({ click, before, choice, pick, event }) {
    if (pick && this.#recording.picking.conclude(pick)) return;
    const isFollowed = event?.defaultPrevented === false || this.#recording.effects.lastDeparture > before.time;
    if (choice && !isFollowed) return this.#choose(choice);
    this.latest = before.time;
    this.#recording.send(click);
    this.#answers.expect(click.draft, before, event);
  }
}

/** A hand may slip within a control, or go on into the menu that it opened.
 * @param {Press} press @param {MouseEvent} event */
function isDrag({ point, control }, { clientX: x, clientY: y }) {
  if (!point || Math.hypot(x - point.x, y - point.y) <= LONGEST_SLIP) return false;
  if (!control || getSelection()?.toString()) return true;
  const safe = unshadowed(control);
  return !holdsPoint(safe.getBoundingClientRect(), { x, y }) && !safe.matches("[aria-haspopup][aria-expanded=true]");
}
