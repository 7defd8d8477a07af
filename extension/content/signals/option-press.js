// Tells a choice by the page's answer, where the markup does not: a field takes a new value, or the button that
// opened the list shows what was pressed.

const OPENER_SELECTOR =
  "[aria-haspopup]:not([aria-haspopup=false]), [class*=dropdown][aria-expanded], [data-bs-toggle=dropdown]";
const VALUE_FIELD_SELECTOR = `input:not(${BUTTON_INPUT_SELECTOR}), select`;
/** Where a page keeps a pick. */
const STORE_SELECTOR = "input:is([type=hidden i], [type=radio i], [type=checkbox i], [type=number i]), select";
/** How many levels around the options their fields and their button may be. */
const NEAR_DEPTH = 2;
const DATE_OR_TIME = /^\d{1,4}[-/.:]\d\d?([-/.:]\d|$)/;

class OptionPress {
  /** What it answered, once the page has shown that it was an answer. @type {Question | undefined} */
  question;
  time = performance.now();
  #label;
  #options;
  #copies;
  #state;
  #repeats;
  #isInPopUp;
  #datePicker;
  /** The unused text fields beside it, which it answers only as Today or Now does. */
  #typed;
  /** What may come to show the value, with its face and its name from before.
   * @type {Map<Element, {face: string, name: string}>} */
  #watched;

  /** @param {Element} option @param {boolean} isKnown @param {Element[]} recent what was pressed before it */
  constructor(option, isKnown, recent) {
    this.option = option;
    this.isKnown = isKnown;
    this.#label = shorten(option.textContent ?? "", LABEL_LENGTH) || nativeLabel(option);
    this.#options = optionsBeside(option);
    this.#copies = copiesOf(this.#options, option);
    this.#state = stateOf(option);
    const labels = this.#options.map(({ textContent }) => textContent?.trim() ?? "").filter(isWorded);
    const opener = recent.slice(0, 1).filter((each) => each.matches(`input, [role=combobox], ${OPENER_SELECTOR}`));
    this.#repeats = new Repeats([this.#options[0] ?? option, ...opener], this.#label, labels);
    this.#isInPopUp = lineage(option).some((outer) => getComputedStyle(outer).position === "absolute");
    const open = document.querySelectorAll(`[aria-expanded=true]:is(${OPENER_SELECTOR})`);
    const typed = fieldsNear(this.#options, "input[type=text i], input:not([type])");
    this.#typed = new Set(typed.filter((field) => !recent.includes(field)));
    const near = [...fieldsNear(this.#options, STORE_SELECTOR), ...this.#typed];
    const others = [...recent, ...open, ...near].filter((each) => !each.contains(option));
    const nameOf = (/** @type {Element} */ each) =>
      each.matches(VALUE_FIELD_SELECTOR) ? "" : openerName(each, this.#options);
    this.#watched = new Map(others.map((each) => [each, { face: faceOf(each), name: nameOf(each) }]));
    this.#datePicker = datePickerAround(option);
    if (this.#datePicker) picks.hold(this.#datePicker);
    if (isKnown) picks.keep(this.#copies, this.#label);
  }

  /** Once the page has had its time. A day that no field shows is still an answer. */
  verdict() {
    const element = this.#datePicker;
    if (!this.review() && element) this.#prove(() => ({ element, name: captionOf([element]) || UNNAMED_CHOICE }));
    return this.question;
  }

  /** Looks at what the page has done with it so far. */
  review() {
    for (const [element, { face, name }] of this.#watched) {
      const shown = faceOf(element);
      if (shown === face || !shown) continue;
      if (element.matches(VALUE_FIELD_SELECTOR)) {
        // A button may fill in a text field with anything, as Edit does with a record.
        const isTaken = this.#isInPopUp || holdsWords(shown, this.#label) || holdsWords(this.#label, shown);
        const isAnswer = this.#typed.has(element) ? DATE_OR_TIME.test(shown) : isTaken;
        if (isAnswer || element.matches(STORE_SELECTOR)) this.#prove(() => questionOfField(element, this.option));
      } else if (holdsWords(shown, this.#label) || (this.isKnown && element.matches(OPENER_SELECTOR))) {
        picks.hold(element);
        this.#prove(() => ({ element, name: name || UNNAMED_CHOICE }));
      }
    }
    const isSwitched = this.option.isConnected && stateOf(this.option) !== this.#state;
    if (isSwitched && isWorded(this.#label) && awaitsSending(this.#options)) this.#prove(() => questionOf(this.option));
    // A lone checkbox's label is no answer.
    const isAnswer = (this.isKnown || this.question) && this.#options.length > 1;
    for (const repeat of isAnswer ? this.#repeats.find() : []) picks.hold(repeat, { isBorrowed: true });
    return this.question;
  }

  /** @param {() => Question} question */
  #prove(question) {
    if (this.question) return;
    picks.keep(this.#copies, this.#label);
    this.question = question();
  }
}

/** @param {Element[]} options @param {string} selector */
function fieldsNear([first], selector) {
  const scopes = lineage(first ?? null).slice(1, 1 + NEAR_DEPTH);
  return scopes.map((outer) => allIn(outer, selector)).findLast(({ length }) => length <= LONGEST_ROW) ?? [];
}

/** All that it shows or holds, to be compared and never sent. @param {Element} element */
function faceOf(element) {
  if (element instanceof HTMLInputElement && element.matches(OPTION_SELECTOR)) return `${element.checked}`;
  if (element.matches(VALUE_FIELD_SELECTOR)) return Reflect.get(element, "value");
  return `${element.textContent} ${element.ariaLabel ?? ""}`.trim();
}

/** @param {Element} option */
const stateOf = (option) =>
  `${option.ariaPressed} ${option.getAttribute("data-state")} ${option.getAttribute("style")} ` +
  [...option.classList].filter((name) => !/focus|hover|ripple|waves/i.test(name));

/** Whether they are a row in a form, or under a caption and above a button that takes the answers on.
 * @param {Element[]} options */
function awaitsSending(options) {
  const [first] = options;
  const words = options.map((option) => option.textContent?.trim() ?? "");
  if (options.length < 2 || words.some((each) => COMMAND_WORD.test(each)) || around(first, "nav")) return false;
  const near = lineage(first).slice(2, 2 + NEAR_DEPTH).findLast((outer) => !unshadowed(outer).matches("html, body"));
  const scope = around(first, DIALOG_SELECTOR) ?? near;
  const takesOn = (/** @type {Element} */ button) =>
    (saysSend(button) || leadsOn(button)) && comesBefore(first, button);
  return Boolean(markedForm(first) ?? (scope && captionOf(options) && allIn(scope, "button").some(takesOn)));
}

/** @param {Element} field @param {Element} option @returns {Question} */
function questionOfField(field, option) {
  if (field.matches(OPTION_SELECTOR)) return questionOf(field);
  const own = field.checkVisibility() && fieldName(field);
  return own ? { element: field, name: own } : questionOf(option);
}
