// Finds the element that an event really concerns, though a closed shadow root hides it.

/** @param {number} x @param {number} y */
function elementAt(x, y) {
  return innermost(document.elementFromPoint(x, y), (root) => root.elementFromPoint(x, y));
}

/** @param {Event} event @returns {Element} */
function realTarget(event) {
  const outer = event.composedPath().find((node) => node instanceof Element) ?? document.documentElement;
  const pointed = event instanceof MouseEvent && (event.detail > 0 || event.type !== "click") ? event : undefined;
  const inside = (/** @type {ShadowRoot} */ root) =>
    pointed ? root.elementFromPoint(pointed.clientX, pointed.clientY) : root.activeElement;
  return innermost(outer, inside) ?? outer;
}

/** @param {Element | null} element @param {(root: ShadowRoot) => Element | null} inside */
function innermost(element, inside) {
  for (let root; element && (root = shadowRootOf(element));) {
    const inner = inside(root);
    if (!inner || unshadowed(inner).getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

/** Like `closest`, through shadow roots and slots. @param {Node | null} node @param {string} selector */
function around(node, selector) {
  for (const element of lineage(node)) {
    if (unshadowed(element).matches(selector)) return element;
    const slotted = element.assignedSlot && lineage(element.assignedSlot).find((each) => each.matches(selector));
    if (slotted) return slotted;
  }
  return undefined;
}
