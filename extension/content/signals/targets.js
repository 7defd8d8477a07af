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
  return drawnLineage(node).find((element) => unshadowed(element).matches(selector));
}

/** The node if it is an element, then those that it is drawn in. @param {Node | null} node */
function drawnLineage(node) {
  const elements = node instanceof Element ? [node] : [];
  for (let outer = node && drawnParent(node); outer; outer = drawnParent(outer)) elements.push(outer);
  return elements;
}

/** @param {Node} node @returns {Element | undefined} */
function drawnParent(node) {
  const parent = Reflect.get(unshadowed(node), "assignedSlot") ?? parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : undefined;
}

/** @param {Element} root @param {string} selector @returns {Element[]} */
const allIn = (root, selector) => [...unshadowed(root).querySelectorAll(selector)];

/** @param {Node} one @param {Node} other */
const comesBefore = (one, other) =>
  Boolean(unshadowed(one).compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
