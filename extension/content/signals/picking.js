// Follows each press on what is, or may prove to be, an option, and finds what comes to show a value.

/** How long a page has to answer a press, after which the press is taken for a click. */
const PICK_ANSWER_TIME = 100;
/** A known pick may be shown this much later. */
const PICK_SHOWING_TIME = 5000;
const PICKING_KEY = /^(Enter| |Arrow.*)$/;
const NO_OPTION_SELECTOR =
  `input, select, textarea, label, summary, [role=tab], [class*=pagin i], [class*=pager i], ${COMMANDS_SELECTOR}`;
const RECENT_PRESSES = 4;
const RECENT_FIELDS = 10;

class Picking {
  /** That of the latest press, if it was on something like an option. @type {OptionPress | undefined} */
  latest;
  /** The last one that may still be shown. @type {OptionPress | undefined} */
  #known;
  /** @type {Element[]} */
  #recent = [];
  /** The fields that were filled in, with the chips that they had before. @type {Map<Element, Set<Element>>} */
  #fields = new Map();
  #onPick;

  /** @param {Lifetime} lifetime @param {(question: Question) => void} onPick told of those that
   * only the page's answer showed */
  constructor(lifetime, onPick) {
    this.#onPick = onPick;
    lifetime.listen(window, "pointerdown", (event) => event.button === 0 && this.#hearPress(realTarget(event)));
    lifetime.listen(window, "keydown", (event) => PICKING_KEY.test(event.key) && this.#hearPress(realTarget(event)));
    lifetime.listen(window, "pointerup keyup click", () => {
      const pick = this.latest;
      if (pick) lifetime.after("pick", PICK_ANSWER_TIME, () => this.conclude(pick));
    });
  }

  /** Whether it proved to be a choice. @param {OptionPress} pick */
  conclude(pick) {
    const question = pick.review();
    if (this.latest === pick) this.latest = undefined;
    if (!question || pick.isKnown) return Boolean(question);
    [pick.isKnown, this.#known] = [true, pick];
    this.#onPick(question);
    return true;
  }

  /** @param {Element} field */
  noteFilled(field) {
    if (!this.#fields.has(field)) this.#fields.set(field, new Set(chipsAround(field)));
    for (const oldest of this.#fields.keys()) if (this.#fields.size > RECENT_FIELDS) this.#fields.delete(oldest);
  }

  /** Finds what has come to show a value. Call before reading from the page. */
  catchUp() {
    this.latest?.review();
    if (this.#known && performance.now() - this.#known.time < PICK_SHOWING_TIME) this.#known.review();
    for (const [field, earlier] of this.#fields) {
      for (const chip of field.isConnected ? chipsAround(field) : []) if (!earlier.has(chip)) picks.hold(chip);
    }
  }

  /** @param {Element} target */
  #hearPress(target) {
    if (this.latest) this.conclude(this.latest);
    this.catchUp();
    const label = /** @type {HTMLLabelElement | undefined} */ (around(target, "label"));
    const pressed = label?.control ?? around(target, "input, [role=combobox]") ?? controlAt(target);
    const known = linkedChoiceAt(target) ? undefined : choiceAt(label?.control ?? target);
    const option = known ?? possibleOptionAt(target);
    this.latest = option && new OptionPress(option, Boolean(known), this.#recent);
    if (known) this.#known = this.latest;
    else if (pressed && !isInCalendar(target)) this.#notePressed(pressed);
  }

  /** The page may have drawn a list's button anew since the pick. @param {Element} pressed */
  #notePressed(pressed) {
    if (pressed.matches(OPENER_SELECTOR) && picks.labels.has(faceText(pressed))) picks.hold(pressed);
    openers.latest = pressed.matches(`${OPENER_SELECTOR}, [role=combobox]`) ? pressed : undefined;
    this.#recent = [pressed, ...this.#recent.filter((each) => each !== pressed)].slice(0, RECENT_PRESSES);
  }
}

/** One of several alike that can be pressed, and that lead nowhere. @param {Element} target */
function possibleOptionAt(target) {
  if (around(target, NO_OPTION_SELECTOR)) return undefined;
  const option = controlAt(target) ?? around(target, `li, td, :is(${DATE_PICKER_SELECTOR}) *`);
  if (!option || option.matches(LEAVING_LINK_SELECTOR) || COMMAND_WORD.test(wordsOn(option))) return undefined;
  return option;
}

/** @param {Element} target */
const isInCalendar = (target) => Boolean(around(target, CALENDAR_SELECTOR));
