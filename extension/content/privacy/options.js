// Knows a question's options, even where the markup does not call them fields, and what shows their state.

const TICKED_SELECTOR = "input[type=checkbox i], [role=checkbox], [role=switch]";
const OPTION_SELECTOR = `${TICKED_SELECTOR}, input[type=radio i], [role=radio]`;
const LISTED_SELECTOR = "[role=option], [role=menuitemradio], [role=menuitemcheckbox]";
const PICKED_SELECTOR = `${OPTION_SELECTOR}, ${LISTED_SELECTOR}`;
const OPTION_PART_SELECTOR =
  `:is(${OPTION_SELECTOR}) *, :has(> :is(${OPTION_SELECTOR}), > * > :is(${OPTION_SELECTOR}))`;
const BUTTON_LIKE_SELECTOR = "button, [role=button]";
const TOGGLE_IN_A_GROUP_SELECTOR = ":is(fieldset, form [role=group], [role=group][aria-labelledby]) [aria-pressed]";
const GRID_BUTTON_SELECTOR = "[role=gridcell] > button, button[role=gridcell]";
/** Buttons there are commands, whatever is asked above them. So are those beside a command. */
const COMMANDS_SELECTOR = "[role=toolbar], [role=alertdialog]";
const LONGEST_ROW = 60;
const COMMAND_WORD =
  /^(ok|cancel|close|back|next|submit|save|send|continue|delete|remove|discard|accept|reject|(sign|log) ?(in|up))\b/i;

/** A button that picks an answer: a date picker's day, or one of a row under a question. @param {Element} element */
function isAnswerButton(element) {
  const safe = unshadowed(element);
  if (safe.matches(GRID_BUTTON_SELECTOR)) return /^\s*\d\d?\s*$/.test(safe.textContent ?? "");
  if (!safe.matches(BUTTON_LIKE_SELECTOR) || safe.closest(COMMANDS_SELECTOR) || !safe.parentElement) return false;
  const parent = unshadowed(safe.parentElement);
  if (parent.childElementCount > LONGEST_ROW) return false;
  const row = [...parent.querySelectorAll(`:scope > :is(${BUTTON_LIKE_SELECTOR})`)];
  if (row.length < 2 || row.some(({ textContent }) => COMMAND_WORD.test(textContent?.trim() ?? ""))) return false;
  return row.every((button) => button.matches(TOGGLE_IN_A_GROUP_SELECTOR)) || Boolean(questionAbove(row[0]));
}

/** The legend, untied label or question that stands just before the button's row. @param {Element} button */
function questionAbove(button) {
  const parent = button.parentElement;
  const above = captionBefore(button) ?? (parent && captionBefore(parent));
  if (!above) return undefined;
  const isCaption = above instanceof HTMLLegendElement || (above instanceof HTMLLabelElement && !above.control);
  return isCaption || /[?？؟][\s*]*$/.test((unshadowed(above).textContent ?? "").slice(-20)) ? above : undefined;
}

/** @param {Element} element */
function captionBefore(element) {
  const passed = `${BUTTON_LIKE_SELECTOR}, input[type=hidden i]`;
  let before = unshadowed(element).previousElementSibling;
  while (before && unshadowed(before).matches(passed)) before = unshadowed(before).previousElementSibling;
  return before;
}

/** What is drawn in or closely around an option mirrors its state. @param {Element} element */
function isOptionPart(element) {
  const option = /** @type {HTMLLabelElement} */ (element).control;
  if (option instanceof Element && option.matches(OPTION_SELECTOR)) return true;
  return element.matches(OPTION_PART_SELECTOR) || isAnswerButton(element);
}
