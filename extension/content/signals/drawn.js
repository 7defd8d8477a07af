// Reads text as a person sees it: without readings, icons' ligatures and copies for screen readers.

const LABEL_LENGTH = 100;
const MOST_READ_NODES = 500;
const UNREAD_SELECTOR = "rt, rp, rtc, select, svg :is(title, desc)";
const ICON_FONT = /^[^,]*(icon|symbols|awesome)/i;
const ICON_FONT_CLASS = /\b(material-(icons|symbols)|google-symbols|mat-icon)\b/;
const LIGATURE = /^\s*[a-z\d_-]+\s*$/;
const ICON_CHARACTERS = /[\p{Co}\u200b]/gu;
const IN_LINE_DISPLAY = /^(inline|contents|ruby.*)$/;
/** As a share of the font's size. */
const NARROWEST_SPACE = 0.2;

/** @param {string} text */
const isWorded = (text) => /[\p{L}\p{N}]/u.test(text);

/** With `isSpoken`, what only a screen reader is given counts too. Nothing that the visitor entered does.
 * @param {Node} root @param {{isSpoken?: boolean, skips?: (element: Element) => boolean}} [options] */
function shownText(root, { isSpoken = false, skips } = {}) {
  if (entryAround(root) || document.designMode === "on") return "";
  const isRead = (/** @type {Element} */ element) =>
    !isEntry(element) && !isNoText(element) && (element === root || isShown(element, isSpoken)) && !skips?.(element);
  let text = "";
  /** @type {Text | undefined} */
  let last;
  for (const node of drawnNodes(root, isRead)) {
    if (text.length > 4 * LABEL_LENGTH) break;
    if (!(node instanceof Text) || !(isSpoken || isLegible(node))) continue;
    if (last && standApart(last, node)) text += " ";
    text += scrubNode(node).replace(/\s+/g, " ");
    last = node;
  }
  return shorten(scrubText(text.replace(ICON_CHARACTERS, "")), LABEL_LENGTH);
}

/** In the order of drawing, through shadow roots and slots.
 * @param {Node} root @param {(element: Element) => boolean} [enters] @returns {Generator<Node>} */
function* drawnNodes(root, enters = () => true) {
  const pending = [root];
  for (let node, steps = 0; (node = pending.pop()) && steps < MOST_READ_NODES; steps++) {
    if (node instanceof Element && !enters(node)) continue;
    yield node;
    if (!(node instanceof Element)) continue;
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length ? slotted : (shadowRootOf(node) ?? unshadowed(node)).childNodes;
    for (let index = Math.min(children.length, MOST_READ_NODES) - 1; index >= 0; index--) pending.push(children[index]);
  }
}

/** @param {Element} element */
function isNoText(element) {
  const safe = unshadowed(element);
  return CODE_TAGS.has(safe.localName) || safe.matches(UNREAD_SELECTOR) || Boolean(ligatureOf(element));
}

/** The word that an icon font draws as a picture. @param {Element} element */
function ligatureOf(element) {
  const { childElementCount, textContent, classList } = unshadowed(element);
  if (childElementCount || !LIGATURE.test(textContent ?? "")) return "";
  const isIcon = ICON_FONT_CLASS.test(classList.value) || ICON_FONT.test(getComputedStyle(element).fontFamily);
  return isIcon ? shorten(textContent ?? "", LABEL_LENGTH) : "";
}

/** Whatever is around it. @param {Element} element */
function isShown(element, isSpoken = false) {
  const [safe, style] = [unshadowed(element), getComputedStyle(element)];
  if (style.display === "none") return false;
  if (isSpoken || style.display === "contents") return true;
  return style.opacity !== "0" && !isTuckedAway(safe.getBoundingClientRect(), style, style.position, safe.localName);
}

/** @param {Text} node */
function isLegible(node) {
  const parent = drawnParent(node);
  const style = parent && getComputedStyle(parent);
  if (!parent || style?.visibility !== "visible") return false;
  // A component draws none of its own children that it has no slot for.
  const isUnslotted = parent === node.parentNode && shadowRootOf(parent) && !rectanglesOf(node).length;
  return !node.data.trim() || (style.fontSize !== "0px" && !isUnslotted);
}

/** Whether a person sees a gap between two texts that follow each other. @param {Text} before @param {Text} after */
function standApart(before, after) {
  if (/\s$/.test(before.data) || /^\s/.test(after.data)) return false;
  if (lineBoxOf(before) !== lineBoxOf(after) || followsBreak(after)) return true;
  // A long reading spreads its base out, and a stop may follow a padded word.
  const partsWords = isWorded(before.data.slice(-1)) && isWorded(after.data.slice(0, 1));
  const parent = drawnParent(after);
  if (!partsWords || !parent || around(before, "ruby") || around(after, "ruby")) return false;
  const [end, start] = [rectanglesOf(before).at(-1), rectanglesOf(after).at(0)];
  if (!end || !start || start.top >= end.bottom) return false;
  const gap = Math.max(start.left - end.right, end.left - start.right);
  return gap >= NARROWEST_SPACE * parseFloat(getComputedStyle(parent).fontSize);
}

/** The element in whose lines a text flows. @param {Text} node */
function lineBoxOf(node) {
  return drawnLineage(node).find((element) => !IN_LINE_DISPLAY.test(getComputedStyle(element).display));
}

/** @param {Node} node @returns {boolean} */
function followsBreak(node) {
  const { previousSibling, parentElement } = unshadowed(node);
  if (!previousSibling) return parentElement !== null && followsBreak(parentElement);
  return [previousSibling, unshadowed(previousSibling).lastChild].some((each) => each instanceof HTMLBRElement);
}

/** @param {Text} node */
function rectanglesOf(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}
