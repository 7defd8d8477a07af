// Makes a template from clicks. A shield over the page takes them, so that none reaches a link.
const KEPT_FROM_PAGE =
  "pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart touchend " +
  "keydown keyup keypress";

class Picker {
  canvas = new Canvas(PANEL_STYLE);
  /** @type {PickedField[]} */
  fields = [];
  /** Clicks add to this field or take from it, rather than begin another. @type {PickedField | undefined} */
  correcting;
  #panel = new Panel(this);
  #shield = made("div", { className: "shield" });
  /** @type {Element | null} */
  #hovered = null;
  #questions = 0;

  constructor() {
    const { layer, lifetime } = this.canvas;
    layer.append(this.#shield, this.#panel.element);
    lifetime.listen(window, KEPT_FROM_PAGE, (event) => this.#hear(event));
    lifetime.listen(this.#shield, "pointermove", (event) => {
      this.#hovered = this.#beneath(event);
      this.#draw();
    });
    // The shield hides inner scrollers from the wheel.
    lifetime.listen(this.#shield, "wheel", (event) => {
      const scrolls = (/** @type {Element} */ each) =>
        each.scrollHeight > each.clientHeight && /auto|scroll/.test(getComputedStyle(each).overflowY);
      lineage(this.#beneath(event)).slice(0, -1).find(scrolls)?.scrollBy(0, event.deltaY);
    });
  }

  /** @param {PickedField | undefined} field */
  correct(field) {
    this.correcting = field;
    this.#panel.showFields(this.fields);
    this.#panel.say(field ? `Click a ${field.name} that was missed, or one that is lit by mistake.` : "");
  }

  /** @param {PickedField} field */
  drop(field) {
    this.fields = this.fields.filter((other) => other !== field);
    this.correct(undefined);
    this.ask("preview");
  }

  /** @param {"preview" | "suggest" | "save"} step */
  async ask(step) {
    const question = ++this.#questions;
    const captured = await this.#captured();
    if (!captured) return this.#panel.say("This page is no longer recorded.");
    const numbers = (/** @type {Element[]} */ elements) =>
      elements.flatMap((each) => numberAround(each, captured) ?? []);
    const picks = this.fields.map(({ name, elements, rejected }) => ({
      name,
      elements: numbers(elements.filter((element) => element.isConnected)),
      rejected: numbers(rejected),
    }));
    const { concept, shape } = this.#panel;
    const in_rows = shape.value ? shape.value === "rows" : null;
    const pointing = { snapshot: captured.id, concept: concept.value, picks, in_rows, step };
    /** @type {Answer<Protocol.Preview>} */
    const { reply, error } = await tell({ type: "pointing", pointing });
    if (question !== this.#questions) return;
    if (reply) this.#show(reply, captured, step === "suggest");
    else this.#panel.say(error ?? "The extension was restarted. Reload the page.");
  }

  /** @param {Protocol.Preview} preview @param {Captured} captured @param {boolean} isSuggestion */
  #show({ picks, marks, table, records, patterns, file, in_rows }, captured, isSuggestion) {
    const find = elementFinder(captured);
    if (isSuggestion) {
      this.fields = picks.map(({ name, elements }) => ({ name, elements: find(elements), rejected: [], matches: [] }));
      this.#panel.shape.value = in_rows ? "rows" : "page";
      this.correct(undefined);
    }
    for (const [position, field] of this.fields.entries()) field.matches = find(marks[position]?.elements ?? []);
    this.#draw();
    const names = picks.map(({ name }) => name);
    this.#panel.showTable(names, table);
    const found = `${records} record${records === 1 ? "" : "s"} here. For pages at ${patterns.join(" and ")}`;
    this.#panel.say(file ? `Saved ${file}. Your stored visits are being read.` : found);
  }

  /** A snapshot that holds all that was picked. */
  async #captured() {
    const capturer = recorder.recording?.capturer;
    const isKnown = (/** @type {Element} */ element) => !element.isConnected || capturer?.latest?.numbers.has(element);
    if (!capturer || (capturer.latest && this.fields.every(({ elements }) => elements.every(isKnown)))) {
      return capturer?.latest;
    }
    await new Promise((resolve) => {
      if (recorder.recording) recorder.recording.onCapture = () => resolve(undefined);
      capturer.hurry();
    });
    return capturer.latest;
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  #hear(event) {
    event.stopImmediatePropagation();
    const { root, host } = this.canvas;
    if (event instanceof KeyboardEvent && event.key === "Escape") return tools.close();
    if (event.type !== "click" || !(event instanceof MouseEvent) || event.target !== host) return;
    const pressed = event.detail ? root.elementFromPoint(event.clientX, event.clientY) : root.activeElement;
    if (pressed === this.#shield) this.#pick(this.#beneath(event));
    else this.#panel.press(pressed);
  }

  /** @param {Element | null} element */
  #pick(element) {
    if (!element) return;
    if (element.matches("iframe")) return this.#panel.say("To point inside a frame, open it in a tab of its own.");
    const field = this.correcting;
    const lit = field?.matches.find((match) => lineage(element).includes(match));
    if (field && lit) {
      field.elements = field.elements.filter((other) => other !== lit);
      field.rejected.push(lit);
    } else if (field) {
      field.rejected = field.rejected.filter((other) => other !== element);
      field.elements.push(element);
    } else {
      this.fields.push({ name: this.#nameFor(element), elements: [element], rejected: [], matches: [element] });
      this.#panel.showFields(this.fields, this.fields.at(-1));
    }
    this.ask("preview");
  }

  /** @param {Element} element */
  #nameFor(element) {
    const isPrice = /^.{0,12}\p{Sc}.{0,14}$/u.test(shownText(element));
    const guess = element.matches("img")
      ? "image"
      : isPrice
        ? "price"
        : around(element, HEADING_SELECTOR)
          ? "name"
          : "";
    return guess && this.fields.every(({ name }) => name !== guess) ? guess : `field ${this.#questions + 1}`;
  }

  /** @param {MouseEvent} event */
  #beneath({ clientX, clientY }) {
    this.#shield.classList.add("lifted");
    const element = elementAt(clientX, clientY);
    this.#shield.classList.remove("lifted");
    return element;
  }

  #draw() {
    /** @type {Outlined[]} */
    const outlined = this.fields.flatMap(({ name, matches }, position) => {
      const tone = FIELD_TONES[position % FIELD_TONES.length];
      return matches.map((match) => ({ name, elements: [match], tone, look: /** @type {const} */ ("filled") }));
    });
    if (this.#hovered) outlined.push({ name: "", elements: [this.#hovered], tone: "#64748b", look: "outer" });
    this.canvas.show(outlined);
  }
}
