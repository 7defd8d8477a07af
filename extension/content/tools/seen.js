// Finds what a person sees at a point, which is often not what takes the click: cards lie under a stretched link.

const PICTURE_SELECTOR = "img, video, canvas, svg, iframe, frame, input, select, textarea";
const MOST_CHILDREN_SEARCHED = 300;
const LONGEST_PRICE = 24;

/** @param {number} x @param {number} y @returns {Element | undefined} */
function seenAt(x, y) {
  const isAtPoint = (/** @type {DOMRect} */ { left, top, right, bottom }) =>
    x >= left && x <= right && y >= top && y <= bottom;
  const holdsPoint = (/** @type {Element} */ element) => [...unshadowed(element).getClientRects()].some(isAtPoint);
  const showsText = (/** @type {Element} */ element) => ownTexts(element).flatMap(rectsOfText).some(isAtPoint);
  // One that is hit outside its own box is hit on its `::after`.
  const stack = stackAt(document, x, y).filter((element) => isVisible(element) && holdsPoint(element));
  const floor = stack.findIndex(isOpaque);
  const above = floor < 0 ? stack : stack.slice(0, floor + 1);
  const unhit = above.flatMap((element) => untouchableIn(element, holdsPoint));
  const seen =
    unhit.find(showsText) ??
    [...above, ...unhit].find((each) => showsPicture(each) || showsText(each) || isTextBlock(each)) ??
    stack.find((element) => !isCover(element));
  return seen && wholeValueOf(seen);
}

/** Topmost first, through shadow roots.
 * @param {Document | ShadowRoot} root @param {number} x @param {number} y @returns {Element[]} */
function stackAt(root, x, y) {
  const own = root.elementsFromPoint(x, y).filter((element) => unshadowed(element).getRootNode() === root);
  return own.flatMap((element) => {
    if (ownElements.has(element)) return [];
    const inner = shadowRootOf(element);
    return inner ? [...stackAt(inner, x, y), element] : [element];
  });
}

/** Those at the point that let the pointer through, innermost first.
 * @param {Element} parent @param {(element: Element) => boolean} holdsPoint @returns {Element[]} */
function untouchableIn(parent, holdsPoint) {
  const children = Array.prototype.slice.call(unshadowed(parent).children, 0, MOST_CHILDREN_SEARCHED);
  return children
    .filter((child) => holdsPoint(child) && getComputedStyle(child).pointerEvents === "none" && isVisible(child))
    .flatMap((child) => [...untouchableIn(child, holdsPoint), child]);
}

/** @param {Element} element */
function isVisible(element) {
  return unshadowed(element).checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** @param {Element} element */
function isOpaque(element) {
  return getComputedStyle(element).backgroundColor.startsWith("rgb(");
}

/** @param {Element} element */
function showsPicture(element) {
  if (element === document.body || element === document.documentElement) return false;
  return unshadowed(element).matches(PICTURE_SELECTOR) || getComputedStyle(element).backgroundImage.includes("url(");
}

/** The blank end of a line counts as its text. @param {Element} element */
function isTextBlock(element) {
  return ownTexts(element).length > 0 && getComputedStyle(element).position !== "absolute";
}

/** @param {Element} element */
function isCover(element) {
  return getComputedStyle(element).position === "absolute" && !unshadowed(element).childElementCount;
}

/** @param {Element} element */
function ownTexts(element) {
  return [...unshadowed(element).childNodes].filter((node) => node instanceof Text && node.data.trim());
}

/** @param {Node} text */
function rectsOfText(text) {
  const range = document.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()];
}

/** A price's symbol or raised cents stand for the price, and an icon for what it is part of.
 * @param {Element} element */
function wholeValueOf(element) {
  const { localName, parentElement, textContent } = unshadowed(element);
  const isFragment = localName === "sup" || /^\s*\p{Sc}\s*$/u.test(textContent ?? "");
  const isInPrice = isFragment && (parentElement?.textContent ?? "").trim().length <= LONGEST_PRICE;
  return ((isInPrice || localName === "svg") && parentElement) || element;
}
