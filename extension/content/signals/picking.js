// Follows each press on what is, or may prove to be, an option, and finds what comes to show a value.

/** How long a page has to answer a press, after which the press is taken for a click. */
const PICK_ANSWER_TIME = 100;
/** A known pick may be shown this much later. */
const PICK_SHOWING_TIME = 5000;
const PICKING_KEY = /^(Enter| |Arrow.*)$/;
const NO_OPTION_SELECTOR =
  "input, select, textarea, label, summary, [role=combobox], [role=tab], [role=treeitem], [aria-current], " +
  `[class*=pagin i], [class*=pager i], ${COMMANDS_SELECTOR}`;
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
  #transfers = new Transfers();
  #onPick;

  /** @param {Lifetime} lifetime @param {(question: Question) => void} onPick told of those that
   * only the page's answer showed */
  constructor(lifetime, onPick) {
    this.#onPick = onPick;
    lifetime.listen(window, "pointerdown", (event) => event.button === 0 && this.#hearPress(realTarget(event)));
    lifetime.listen(window, "keydown", (event) => PICKING_KEY.test(event.key) && this.#hearPress(realTarget(event)));
    lifetime.listen(window, "focusin", (event) => this.#hearFocus(realTarget(event)));
    lifetime.listen(window, "pointerup keyup click", () => {
      const pick = this.latest;
      if (pick) lifetime.after("pick", PICK_ANSWER_TIME, () => this.conclude(pick));
    });
  }

  /** Whether it proved to be a choice. @param {OptionPress} pick */
  conclude(pick) {
    const question = pick.verdict();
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
    const list = openers.latest && opensValues(openers.latest) && openListOf(openers.latest);
    if (list) picks.hold(list);
    if (this.#known && performance.now() - this.#known.time < PICK_SHOWING_TIME) this.#known.review();
    for (const each of this.#transfers.find()) picks.hold(each);
    for (const [field, earlier] of this.#fields) {
      for (const chip of field.isConnected ? chipsAround(field) : []) if (!earlier.has(chip)) picks.hold(chip);
    }
  }

  /** @param {Element} field */
  #hearFocus(field) {
    const frame = frameOf(field);
    if (frame) picks.hold(frame);
    const isInList = openers.latest && popUpAround(field, openers.latest);
    if (field.matches("input, [role=combobox]") && !isInList) this.#notePressed(field);
  }

  /** @param {Element} target */
  #hearPress(target) {
    if (this.latest) this.conclude(this.latest);
    const framed = framedFieldAt(target);
    if (framed) this.#hearFocus(framed);
    const list = valueListAround(target);
    if (list) picks.hold(list);
    this.catchUp();
    this.#transfers.note(target);
    const control = labelledAt(target);
    const pressed = control ?? framed ?? around(target, "input, [role=combobox]") ?? controlAt(target);
    const known = linkedChoiceAt(target) ? undefined : (choiceAt(control ?? target) ?? (list && target));
    const option = known ?? possibleOptionAt(target);
    this.latest = option && new OptionPress(option, Boolean(known), this.#recent);
    if (known) this.#known = this.latest;
    else if (pressed && !around(target, CALENDAR_SELECTOR)) this.#notePressed(pressed);
  }

  /** The page may have drawn a list's button anew since the pick. @param {Element} pressed */
  #notePressed(pressed) {
    if (pressed.matches(OPENER_SELECTOR) && picks.labels.has(faceText(pressed))) picks.hold(pressed);
    const mayOpen = pressed.matches(`${OPENER_SELECTOR}, [role=combobox], ${TEXT_FIELD_SELECTOR}`);
    if (mayOpen && pressed !== openers.latest) noteNeighbours(pressed);
    openers.latest = mayOpen ? pressed : undefined;
    this.#recent = [pressed, ...this.#recent.filter((each) => each !== pressed)].slice(0, RECENT_PRESSES);
  }
}

/** One of several alike that can be pressed, and that lead nowhere. @param {Element} target */
function possibleOptionAt(target) {
  if (around(target, NO_OPTION_SELECTOR)) return undefined;
  const option = controlAt(target) ?? around(target, `li, td, :is(${DATE_PICKER_SELECTOR}) *`);
  const isOther = option?.matches(`${LEAVING_LINK_SELECTOR}, :has([role=combobox])`);
  return !option || isOther || COMMAND_WORD.test(wordsOn(option)) ? undefined : option;
}

/** The list of the field that is in use, if the press is on one of its values. @param {Element} target */
function valueListAround(target) {
  const field = openers.latest;
  if (!field || !opensValues(field) || around(target, LEAVING_LINK_SELECTOR)) return undefined;
  const list = popUpAround(target, field);
  // A plain field's calendar or suggestions do not say so, but then nor does a bar of buttons under it.
  const isBar = list && field.ariaExpanded !== "true" && allIn(list, BUTTON_SELECTOR).some(saysSend);
  return isBar ? undefined : list;
}
