// The picker's panel. It hears only of the visitor's own input, never of events that the page makes.
const PICKER_STYLE = `
  [hidden], .folded :is(.body, .table), .fields:empty, .shield.lifted { display: none !important; }
  .shield { position: absolute; inset: 0; pointer-events: auto; cursor: crosshair; }
  .panel.moved { right: auto; left: 16px; }
  .body { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; grid-auto-rows: max-content;
    gap: 8px; min-height: 0; margin: -2px; padding: 2px; overflow: auto; overscroll-behavior: contain; }
  .panel > :not(.body, .table) { flex: none; }
  .panel > .line { flex-wrap: wrap; }
  strong { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  select { min-width: 0; padding: 0 4px; text-overflow: ellipsis; }
  .source, .wide, details select { flex: 1; width: 0; }
  [aria-pressed="true"] { background: #0b6e5a33; }
  .fields, .field, .pages { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
  .field { padding: 2px 0 2px 6px; border-left: 6px solid var(--tone); border-radius: 4px; }
  .field.active { background: color-mix(in srgb, var(--tone) 18%, transparent); }
  .field :is(button, select) { min-height: 26px; padding: 0 6px; font-size: 12px; }
  .field input { min-height: 26px; font-weight: 600; }
  summary { cursor: pointer; font-size: 13px; }
  details > :not(summary) { margin-top: 6px; font-size: 13px; }
  .pages input { flex: none; min-height: 0; margin: 0; }
  .path { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .quiet { opacity: 0.75; font-size: 12px; }
  .table { max-height: 130px; overflow: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 12px; }
  td, th { max-width: 130px; padding: 2px 6px 2px 0; overflow: hidden; border-bottom: 1px solid #8884;
    text-align: left; text-overflow: ellipsis; white-space: nowrap; }
  @media (max-height: 420px) {
    .panel { gap: 4px; padding: 8px 14px; }
    .table { flex-shrink: 8; }
    .panel > p { max-height: 2.8em; overflow: auto; }
  }`;

