// The picker's panel. It hears only of the visitor's own input, never of events that the page makes.
const PANEL_STYLE = `
  .shield { position: absolute; inset: 0; pointer-events: auto; cursor: crosshair; }
  .shield.lifted { pointer-events: none; }
  .panel { position: absolute; right: 16px; bottom: 16px; display: grid; gap: 8px; box-sizing: border-box;
    grid-template-columns: minmax(0, 1fr);
    width: min(420px, 100vw - 32px); max-height: 70vh; padding: 14px; overflow: auto; border-radius: 12px;
    border: 1px solid #8886; background: light-dark(#fff, #1f2326); color: light-dark(#1b1f23, #eceff1);
    box-shadow: 0 6px 30px #0005; pointer-events: auto; direction: ltr; }
  .panel.moved { right: auto; left: 16px; }
  .line { display: flex; align-items: center; gap: 6px; }
  .line > :is(input, strong) { flex: 1; min-width: 0; }
  .fields { display: grid; gap: 4px; }
  .field { padding: 2px 4px; border-left: 6px solid var(--tone); border-radius: 4px; }
  .field.active { background: color-mix(in srgb, var(--tone) 18%, transparent); }
  input, button, select { min-height: 30px; box-sizing: border-box; padding: 0 10px; border: 1px solid #8889;
    border-radius: 7px; background: light-dark(#fff, #1f2326); color: inherit; font: inherit; }
  button { cursor: pointer; white-space: nowrap; }
  .primary { margin-left: auto; border: 0; background: #0b6e5a; color: white; font-weight: 600; }
  p { margin: 0; font-size: 13px; overflow-wrap: anywhere; }
  p:empty, .fields:empty { display: none; }
  .table { max-height: 150px; overflow: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 12px; }
  td, th { max-width: 130px; padding: 2px 6px 2px 0; overflow: hidden; border-bottom: 1px solid #8884;
    text-align: left; text-overflow: ellipsis; white-space: nowrap; }`;
const FIELD_TONES = ["#c2410c", "#1d4ed8", "#0f766e", "#a21caf", "#4d7c0f", "#b91c1c", "#6d28d9"];

/** @typedef {{name: string, elements: Element[], rejected: Element[], matches: Element[]}} PickedField */

class Panel {
  concept = made("input", { value: "item", ariaLabel: "What each record is" });
  shape = made("select", { ariaLabel: "Records on this page" });
  #fields = made("div", { className: "fields" });
  #table = made("table");
  #status = made("p", { role: "status" });
  /** @type {WeakMap<Element, () => void>} */
  #jobs = new WeakMap();
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
    this.shape.append(
      new Option("Rows or page", ""),
      new Option("Repeated rows", "rows"),
      new Option("One a page", "page"),
    );
    const line = (/** @type {(Node | string)[]} */ ...parts) => made("div", { className: "line" }, ...parts);
    this.element = made(
      "div",
      { className: "panel", role: "dialog", ariaLabel: "Point at values" },
      line(
        made("strong", {}, "Point at values"),
        this.#button("Move", () => this.element.classList.toggle("moved")),
        this.#button("Close", () => tools.close()),
      ),
      line("Each is a", this.concept, this.shape),
      this.#fields,
      made("div", { className: "table" }, this.#table),
      this.#status,
      line(
        this.#button("Suggest fields", () => picker.ask("suggest")),
        this.#button("Save template", () => picker.ask("save"), "primary"),
      ),
    );
    picker.canvas.lifetime.listen(this.element, "change", () => picker.ask("preview"));
    this.say("Click a value on the page, and name it.");
  }

  /** Acts on a click inside the panel. @param {Element | null} element */
  press(element) {
    if (element) this.#jobs.get(element)?.();
  }

  /** @param {string} text */
  say(text) {
    this.#status.textContent = text;
  }

  /** @param {PickedField[]} fields @param {PickedField} [named] the one whose name is to be typed now */
  showFields(fields, named) {
    const picker = this.#picker;
    const lines = fields.map((field, position) => {
      const input = made("input", { value: field.name, ariaLabel: `Name of field ${position + 1}` });
      picker.canvas.lifetime.listen(input, "input", () => (field.name = input.value));
      const isActive = field === picker.correcting;
      const line = made(
        "div",
        { className: `line field ${isActive ? "active" : ""}` },
        input,
        this.#button(isActive ? "Done" : "Correct", () => picker.correct(isActive ? undefined : field)),
        this.#button("Remove", () => picker.drop(field)),
      );
      line.style.setProperty("--tone", FIELD_TONES[position % FIELD_TONES.length]);
      return line;
    });
    this.#fields.replaceChildren(...lines);
    const input = named && lines[fields.indexOf(named)].querySelector("input");
    input?.focus();
    input?.select();
  }

  /** @param {string[]} names @param {string[][]} rows */
  showTable(names, rows) {
    const row = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ cells) =>
      made("tr", {}, ...cells.map((cell) => made(tag, {}, cell)));
    this.#table.replaceChildren(row("th", names), ...rows.map((cells) => row("td", cells)));
  }

  /** @param {string} text @param {() => void} job @param {string} [className] */
  #button(text, job, className = "") {
    const button = made("button", { type: "button", className }, text);
    this.#jobs.set(button, job);
    return button;
  }
}
