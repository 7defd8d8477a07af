// The overlay's dialog, in which the visitor gives a block a name of their own.
const RENAMER_STYLE = `
  [data-block] { pointer-events: auto; cursor: pointer; user-select: none; }
  [data-block]:hover { text-decoration: underline; }
  .opener { position: absolute; right: 16px; bottom: 16px; box-shadow: 0 2px 10px #0005; pointer-events: auto; }
  .opener:has(+ [open]) { opacity: 0; }
  dialog.panel { position: fixed; inset: auto 16px 16px auto; margin: 0; }
  dialog.panel:not([open]) { display: none; }
  dialog::backdrop { background: none; }
  label { display: grid; grid-template-columns: 4em minmax(0, 1fr); align-items: center; }`;

/** @typedef {{snapshot: string, blocks: Protocol.Mark[]}} ShownBlocks */

class Renamer {
  #opener = made("button", { type: "button", className: "opener primary" }, "Rename a block");
  #choice = made("select");
  #name = made("input", { placeholder: "Its own name", dir: "auto", autocomplete: "off" });
  #trouble = made("p", { role: "alert" });
  #cancel = made("button", { type: "button" }, "Cancel");
  #confirm = made("button", { type: "button", className: "primary" }, "Rename");
  #dialog = made(
    "dialog",
    { className: "panel", ariaLabel: "Rename a block" },
    made("strong", {}, "Rename a block"),
    made("label", {}, "Block", this.#choice),
    made("label", {}, "Name", this.#name),
    this.#trouble,
    panelLine(this.#cancel, this.#confirm),
  );
  /** @type {ShownBlocks | undefined} */
  #offered;
  /** Those in the open dialog, which stay as they are while the page changes. @type {ShownBlocks | undefined} */
  #listed;
  #hasOffered = false;

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.#name.maxLength = MAX_NAME_LENGTH;
    this.#opener.hidden = true;
    canvas.layer.append(this.#opener, this.#dialog);
    takeOwnInput(canvas, (event, element) => this.#hear(event, element));
    canvas.lifetime.listen(this.#choice, "change", () => this.#showName());
    canvas.lifetime.listen(this.#dialog, "close", () => this.#dialog.open || recorder.recording?.mute(false));
  }

  /** @param {ShownBlocks | undefined} shown */
  offer(shown) {
    this.#offered = shown;
    this.#opener.hidden = !shown?.blocks.length;
    if (this.#opener.hidden || this.#hasOffered) return;
    this.#hasOffered = true;
    // By Tab it comes after the whole page. A visitor who is at one of the page's controls stays there.
    if (document.activeElement === document.body) this.#opener.focus();
  }

  /** @param {Event} event @param {Element | null} element */
  #hear(event, element) {
    if (event instanceof KeyboardEvent) {
      const isEnter = event.type === "keydown" && event.key === "Enter" && !event.isComposing && !event.repeat;
      if (isEnter && element === this.#name) this.#rename();
    } else if (event.type === "click" && element instanceof HTMLElement) {
      if (element === this.#confirm) this.#rename();
      else if (element === this.#cancel) this.#dialog.close();
      else if (element === this.#opener || element.dataset.block) this.#open(element.dataset.block);
    }
  }

  /** @param {string} [wanted] the id of the block whose label was pressed */
  #open(wanted) {
    if (!this.#offered) return;
    this.#listed = { ...this.#offered };
    const { blocks } = this.#listed;
    const indented = (/** @type {Protocol.Mark} */ { name, level }) => "\u2003".repeat(level - 1) + name;
    this.#choice.replaceChildren(...blocks.map((mark) => made("option", { value: mark.block ?? "" }, indented(mark))));
    if (wanted) this.#choice.value = wanted;
    this.#showName();
    // The time spent on a name is no interest in what shows behind.
    recorder.recording?.mute(true);
    // Being modal, it closes on Escape, and the page cannot take the focus from it.
    this.#dialog.showModal();
    (wanted ? this.#name : this.#choice).focus();
    if (wanted) this.#name.select();
  }

  #showName() {
    this.#name.value = this.#listed?.blocks[this.#choice.selectedIndex]?.name ?? "";
    this.#trouble.textContent = "";
  }

  async #rename() {
    const listed = this.#listed;
    // Saved as it stands, a product's own name would become that of every product.
    if (!listed || this.#name.value === listed.blocks[this.#choice.selectedIndex].name) return this.#dialog.close();
    const renaming = { snapshot: listed.snapshot, block: this.#choice.value, name: this.#name.value.toWellFormed() };
    /** @type {Answer<object>} */
    const { reply, error } = await tell({ type: "renaming", renaming });
    // The dialog may have been opened again meanwhile, for another block.
    if (listed !== this.#listed) return;
    if (reply) this.#dialog.close();
    else this.#trouble.textContent = error ?? "The extension was restarted. Reload the page.";
  }
}
