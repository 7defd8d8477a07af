// The parts of the DOM that need care to read.

// Looked up once, since reaching a property of the window is slow.
const { Element: ElementClass, HTMLFormElement: FormClass } = globalThis;
const TEXT_NODE = 3;
const CDATA_SECTION_NODE = 4;

/** The only built-in elements that can have a shadow root. */
const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** Open or closed: each browser has its own way for an extension to see a closed one.
 * @type {(element: Element) => ShadowRoot | null} */
const shadowRootOf = (() => {
  const inChromium = Reflect.get(globalThis.chrome ?? {}, "dom")?.openOrClosedShadowRoot;
  if (inChromium) return (element) => (element instanceof HTMLElement ? inChromium(element) : null);
  return (element) => Reflect.get(element, "openOrClosedShadowRoot") ?? element.shadowRoot;
})();

/** @type {WeakSet<Node>} */
const unshadowedForms = new WeakSet();

/** A form's fields hide its properties of the same name, such as `id` or `children`. This sees past them.
 * @template {Node} T @param {T} node @returns {T} */
function unshadowed(node) {
  if (!(node instanceof FormClass) || unshadowedForms.has(node)) return node;
  const safe = new Proxy(node, {
    get(form, key) {
      const value = Reflect.get(HTMLFormElement.prototype, key, form);
      return typeof value === "function" ? value.bind(form) : value;
    },
  });
  unshadowedForms.add(safe);
  return safe;
}

/** @param {Node} node @returns {Node | null} */
function parentOf(node) {
  return node instanceof ShadowRoot ? node.host : unshadowed(node).parentNode;
}

/** The node if it is an element, then the elements around it, through shadow roots. @param {Node | null} node */
function lineage(node) {
  const elements = [];
  for (; node; node = parentOf(node)) {
    if (node instanceof Element) elements.push(node);
  }
  return elements;
}

/** What the overlay and the picker add to the page, which is no part of it. @type {WeakSet<Element>} */
const ownElements = new WeakSet();
