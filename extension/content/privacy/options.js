// Knows a question's options, even where the markup does not call them fields, and what shows their state.

const TICKED_SELECTOR = "input[type=checkbox i], [role=checkbox], [role=switch]";
const OPTION_SELECTOR = `${TICKED_SELECTOR}, input[type=radio i], [role=radio]`;
const LISTED_SELECTOR = "[role=option], [role=menuitemradio], [role=menuitemcheckbox]";
const PICKED_SELECTOR = `${OPTION_SELECTOR}, ${LISTED_SELECTOR}`;
const OPTION_PART_SELECTOR =
  `:is(${PICKED_SELECTOR}) *, :has(> :is(${OPTION_SELECTOR}), > * > :is(${OPTION_SELECTOR})), ` +
  `:has(> label > * > :is(${OPTION_SELECTOR}))`;
const BUTTON_LIKE_SELECTOR = "button, [role=button]";
const WIDGET_PART_SELECTOR = "a[href], input, button, [role]:not([role=img], [role=presentation])";
const BUTTON_GROUP_SELECTOR = "[role=group], [class*=group i], [class*=toggle i], [class*=segment i]";
const LONGEST_CAPTION = 40;
const TOGGLE_IN_A_GROUP_SELECTOR = ":is(fieldset, form [role=group], [role=group][aria-labelledby]) [aria-pressed]";
const GRID_BUTTON_SELECTOR = "[role=gridcell] > button, button[role=gridcell]";
/** Buttons there are commands, whatever is asked above them. So are those beside a command. */
const COMMANDS_SELECTOR = "[role=toolbar], [role=alertdialog]";
/** A component may give itself a role in a way that cannot be read. */
const OPTION_TAG = /-(radio|checkbox|option|switch)(-button)?$/;
const LONGEST_ROW = 60;
/** How many levels may lie between an option and the element that holds them all. */
const OPTION_DEPTH = 6;
const COMMAND_WORD = new RegExp(
  "^(ok|cancel|close|back|next|submit|save|send|continue|delete|remove|discard|accept|reject|preview|apply|reset|" +
    "clear|(sign|log) ?(in|up))\\b",
  "i",
);

/** A button that picks an answer: a date picker's day, or one of a row under a question. @param {Element} element */
function isAnswerButton(element) {
  const safe = unshadowed(element);
  if (safe.matches(GRID_BUTTON_SELECTOR)) return /^\s*\d\d?\s*$/.test(safe.textContent ?? "");
  if (!isButtonLike(element) || safe.closest(COMMANDS_SELECTOR)) return false;
  // Each may be in an item of a list.
  const item = safe.parentElement?.matches("li") ? safe.parentElement : element;
  const parent = item.parentElement && unshadowed(item.parentElement);
  if (!parent || parent.childElementCount > LONGEST_ROW) return false;
  const row = [...parent.children].filter((each) => isButtonLike(item === element ? each : each.firstElementChild));
  const isCommand = (/** @type {Element} */ each) => COMMAND_WORD.test(each.textContent?.trim() || `${each.ariaLabel}`);
  if (row.length < 2 || row.some(isCommand)) return false;
  const areToggles = row.every((button) => button.matches("[aria-pressed]"));
  if (areToggles && (row[0].matches(TOGGLE_IN_A_GROUP_SELECTOR) || isCaptionedGroup(parent))) return true;
  const question = questionAbove(row[0]);
  return question !== undefined && !asksToConfirm(question);
}

/** @param {Element} group */
function isCaptionedGroup(group) {
  const caption = group.matches(BUTTON_GROUP_SELECTOR) && group.previousElementSibling;
  if (!caption || !unshadowed(caption).matches(`:is(div, span, p):not(:has(${WIDGET_PART_SELECTOR}))`)) return false;
  return new RegExp(`^[^.!]{1,${LONGEST_CAPTION}}$`).test(caption.textContent?.trim() ?? "");
}

/** As "Delete this?" does, whose Yes and No are commands. @param {Element} question */
function asksToConfirm(question) {
  const text = unshadowed(question).textContent?.trim() ?? "";
  return text.endsWith("?") && (COMMAND_WORD.test(text) || /^(are you sure|really)\b/i.test(text));
}

/** Or a box that only the pointer's shape shows to be one. @param {Element | null} element */
function isButtonLike(element) {
  if (!element || element instanceof HTMLFormElement) return false;
  if (element.matches(BUTTON_LIKE_SELECTOR)) return !element.matches("[aria-expanded]");
  const isBox = element.matches("div, span, li") && !element.matches("[role], [aria-expanded]");
  if (!isBox || !showsPointer(element) || showsPointer(element.parentElement)) return false;
  return !element.querySelector(WIDGET_PART_SELECTOR);
}

/** @param {Element | null} element */
const showsPointer = (element) => element !== null && getComputedStyle(element).cursor === "pointer";

/** The parts of the page that each hold one answer to the option's question. @param {Element} option */
function optionsBeside(option) {
  const calendar = option.matches(GRID_BUTTON_SELECTOR) && option.closest("[role=grid]");
  if (calendar) return [...calendar.querySelectorAll("[role=gridcell]")];
  const role = option.getAttribute("role");
  let kind = role ? `[role="${CSS.escape(role)}"]` : CSS.escape(option.localName);
  if (option instanceof HTMLInputElement) kind = `input[type="${option.type}" i]`;
  const levels = lineage(option).slice(0, OPTION_DEPTH);
  for (const outer of levels) {
    // A component's parts are out of reach, so it is the components that are alike.
    if (outer !== option && shadowRootOf(outer) && !outer.contains(option)) kind = CSS.escape(outer.localName);
    const parent = unshadowed(outer).parentNode;
    if (outer instanceof HTMLFormElement || !parent) break;
    const parts = [...unshadowed(parent).children].filter((part) => !(part instanceof HTMLFormElement));
    const isAlike = (/** @type {Element} */ part) =>
      part.localName === outer.localName && part.matches(`${kind}, :has(${kind})`);
    const isOption = (/** @type {Element} */ part) => isAlike(part) || Boolean(labelledOption(part));
    if (parts.filter(isAlike).length > 1) return parts.filter(isOption);
  }
  const label = option.closest("label") ?? option;
  const wrappers = lineage(label).slice(1, 3).filter((outer) => unshadowed(outer).matches("div, span"));
  return [wrappers.findLast((outer) => wordsIn(outer) === wordsIn(label)) ?? label];
}

/** The first few of the items in its list. @param {Element} item */
function fellowsOf(item) {
  const fellows = [];
  const list = item.parentElement && unshadowed(item.parentElement);
  for (let each = list?.firstElementChild; each && fellows.length < LONGEST_ROW; each = each.nextElementSibling) {
    if (each.role === item.role) fellows.push(each);
  }
  return fellows;
}

/** @param {Element} element */
function labelledOption(element) {
  const option = element instanceof HTMLLabelElement ? element.control : null;
  return option?.matches(OPTION_SELECTOR) ? option : undefined;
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
  let before = unshadowed(element).previousElementSibling;
  while (before && (isButtonLike(before) || unshadowed(before).matches("input[type=hidden i]"))) {
    before = before.previousElementSibling;
  }
  return before;
}

/** What is drawn in or closely around an option mirrors its state. @param {Element} element */
function isOptionPart(element) {
  return Boolean(labelledOption(element)) || element.matches(OPTION_PART_SELECTOR) || isAnswerButton(element);
}
