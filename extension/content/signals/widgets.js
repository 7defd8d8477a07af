// Finds the parts of a field that a script draws: the frame in which it shows its value, and the list that it opens.

const COMBO_INPUT_SELECTOR = "input:is([role=combobox], [aria-haspopup=listbox])";
const THUMB_SELECTOR = "input[type=range i], [role=slider]";
const FRAME_DEPTH = 4;
/** In pixels. A frame grows with its chips. */
const TALLEST_FRAME = { ofList: 160, ofSlider: 70 };
const UNFRAMED_SELECTOR = "label, legend, h1, h2, h3, h4, h5, h6, a[href]";
/** In pixels. */
const POP_UP = { lowest: 24, overlap: 12 };
/** In levels above a day, pixels and letters. A diary's month has more. */
const DATE_PICKER = { depth: 10, tallest: 600, longest: 300 };
const RUN_OF_DAYS = "10111213141516171819202122232425262728";

/** What lay above and below each field before it was used. @type {WeakMap<Element, Set<Element>>} */
const neighbours = new WeakMap();

/** Whether it opens a list of values. A search box's list holds results. @param {Element} field */
const opensValues = (field) =>
  field.matches("input, [role=combobox]") && !isLinkMenu(field) && kindOf(field) !== "search";

/** @param {Element} field @returns {Element | undefined} */
function frameOf(field) {
  const isThumb = field.matches(THUMB_SELECTOR);
  const isDrawnByBrowser = field instanceof HTMLInputElement && isLegibleField(field) && (isThumb || drawsBox(field));
  if (isDrawnByBrowser || !(isThumb || (field.matches(COMBO_INPUT_SELECTOR) && opensValues(field)))) return undefined;
  const others = isThumb ? `button, ${TEXT_FIELD_SELECTOR}` : `${TEXT_FIELD_SELECTOR}, select`;
  let frame;
  for (const outer of lineage(field).slice(1, 1 + FRAME_DEPTH)) {
    if (unshadowed(outer).matches(`form, label, ${SECTION_SELECTOR}, :has(${UNFRAMED_SELECTOR})`)) break;
    if (outer.getBoundingClientRect().height > TALLEST_FRAME[isThumb ? "ofSlider" : "ofList"]) break;
    if (allIn(outer, others).some((other) => other !== field && isLegibleField(other))) break;
    frame = outer;
    if (!isThumb && drawsBox(outer)) break;
  }
  return frame;
}

/** The field whose frame is pressed. @param {Element} target */
function framedFieldAt(target) {
  const near = lineage(target).slice(0, FRAME_DEPTH + 1);
  const parts = near.filter((outer) => !unshadowed(outer).matches(SECTION_SELECTOR));
  const [field] = parts.flatMap((outer) => allIn(outer, `${COMBO_INPUT_SELECTOR}, ${THUMB_SELECTOR}`));
  return field && frameOf(field)?.contains(target) ? field : undefined;
}

/** Call as a field comes into use, before it can have opened anything. @param {Element} field */
function noteNeighbours(field) {
  const { top, bottom, left, width } = (frameOf(field) ?? field).getBoundingClientRect();
  const points = [top - SUGGESTIONS_GAP, bottom + SUGGESTIONS_GAP].map((y) => elementAt(left + width / 2, y));
  neighbours.set(field, new Set(points.flatMap(lineage)));
}

/** The list or calendar that has come to lie over the page next to the field, if the element is in one.
 * @param {Element | null} element @param {Element} field */
function popUpAround(element, field) {
  const box = (frameOf(field) ?? field).getBoundingClientRect();
  const isOpened = (/** @type {Element} */ outer) =>
    field.ariaExpanded === "true" || !neighbours.get(field)?.has(outer);
  return lineage(element).findLast((outer) => {
    if (!floats(outer) || unshadowed(outer).contains(field)) return false;
    const { top, bottom, left, right, width, height } = unshadowed(outer).getBoundingClientRect();
    const gaps = [top - box.bottom, box.top - bottom];
    const isNext = gaps.some((gap) => gap > -POP_UP.overlap && gap < SUGGESTIONS_GAP);
    const isPanel = height >= POP_UP.lowest && width < document.body.clientWidth;
    return isNext && left < box.right && right > box.left && isPanel && isOpened(outer) && wordsIn(outer);
  });
}

/** The panel that holds the list which the field says is open. @param {Element} field */
function openListOf(field) {
  if (field.ariaExpanded !== "true") return undefined;
  const id = field.getAttribute("aria-controls") ?? field.getAttribute("aria-owns") ?? "";
  const list = /** @type {Document} */ (field.getRootNode()).getElementById?.(id) ?? null;
  const panel = lineage(list).find((outer) => floats(outer) && unshadowed(outer).clientHeight > 1);
  return panel && !unshadowed(panel).contains(field) ? panel : undefined;
}

/** The whole of a date picker, known by its days where nothing else says so. @param {Element} day */
function datePickerAround(day) {
  if (!/^\d\d?$/.test(wordsIn(day))) return undefined;
  const small = lineage(day).filter((outer) => unshadowed(outer).clientHeight <= DATE_PICKER.tallest);
  const parts = small.slice(0, DATE_PICKER.depth).filter((outer) => wordsIn(outer).length <= DATE_PICKER.longest);
  const days = parts.findIndex((outer) => wordsIn(outer).includes(RUN_OF_DAYS));
  const isMarked = (/** @type {Element} */ outer) => unshadowed(outer).matches("[class*=date i], [class*=calendar i]");
  return days < 0 ? undefined : (parts.slice(days).findLast(isMarked) ?? parts[days]);
}

/** @param {Element} element */
function drawsBox(element) {
  const { borderBottomWidth, boxShadow } = getComputedStyle(element);
  return parseFloat(borderBottomWidth) > 0 || boxShadow !== "none";
}

/** Not one that is only there for the form or for a screen reader. @param {Element} field */
const isLegibleField = (field) =>
  field.checkVisibility(SEEN) &&
  lineage(field).slice(0, 2).every((each) => isShown(each) && getComputedStyle(each).clip === "auto");
