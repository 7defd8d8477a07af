// The part of the picker's panel that shows which stored pages the template covers, and changes that.

class PageList {
  #summary = made("summary");
  #scope = made("select", { ariaLabel: "Pages that the template is for" });
  #pages = made("div", { className: "pages" });
  #patterns = made("p", { className: "quiet" });
  element = made("details", {}, this.#summary, panelLine("For", this.#scope), this.#pages, this.#patterns);
  /** @type {Map<string, {label: HTMLElement, box: HTMLInputElement, note: HTMLElement}>} */
  #lines = new Map();
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
    const { lifetime } = picker.canvas;
    lifetime.listen(this.element, "toggle", () => picker.listPages(this.element.open));
    lifetime.listen(this.#scope, "change", () =>
      picker.choose({ coverage: { scope: this.#scope.value, added: [], left_out: [] } }),
    );
    lifetime.listen(this.#pages, "change", ({ target }) => this.#tick(target.value, target.checked));
  }

  /** @param {Protocol.Preview} preview */
  show({ covered, stored, pages, patterns, folders, template }) {
    const { coverage, listsPages } = this.#picker.draft;
    this.element.open = listsPages;
    this.#summary.textContent = `Covers ${covered} of ${stored} stored page${stored === 1 ? "" : "s"} of this site`;
    const wider = folders.map((path) => [path, path === "/" ? "the whole site" : `all pages in ${readablePath(path)}`]);
    const usual = template ? "the pages that it was saved for" : "pages like this one";
    showOptions(this.#scope, [["", usual], ["page", "this page only"], ...wider.reverse()], coverage.scope);
    this.#patterns.textContent = `As patterns: ${patterns.join(" and ") || "none"}`;
    showChildren(
      this.#pages,
      pages.map(({ url, is_covered, records }) => {
        const { label, box, note } = this.#lineOf(url);
        box.checked = coverage.added.includes(url) || (is_covered && !coverage.left_out.includes(url));
        note.textContent = is_covered ? recordsInWords(records) : "";
        return label;
      }),
    );
  }

  /** @param {string} url */
  #lineOf(url) {
    let line = this.#lines.get(url);
    if (!line) {
      const [box, note] = [made("input", { type: "checkbox", value: url }), made("span", { className: "quiet" })];
      const path = made("span", { className: "path" }, readablePath(url.replace(/^\w+:\/\/[^/]*/, "")));
      line = { label: made("label", { className: "line", title: url }, box, path, note), box, note };
      this.#lines.set(url, line);
    }
    return line;
  }

  /** @param {string} url @param {boolean} isWanted */
  #tick(url, isWanted) {
    const { scope, added, left_out } = this.#picker.draft.coverage;
    const [wanted, unwanted] = [added, left_out].map((urls) => urls.filter((other) => other !== url));
    (isWanted ? wanted : unwanted).push(url);
    this.#picker.choose({ coverage: { scope, added: wanted, left_out: unwanted } });
  }
}

/** @param {number} count */
function recordsInWords(count) {
  return `${count || "no"} record${count === 1 ? "" : "s"}`;
}

/** @param {string} path */
function readablePath(path) {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
