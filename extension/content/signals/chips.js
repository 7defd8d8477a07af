// Finds the chips in which a field shows what was typed or picked, each with its own button to take it out.

/** A field and its chips are within so many levels, and pixels of height. */
const CHIP_FRAME = { depth: 3, tallest: 200 };
/** As a share of the frame's width. What fills a line is an item of a list, which the page has taken. */
const WIDEST_CHIP = 0.8;
const REMOVER_SELECTOR = "button, [role=button], a, svg, i, span";
const REMOVER_NAME = /remove|delete|close|dismiss|cancel|clear/i;
const CROSS = /^\s*[x×✕✖⨯]\s*$/i;

/** @param {Element} field @returns {Element[]} */
function chipsAround(field) {
  const isLow = (/** @type {Element} */ outer) =>
    unshadowed(outer).getBoundingClientRect().height <= CHIP_FRAME.tallest;
  const frame = lineage(field).slice(1, 1 + CHIP_FRAME.depth).findLast(isLow);
  if (!frame) return [];
  const widest = WIDEST_CHIP * unshadowed(frame).getBoundingClientRect().width;
  const chips = allIn(frame, REMOVER_SELECTOR)
    .filter(isRemover)
    .flatMap((remover) => lineage(remover).find((outer) => saysMoreThanRemove(outer, remover)) ?? []);
  return chips.filter((chip) => !chip.contains(field) && chip.getBoundingClientRect().width <= widest);
}

/** A button with words on it is a command. @param {Element} part */
function isRemover(part) {
  if (CROSS.test(part.textContent ?? "")) return true;
  const names = ["aria-label", "title", "class", "data-testid"].map((name) => part.getAttribute(name));
  return REMOVER_NAME.test(`${names} ${part.textContent}`) && !isWorded(shownText(part));
}

/** @param {Element} outer @param {Element} remover */
const saysMoreThanRemove = (outer, remover) => wordsIn(outer).length > wordsIn(remover).length;
