// Names a choice in a way that does not give the answer.

/** @type {Protocol.UNNAMED_CHOICE} */
const UNNAMED_CHOICE = "a choice";
/** This many checkboxes in a row, within so many levels, answer one question though no markup says so. */
const LOOSE_GROUP = { fewest: 3, depth: 6 };
/** How far above a question's options its caption may stand. */
const CAPTION_DEPTH = 7;
const CALENDAR_SELECTOR = `${DATE_PICKER_SELECTOR}, [role=dialog]:has(${GRID_BUTTON_SELECTOR})`;
/** In pixels, of the boxes that take a code. */
const WIDEST_BOX = 64;
const STATE_LABEL = /^((on|off|yes|no|enabled|disabled) ?)+$/i;
const USED_SELECTOR = "a[href], button, input, select, textarea, [role=button]";

/** @typedef {{element: Element, name: string}} Question */

/** The name of each list's button and each switch, from before it could show a value.
 * @type {WeakMap<Element, string>} */
const firstNames = new WeakMap();
/** Of the things that may open a list, the one that is in use. @type {{latest?: Element}} */
const openers = {};

/** What was asked, and its element. Neither tells what was answered. @param {Element} choice @returns {Question} */
function questionOf(choice) {
  const ownName = isLoneCheckbox(choice) && switchName(choice);
  if (ownName) return { element: choice, name: ownName };
  const isGroup = (/** @type {Element} */ outer) =>
    unshadowed(outer).matches(`${GROUP_SELECTOR}, [role=combobox]`) || `${outer.localName}`.endsWith("-group");
  const groups = drawnLineage(choice).filter(isGroup);
  const isDropped = around(choice, CALENDAR_SELECTOR) ?? valueListAround(choice);
  const opener = groups.map(openerOf).find(Boolean) ?? (isDropped && openers.latest);
  const options = choice.matches("[role=listbox]") ? allIn(choice, LISTED_SELECTOR) : optionsBeside(choice);
  const names = [
    () => (opener ? openerName(opener, options) : ""),
    () => firstText(groups, groupName),
    () => (choosesRow(choice) ? ROW_CHOICE : ""),
    () => (opener ? "" : captionOf(options)),
    () => (sharesName(choice) ? nameInWords(choice) : ""),
  ];
  const name = firstText(names, (read) => withoutAnswer(read(), options));
  // Options under no caption may be only some of the question's, so that their place would hint at the answer.
  const row = () => (name && options.length > 1 && name === captionOf(options) ? options[0].parentElement : undefined);
  const element = opener ?? groups[0] ?? row() ?? around(choice, "form, section, main, body");
  return { element: element ?? document.documentElement, name: name || UNNAMED_CHOICE };
}

/** Its label may change with its state, or say nothing but that. @param {Element} box */
function switchName(box) {
  const names = [givenName, shownText, () => captionOf([box.closest("label") ?? box]), nameInWords];
  const name = firstNames.get(box) ?? firstText(names, (read) => read(box).replace(STATE_LABEL, ""));
  firstNames.set(box, name);
  return name;
}

/** The same for a field that is typed in. One in an open list filters it, and a row of boxes is one field.
 * @param {Element} field @param {string} [name] for one that has none @returns {Question} */
function questionOfEntry(field, name = "") {
  const opener = openers.latest?.isConnected && opensValues(openers.latest) ? openers.latest : undefined;
  const isOpeners = opener && opener !== field && (opener.contains(field) || popUpAround(field, opener));
  const boxes = boxesBeside(field);
  const isCode = boxes.length > 0 && boxes.every(({ clientWidth }) => clientWidth <= WIDEST_BOX);
  const element = isOpeners ? opener : isCode ? boxes[0] : field;
  const isScripted = element.matches("[role=combobox]:not(input)");
  return { element, name: (isScripted ? openerName(element, []) : fieldName(element)) || name };
}

/** A list's button shows its prompt only until the first pick. @param {Element} opener @param {Element[]} options */
function openerName(opener, options) {
  const names = [nativeLabel, fieldName, (/** @type {Element} */ each) => captionOf([each]), controlName];
  const name = firstNames.get(opener) ?? firstText(names, (read) => withoutAnswer(read(opener), options));
  if (name) firstNames.set(opener, name);
  return name;
}

/** The brief text that stands just before them, or that heads their row of a table. @param {Element[]} options */
function captionOf([first]) {
  for (const outer of lineage(first ?? null).slice(0, CAPTION_DEPTH)) {
    if (unshadowed(outer).matches(`form, ${SECTION_SELECTOR}`)) break;
    const before = outer.matches("td") ? outer.parentElement?.firstElementChild : wordsBefore(outer);
    if (!before || before === outer) continue;
    const isText = !unshadowed(before).matches(`h1, tr, thead, :is(${USED_SELECTOR}), :has(${USED_SELECTOR})`);
    const labelled = before instanceof HTMLLabelElement && before.control;
    const isOthers = labelled && isLegibleField(labelled) && !outer.contains(labelled);
    const text = isText && !isOthers ? shownText(before) : "";
    return text.length < LABEL_LENGTH ? text.replace(/\s*[:*]+$/, "") : "";
  }
  return "";
}