class Panel {
  /** @type {WeakMap<Element, () => void>} */
  #jobs = new WeakMap();
  #template = made("select", { ariaLabel: "Template", className: "wide" });
  #templateLine = panelLine("Template", this.#template);
  #concept = made("input", { ariaLabel: "What each record is", dir: "auto", autocomplete: "off" });
  #shape = made("select", { ariaLabel: "Records on this page" });
  #hint = made("p", { className: "quiet" });
  #names = made("datalist", { id: "names" });
  #fields = made("div", { className: "fields" });
  /** @type {WeakMap<PickedField, FieldLine>} */
  #lines = new WeakMap();
  /** @type {string[]} */
  #types = [];
  #table = made("table");
  #status = made("p", { role: "status" });
  #trouble = made("p", { role: "alert" });
  #reload = this.button("Load again", () => this.#picker.load());
  #use = this.button("Use page", () => (this.#use.ariaPressed = String(this.#picker.toggleShield())));
  #fold = this.button("Fold", () => {
    this.#fold.textContent = this.element.classList.toggle("folded") ? "Unfold" : "Fold";
  });
  #keep = this.button("Keep pointing", () => this.askToDiscard(false));
  #question = panelLine(
    made("strong", {}, "Not saved yet"),
    this.button("Discard", () => this.#picker.discard()),
    this.#keep,
  );
  #pages;
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
    this.#pages = new PageList(picker);
    this.#concept.maxLength = MAX_NAME_LENGTH;
    this.#use.title = "Lets you click the page itself, to load more rows or to close a banner";
    for (const each of [this.#templateLine, this.#reload, this.#question, this.#pages.element]) each.hidden = true;
    const table = made("div", { className: "table" }, this.#table);
    const kind = panelLine("Each is a", this.#concept, this.#shape);
    const choices = [this.#templateLine, kind, this.#hint, this.#pages.element];
    /** @type {HTMLElement} */
    this.element = made(
      "div",
      { className: "panel", role: "dialog", ariaLabel: "Point at values" },
      panelLine(
        made("strong", {}, "Point at values"),
        this.#fold,
        this.button("Move", () => this.element.classList.toggle("moved")),
        this.button("Close", () => picker.close()),
      ),
      made("div", { className: "body" }, ...choices, this.#fields),
      table,
      this.#names,
      this.#status,
      this.#trouble,
      this.#reload,
      this.#question,
      panelLine(
        this.button("Suggest fields", () => picker.suggest()),
        this.#use,
        this.button("Save template", () => picker.save(), "primary"),
      ),
    );
    const { lifetime } = picker.canvas;
    lifetime.listen(this.#template, "change", () => picker.load(this.#template.value));
    lifetime.listen(this.#concept, "input", () => picker.choose({ concept: this.#concept.value.toWellFormed() }));
    lifetime.listen(this.#shape, "change", () => {
      picker.choose({ inRows: this.#shape.value ? this.#shape.value === "rows" : null });
    });
  }

  get isAsking() {
    return !this.#question.hidden;
  }

  /** Acts on a click inside the panel. @param {Element | null} element */
  press(element) {
    if (element) this.#jobs.get(element)?.();
  }

  /** @param {string} text @param {() => void} job @param {string} [className] */
  button(text, job, className = "") {
    const button = made("button", { type: "button", className }, text);
    this.#jobs.set(button, job);
    return button;
  }

  /** @param {string} text */
  say(text) {
    this.#status.textContent = text;
  }

  /** @param {string} text */
  complain(text) {
    this.#trouble.textContent = text;
    this.#reload.hidden = !text.includes(this.#reload.textContent ?? "");
  }

  /** @param {boolean} isAsked */
  askToDiscard(isAsked) {
    this.#question.hidden = !isAsked;
    if (isAsked) this.#keep.focus();
  }

  /** @param {PickedField} [named] the one whose name is to be typed now */
  showFields(named) {
    const { draft, correcting } = this.#picker;
    const lines = draft.fields.map((field, position) => {
      const line = this.#lines.get(field) ?? new FieldLine(field, this.#picker, this);
      this.#lines.set(field, line);
      line.show(position, this.#types, field === correcting);
      return line.element;
    });
    showChildren(this.#fields, lines);
    const line = named && this.#lines.get(named);
    line?.name.focus();
    line?.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Protocol.Preview} preview */
  show(preview) {
    const { draft } = this.#picker;
    const { templates, joins, names, picks, table } = preview;
    this.#types = preview.types;
    this.#templateLine.hidden = !templates.length;
    showOptions(this.#template, [...templates.map((name) => [name, name]), ["", "A new template"]], preview.template);
    showGuess(this.#concept, draft.concept || preview.concept);
    const shapes = [
      ["", "Rows or page"],
      ["rows", "Repeated rows"],
      ["page", "One a page"],
    ];
    const inRows = preview.template ? preview.in_rows : draft.inRows;
    showOptions(this.#shape, shapes, inRows === null ? "" : inRows ? "rows" : "page");
    const missed = preview.misses_page ? ["The template does not cover this page. Tick it in the list below."] : [];
    const joining = joins ? [`Joins the records of “${joins}”, which has ${names.join(", ")}.`] : [];
    const broken = preview.broken.map((file) => `${file} has an error, so its templates are not offered here.`);
    this.#hint.textContent = [...missed, ...joining, ...broken].join(" ");
    this.#names.replaceChildren(...names.map((value) => made("option", { value })));
    this.#pages.element.hidden = false;
    this.#pages.show(preview);
    this.showFields();
    const row = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ cells) =>
      made("tr", {}, ...cells.map((cell) => made(tag, { title: cell }, cell.replace(`${location.origin}/`, "/"))));
    const heads = picks.map(({ name }) => name);
    this.#table.replaceChildren(row("th", heads), ...table.map((cells) => row("td", cells)));
  }
}
