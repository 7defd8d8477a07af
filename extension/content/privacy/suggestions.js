// Recognises a list of suggestions, whose every item tells what was typed.

const SUGGESTIONS_SELECTOR = "datalist, [role=listbox]";
const SUGGESTIONS_NAME = /sugg|auto-?complet|type-?ahead|completion|predict|dropdown-menu/i;
const SUGGESTIONS_DEPTH = 8;
const LONGEST_SUGGESTIONS = 5000;
/** How far from its field a list that floats over the page begins, in pixels. */
const SUGGESTIONS_GAP = 30;

/**
 * Whether the node is part of a suggestion. Under a search box a plain list holds results, and elsewhere suggestions.
 * @param {Node} node @param {Memory} memory
 */
function isSuggested(node, { typed, likeness, field }) {
  const completes = (/** @type {Element} */ element) => {
    const text = element.textContent ?? "";
    const key = text.length <= LONGEST_SUGGESTIONS ? keyOf(text) : "";
    return likeness.keys.some((each) => each.length > 1 && key.includes(each));
  };
  const elements = lineage(node).slice(0, SUGGESTIONS_DEPTH);
  if (typed.kind === "search" && elements.some(isTitledResult)) return false;
  for (const element of elements) {
    if (element instanceof HTMLFormElement) break;
    if (element.matches(SUGGESTIONS_SELECTOR)) return true;
    if (element.localName === "body" || (field && element.contains(field))) break;
    const isItem = typed.kind === "text" && element.matches("li") && likeness.isBrief && !likeness.keys.every(isDigits);
    const isOffered = isItem || saysSuggestion(element) || (field && floatsUnder(element, field));
    if (isOffered && completes(element)) return true;
  }
  return false;
}

/** A link to a page, with that page's title over some of its text. @param {Element} element */
const isTitledResult = (element) =>
  element instanceof HTMLAnchorElement && element.matches(":has(h1, h2, h3, h4)") && !saysSuggestion(element);

/** By its name, by the heading above it, or by leading to another search. @param {Element} element */
function saysSuggestion(element) {
  const above = element.previousElementSibling;
  const heading = above instanceof HTMLHeadingElement && element.matches("ul, ol") ? above.textContent : "";
  const parameter = element instanceof HTMLAnchorElement && /^\?([^=]+)=[^&]*$/.exec(element.search)?.[1];
  const searches = parameter && SEARCH_PARAMETER.test(nameWords(parameter));
  return searches || SUGGESTIONS_NAME.test(`${element.id} ${element.getAttribute("class")} ${heading}`);
}

/** @param {Element} element */
const floats = (element) => /absolute|fixed/.test(getComputedStyle(element).position);

/** A grid's rows are placed absolutely too, but do not lie over anything.
 * @param {Element} element @param {Element} field */
function floatsUnder(element, field) {
  const { zIndex, boxShadow } = getComputedStyle(element);
  if (!floats(element) || (zIndex === "auto" && boxShadow === "none" && element.matches("div"))) return false;
  const [list, box] = [element.getBoundingClientRect(), field.getBoundingClientRect()];
  return Math.abs(list.top - box.bottom) < SUGGESTIONS_GAP && list.left < box.right && list.right > box.left;
}
