// What was typed into one field, from the first key until it is sent.

/** How long after a key what the page draws counts as its prompt answer. */
const PROMPT_ANSWER = 3000;
const MOST_EARLIER_VALUES = 6;
const MOST_SPELLS = 50;
const MOST_KEYS = 500;
/** Fewer letters than this, pressed outside a field, are shortcuts. */
const FEWEST_LOOSE_KEYS = 4;

class TypedEntry {
  /** @type {Typed} */
  typed;
  field;
  /** Noted at once, since a preview may take the field's place. */
  form;
  /** What the visitor last did that may have sent it. @type {Gesture | undefined} */
  gesture;
  #value = "";
  #isShrinking = false;
  /** A preview may still show what was deleted from the field. @type {string[]} */
  #earlier = [];
  /** For a page that takes the keys itself. */
  #keys = "";

  /** @param {Element} field @param {number} began 0 if it is not known */
  constructor(field, began) {
    this.field = field;
    this.form = formOf(field);
    this.typed = { id: newId(), kind: kindOf(field), values: [], spells: [[began, began]] };
  }

  /** Says whether anything has changed. */
  read() {
    const [before, value] = [this.#value, contentOf(this.field)];
    const shrinks = value.length < before.length;
    if (value !== before) {
      const isReplaced = before[0] !== value[0] && !this.#isShrinking;
      if ((shrinks && !this.#isShrinking) || isReplaced) this.#earlier.unshift(before);
      this.#earlier = this.#earlier.filter(Boolean).slice(0, MOST_EARLIER_VALUES);
      [this.#value, this.#isShrinking] = [value, shrinks];
      if (this.typed.kind !== "secret" && kindOf(this.field) === "secret") this.typed.kind = "secret";
    }
    const keys = !value && (this.#keys.length >= FEWEST_LOOSE_KEYS || isDigits(this.#keys)) ? this.#keys : "";
    const spellings = [value, contentOfBoxes(this.field), keys, ...spellingsOfDate(this.field)];
    const values = [...new Set([...spellings, ...this.#earlier])].filter(Boolean);
    const known = this.typed.values;
    this.typed.values = values;
    return values.length !== known.length || values.some((each, position) => each !== known[position]);
  }

  /** @param {string} keys */
  press(keys) {
    this.#keys = (keys === "Backspace" ? this.#keys.slice(0, -1) : this.#keys + keys).slice(-MOST_KEYS);
  }

  /** Whether what the page puts into the field is the visitor's doing, as a chosen suggestion is. */
  get isInUse() {
    const now = Date.now();
    const isJustPressed = now - (this.gesture?.time ?? 0) < PROMPT_ANSWER;
    return isPromptAt(this.typed, now) || isJustPressed || unshadowed(this.field).matches(":focus-within");
  }

  /** What the page draws from now on is in answer to this field. */
  expectAnswer(duration = PROMPT_ANSWER) {
    const [{ spells }, now] = [this.typed, Date.now()];
    const last = spells[spells.length - 1];
    if (now <= last[1] || spells.length >= MOST_SPELLS) last[1] = Math.max(last[1], now + duration);
    else spells.push([now, now + duration]);
  }

  /** The visitor has turned to something else. */
  expectNoAnswer() {
    const last = this.typed.spells[this.typed.spells.length - 1];
    last[1] = Math.min(last[1], Date.now());
  }
}