/** Passes over a widget's empty parts, and the hidden field that it stands for. @param {Element} element */
function wordsBefore(element) {
  const isPassed = (/** @type {Element} */ part) =>
    part.matches("input, select") ? !isLegibleField(part) : !part.matches(`:has(${USED_SELECTOR})`) && !wordsIn(part);
  let before = captionBefore(element);
  while (before && isPassed(unshadowed(before))) before = captionBefore(before);
  return before;
}

/** A list that drops down is often at the end of the page, far from its field and its form. @param {Element} list */
function openerOf(list) {
  if (!list.matches("[role=listbox], [role=menu]")) return undefined;
  const [root, id] = [/** @type {Document} */ (list.getRootNode()), CSS.escape(list.id)];
  const tied = id ? root.querySelector(`[aria-controls~="${id}"], [aria-owns~="${id}"]`) : null;
  const untied = "[aria-expanded=true]:is([role=combobox], [aria-haspopup=listbox]):not([aria-controls], [aria-owns])";
  const { latest } = openers;
  return tied ?? root.querySelector(untied) ?? (latest && popUpAround(list, latest) && latest);
}

/** A caption may go on to show what was last chosen, as in "Colour: Red".
 * @param {string} name @param {Element[]} options */
function withoutAnswer(name, options) {
  const labels = options.map(({ textContent }) => shorten(textContent ?? "", LABEL_LENGTH)).filter(isWorded);
  // An option's few letters are in many a question by chance.
  const isQuoted = (/** @type {string} */ text, /** @type {string} */ label) =>
    /[?？؟]$/.test(text) ? text === label : ` ${text} `.includes(` ${label} `);
  const isSafe = (/** @type {string} */ text) => !labels.some((label) => isQuoted(text, label));
  return [name, name.split(/\s*:/)[0]].find(isSafe) ?? "";
}

/** @param {Element} group */
function groupName(group) {
  const legend = group.querySelector(":scope > legend");
  return legend ? labelText(legend) : givenName(group) || attributeText(group, "label");
}

/** @param {Element} choice */
function sharesName(choice) {
  const name = choice.getAttribute("name");
  if (!name) return false;
  const root = /** @type {Document} */ (choice.getRootNode());
  const namesakes = root.querySelectorAll(`[name="${CSS.escape(name)}"]:is(${PICKED_SELECTOR})`);
  return choice.matches("[type=radio i]") || name.endsWith("[]") || namesakes.length > 1;
}

/** Its name is a question, such as "Remember me". Among others of its kind, the name is the answer.
 * @param {Element} choice */
function isLoneCheckbox(choice) {
  if (!choice.matches(TICKED_SELECTOR) || sharesName(choice)) return false;
  if (choice.matches("[role=switch], [class*=switch i] > *")) return true;
  // A component's checkboxes are each in a shadow root, so it is the components that are counted.
  const host = hostOf(choice);
  const isWrapped = host?.shadowRoot?.querySelectorAll("input, [role]").length === 1;
  const [own, kind] = host && isWrapped ? [host, host.localName] : [choice, TICKED_SELECTOR];
  const count = (/** @type {Element} */ outer) => allIn(outer, `:is(${kind}):not([aria-hidden=true])`).length;
  const group = around(own, `${GROUP_SELECTOR}, ul, ol, table, [role=grid], [role=list], [role=tree]`);
  if (group && count(group) > 1) return false;
  const near = lineage(own).slice(1, 1 + LOOSE_GROUP.depth);
  const shared = near.find((outer) => unshadowed(outer).matches(`form, ${SECTION_SELECTOR}`)) ?? near.at(-1);
  const fields = shared ? allIn(shared, `${kind}, ${TEXT_FIELD_SELECTOR}, select`) : [];
  const isOther = (/** @type {Element} */ field) => !field.matches(kind);
  const start = fields.slice(0, fields.indexOf(own)).findLastIndex(isOther) + 1;
  const run = fields.slice(start, start + LOOSE_GROUP.fewest);
  const inARow = run.some(isOther) ? run.findIndex(isOther) : run.length;
  return inARow < 2 || (inARow < LOOSE_GROUP.fewest && !(shared && followsACaption(run[0], shared)));
}

/** Whether the last words before it label no control, and so may be a question that it answers.
 * @param {Element} checkbox @param {Element} scope */
function followsACaption(checkbox, scope) {
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  texts.currentNode = checkbox.closest("label") ?? checkbox;
  for (let text = texts.previousNode(); text; text = texts.previousNode()) {
    if (text.textContent?.trim()) return !text.parentElement?.closest("label")?.control;
  }
  return false;
}
