// One field in the picker's panel: its name, what it takes from the page, and its type.
const FIELD_TONES = ["#c2410c", "#1d4ed8", "#0f766e", "#a21caf", "#4d7c0f", "#b91c1c", "#6d28d9"];
/** @type {Record<string, string>} */
const SOURCE_NAMES = { text: "Text", address: "Address", picture: "Picture" };
/** @type {Record<string, string>} */
const TYPE_NAMES = { integer: "whole number", decimal: "number", url: "web address", datetime: "date and time" };
const STILL_TAKEN =
  "Nothing tells the value that you rejected from the right ones, so it is still taken. " +
  "With Correct, click it again to take that back.";

class FieldLine {
  name = made("input", { placeholder: "Name", dir: "auto", autocomplete: "off" });
  #source = made("select", { className: "source" });
  #type = made("select");
  #correct;
  #trouble = made("p", { className: "trouble" });
  #field;

  /** @param {PickedField} field @param {Picker} picker @param {Panel} panel */
  constructor(field, picker, panel) {
    this.#field = field;
    this.name.maxLength = MAX_NAME_LENGTH;
    this.name.setAttribute("list", "names");
    this.#correct = panel.button("Correct", () => picker.correct(picker.correcting === field ? undefined : field));
    const repick = panel.button("Repick", () => picker.repick(field));
    this.element = made(
      "div",
      { className: "field" },
      panelLine(
        this.name,
        this.#correct,
        repick,
        panel.button("Remove", () => picker.drop(field)),
      ),
      panelLine(this.#source, this.#type),
      this.#trouble,
    );
    const { lifetime } = picker.canvas;
    lifetime.listen(this.name, "input", () => picker.change(field, { name: this.name.value.toWellFormed() }));
    lifetime.listen(this.#source, "change", () => picker.change(field, { source: this.#source.value }));
    lifetime.listen(this.#type, "change", () => picker.change(field, { type: this.#type.value }));
  }

  /** @param {number} position @param {string[]} types @param {boolean} isActive */
  show(position, types, isActive) {
    const { name, shownName, source, type, shown, matches } = this.#field;
    this.element.style.setProperty("--tone", toneOf(position));
    this.element.classList.toggle("active", isActive);
    this.name.ariaLabel = `Name of field ${position + 1}`;
    this.#source.ariaLabel = `What field ${position + 1} takes`;
    this.#type.ariaLabel = `Type of field ${position + 1}`;
    this.#correct.textContent = isActive ? "Done" : "Correct";
    showGuess(this.name, name || shownName);
    const offers = (shown?.offers ?? []).map(({ source, value }) => [source, offerInWords(source, value)]);
    const nothing = ["", shown ? "Not on this page" : "…"];
    showOptions(this.#source, offers.length ? offers : [nothing], source || shown?.source);
    const namedTypes = types.map((each) => [each, TYPE_NAMES[each] ?? each]);
    showOptions(this.#type, namedTypes, type || shown?.type);
    this.#source.disabled = !offers.length || !(matches.length || this.#field.elements.length);
    const untyped = shown?.untyped ? `“${shown.untyped}” is not of this type, and stays text.` : "";
    this.#trouble.textContent = shown?.keeps_rejected ? STILL_TAKEN : untyped;
  }
}

/** @param {number} position */
function toneOf(position) {
  return FIELD_TONES[position % FIELD_TONES.length];
}

/** An address is told from its fellows by its end. @param {string} source @param {string} value */
function offerInWords(source, value) {
  const shown = value.startsWith(`${location.origin}/`) ? value.slice(location.origin.length) : value;
  return `${SOURCE_NAMES[source] ?? `Attribute ${source.slice(1)}`}: ${shown}`;
}
