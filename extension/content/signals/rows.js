// Says which row of a table a control is in, and knows the checkbox that chooses a row.

/** @type {Protocol.ROW_CHOICE} */
const ROW_CHOICE = "a row";
const CELL_SELECTOR = "td, th, [role=cell], [role=gridcell], [role=rowheader]";
const HEAD_SELECTOR = "thead, [role=columnheader]";

/** A row that holds a table only lays the page out. @param {Element} element */
function placeInTable(element) {
  const cell = around(element, CELL_SELECTOR);
  const row = around(cell ?? null, "tr, [role=row]");
  return cell && row && !around(element, HEAD_SELECTOR) && !row.querySelector("table") ? { cell, row } : undefined;
}

/** For a control that other rows have too, such as Edit, the words that its row begins with.
 * @param {Element} control @param {string} label */
function rowName(control, label) {
  const row = placeInTable(control)?.row;
  if (!row) return "";
  const beside = [row.previousElementSibling, row.nextElementSibling].flatMap((each) => each ?? []);
  const isShared = (/** @type {Element} */ part) =>
    beside.some((other) => allIn(other, CSS.escape(part.localName)).some((each) => wordsIn(each) === wordsIn(part)));
  if (!isShared(control)) return "";
  const skips = (/** @type {Element} */ part) => part === control || (part.matches(CONTROL_SELECTOR) && isShared(part));
  const texts = allIn(row, CELL_SELECTOR).map((cell) => shownText(cell, { skips }).replace(/[\s|·•/]+$/, ""));
  const name = texts.find((text) => /\p{L}/u.test(text)) ?? texts.find(isWorded) ?? "";
  return label.includes(name) ? "" : name;
}

/** The only checkbox of its row, in a cell of its own. @param {Element} choice */
function choosesRow(choice) {
  const place = choice.matches(TICKED_SELECTOR) && placeInTable(choice);
  if (!place || shownText(place.cell)) return false;
  return allIn(place.row, TICKED_SELECTOR).every((box) => place.cell.contains(box));
}
