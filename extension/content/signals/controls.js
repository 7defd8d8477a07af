// Tells what a press is on: a control, a field, some text or empty space.

const CONTROL_SELECTOR =
  `a[href], area[href], button, summary, ${BUTTON_INPUT_SELECTOR}, [onclick], [role=button], [role=link], ` +
  "[role=tab], [role=menuitem], [role=treeitem], nav [role=option]";
const LEAVING_LINK_SELECTOR = "a[href]:not([href=''], [href='#'], [href^='javascript:' i])";
const DISABLED_SELECTOR = ":disabled, [aria-disabled=true], :is(a, button).disabled";
const TOGGLE_NAME = /\b(toggle|tab(s|bed)?|menu|nav|drawer|accordion|collapse)\b/;
const PROSE_SELECTOR = "p, h1, h2, h3, h4, h5, h6, [role=heading]";
/** A row or a cell up to this height stands for its text, wherever it is pressed. */
const TALLEST_ROW = 64;

/** `element` has the label. Without a `control`, nothing in the page says that it can be pressed.
 * @typedef {{element: Element, control?: Element, label: string, shape?: Protocol.Click["shape"]}} Pressed */

/** @param {Element} target @param {{x: number, y: number}} [point] @returns {Pressed} */
function whatIsPressed(target, point) {
  const control = (point && disabledAt(target, point)) ?? controlAt(target);
  if (control) {
    const shape = unshadowed(control).matches("a, area, [role=link]") ? "link" : "button";
    if (!isMenuToggle(control)) return { element: control, control, label: pressedName(target, control), shape };
    // A menu's checkbox is seldom drawn.
    const label = controlName(around(target, "label") ?? control) || controlName(control);
    return { element: target, control, label, shape };
  }
  const picture = around(target, "img, svg, canvas, video");
  if (picture) return { element: picture, label: controlName(picture), shape: "picture" };
  const label = !point || standsForText(target, point) ? controlName(target) : "";
  return { element: target, label, shape: label ? undefined : "space" };
}

/** A tab's cross is no control of its own. @param {Element} target @param {Element} control */
function pressedName(target, control) {
  const name = controlName(control);
  const cross = unshadowed(control).matches("[role=tab], li") && around(target, "[class*=close i]");
  const closes = cross && cross !== control && control.contains(cross) && !wordsIn(cross);
  return closes ? shorten(`Close ${name}`, LABEL_LENGTH) : name;
}

/** A script may make anything a control, and usually shows so by the pointer's shape. @param {Element} target */
function controlAt(target) {
  const elements = drawnLineage(target);
  const marked = elements.find((element) => unshadowed(element).matches(CONTROL_SELECTOR) || isMenuToggle(element));
  if (marked && !isBackdrop(marked)) return marked instanceof HTMLLabelElement ? (marked.control ?? marked) : marked;
  const label = elements.find((element) => element instanceof HTMLLabelElement);
  if (label?.control && isMenuToggle(label.control)) return label.control;
  const end = elements.findIndex((element) => !showsPointer(element) || isBackdrop(element));
  const pointing = elements.slice(0, Math.max(end, 0));
  // The shape is inherited, so an item of a list that drops down is told from the whole by its fellows.
  return pointing.find((element) => isListItem(element)) ?? pointing.at(-1);
}

/** A handler on most of the page hears clicks for all that is in it. @param {Element} element */
function isBackdrop(element) {
  const safe = unshadowed(element);
  const { width, height } = safe.getBoundingClientRect();
  return !safe.matches("a, button, [role=button]") && width * height > (innerWidth * innerHeight) / 2;
}

/** @param {Element} element */
const isListItem = (element) => unshadowed(element).matches("li, td, th, .item, [role=gridcell], [role=columnheader]");

/** A hidden box that opens a menu or a tab by CSS alone is a button to the visitor. @param {Element} element */
function isMenuToggle(element) {
  if (!(element instanceof HTMLInputElement) || !element.matches(OPTION_SELECTOR)) return false;
  const parts = [element, ...(element.labels ?? [])];
  const saysButton = parts.some((each) => each.matches("[role=button], [aria-haspopup]"));
  if (saysButton && element.type === "checkbox" && !element.form) return true;
  if (element.hasAttribute("value") || element.closest("label") || isLegibleField(element)) return false;
  const saysToggle = !element.form && TOGGLE_NAME.test(nameWords(`${element.className} ${element.id} ${element.name}`));
  return saysToggle || element.closest("nav, header") !== null;
}

/** Many styles let the pointer pass through a disabled control.
 * @param {Element} target @param {{x: number, y: number}} point */
function disabledAt(target, point) {
  return allIn(target, `:is(${CONTROL_SELECTOR}):is(${DISABLED_SELECTOR})`).find(
    (control) => control.checkVisibility(SEEN) && holdsPoint(control.getBoundingClientRect(), point),
  );
}

/** @param {Element} element @param {{x: number, y: number}} point */
function standsForText(element, point) {
  const safe = unshadowed(element);
  const texts = [...safe.childNodes].filter((node) => node instanceof Text).filter(({ data }) => data.trim());
  if (texts.some((text) => rectanglesOf(text).some((box) => holdsPoint(box, point)))) return true;
  const holdsOthers = safe.matches(PROSE_SELECTOR) || safe.querySelector(`${PROSE_SELECTOR}, ${CONTROL_SELECTOR}`);
  return !holdsOthers && safe.getBoundingClientRect().height <= TALLEST_ROW;
}

/** @param {DOMRect} box @param {{x: number, y: number}} point */
const holdsPoint = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** Clicking a field, its label or a keypad is part of filling it in. @param {Element} element */
function isPartOfField(element) {
  if (keyboardOf(element) ?? entryAround(element) ?? choiceAt(element)) return true;
  // Such a button is a form's drop-down list, and shows what was chosen.
  if (around(element, "[aria-haspopup=listbox]") && markedForm(element) && !around(element, "[role=combobox]")) {
    return true;
  }
  const link = around(element, LEAVING_LINK_SELECTOR);
  const field = labelledAt(element) ?? around(element, "input, select, option");
  if (field) return !field.matches(`button:not([role]), ${BUTTON_INPUT_SELECTOR}`) && !isMenuToggle(field);
  return !link && (isBesideField(element) || Boolean(around(element, "[role=listbox], [role=radiogroup]")));
}

/** The frame that a component draws around its field. @param {Element} element */
function isBesideField(element) {
  const root = unshadowed(element).getRootNode();
  const fields = root instanceof ShadowRoot ? root.querySelectorAll("input, textarea") : [];
  return fields.length > 0 && getComputedStyle(element).cursor !== "auto" && !around(element, CONTROL_SELECTOR);
}

/** Enter in a field makes the browser click the form's button. @param {MouseEvent} event */
function isImplicitSubmit(event) {
  const focused = innermost(document.activeElement, (root) => root.activeElement);
  const isField = focused instanceof HTMLInputElement && !focused.matches(BUTTON_INPUT_SELECTOR);
  return event.detail === 0 && isField && Reflect.get(realTarget(event), "form") === focused.form && !!focused.form;
}
