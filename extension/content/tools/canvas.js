// A layer over the page, in a closed shadow root, on which the overlay and the picker draw.
const LAYER_STYLE = `
  :host { all: initial !important; }
  .layer { position: fixed; inset: 0; width: auto; height: auto; margin: 0; padding: 0; border: 0; overflow: hidden;
    background: none; pointer-events: none; color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif; }
  .layer::backdrop { display: none; }
  .box { position: absolute; box-sizing: border-box; border: 2px solid var(--tone); border-radius: 3px; }
  .box span { position: absolute; top: 0; left: 0; max-width: 24em; padding: 0 5px; overflow: hidden;
    background: var(--tone); color: white; font-size: 12px; text-overflow: ellipsis; white-space: nowrap; }
  .box.outer { border-style: dashed; }
  .box.outer span { left: auto; right: 0; }
  .box.filled { background: color-mix(in srgb, var(--tone) 16%, transparent); }
  .box.filled span { top: auto; bottom: 100%; left: auto; right: -2px; font-size: 11px; }`;
const MOST_DRAWN = 600;

/** `block` is the id of the block that is outlined, which its label then has as `data-block`.
 * @typedef {{name: string, elements: Handle[], tone: string, look: "" | "outer" | "filled",
 *   block?: string}} Outlined */

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} [properties] @param {(Node | string)[]} children */
function made(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

class Canvas {
  lifetime = new Lifetime();
  host = made("div");
  root = this.host.attachShadow({ mode: "closed" });
  /** In the top layer, so that it covers the page's dialogs too. */
  layer = made("div", { className: "layer", popover: "manual" });
  #boxes = made("div");
  /** @type {Outlined[]} */
  #outlined = [];
  #begun = 0;
  #drawn = 0;

  /** @param {string} [style] */
  constructor(style = "") {
    ownElements.add(this.host);
    this.layer.append(this.#boxes);
    // Unlike a <style>, this is not subject to the page's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(LAYER_STYLE + style);
    (Reflect.get(this.root, "wrappedJSObject") ?? this.root).adoptedStyleSheets.push(sheet);
    this.root.append(this.layer);
    document.documentElement.append(this.host);
    this.layer.showPopover();
    this.lifetime.listen(window, "scroll resize", () => this.#draw());
  }

  /** @param {Outlined[]} outlined */
  show(outlined) {
    this.#outlined = outlined;
    this.#draw();
  }

  remove() {
    this.lifetime.end();
    this.host.remove();
  }

  async #draw() {
    const [outlined, drawing] = [this.#outlined, ++this.#begun];
    const measured = await reach.boxesOf(outlined.flatMap(({ elements }) => elements));
    // Frames answer in their own time.
    if (drawing < this.#drawn) return;
    this.#drawn = drawing;
    const boxes = [];
    let position = 0;
    for (const { name, elements, tone, look, block } of outlined) {
      const { left, top, right, bottom } = boundsOf(measured.slice(position, (position += elements.length)));
      if (right <= left || bottom < 0 || top > innerHeight || boxes.length > MOST_DRAWN) continue;
      const label = name && made("span", {}, name);
      if (label && block) label.dataset.block = block;
      const box = made("div", { className: `box ${look}` }, label);
      box.style.cssText = `--tone:${tone};left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
      boxes.push(box);
    }
    // A label that is replaced while it is pressed gets no click.
    const drawn = this.#boxes.children;
    if (boxes.length === drawn.length && boxes.every((box, position) => box.isEqualNode(drawn[position]))) return;
    this.#boxes.replaceChildren(...boxes);
  }
}

/** @param {(Edges | null)[]} boxes */
function boundsOf(boxes) {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of boxes.filter((box) => box !== null)) {
    [bounds.left, bounds.top] = [Math.min(bounds.left, left), Math.min(bounds.top, top)];
    [bounds.right, bounds.bottom] = [Math.max(bounds.right, right), Math.max(bounds.bottom, bottom)];
  }
  return bounds;
}

/** The elements with these numbers, as far as they can be reached.
 * @param {Captured} captured @param {number[]} numbers */
async function handlesIn(captured, numbers) {
  return (await reach.handlesOf(captured, numbers)).filter((handle) => handle !== null);
}
