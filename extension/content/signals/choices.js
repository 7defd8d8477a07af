// Tells what is entered or chosen, and names a choice in a way that does not give the answer.

const GROUP_SELECTOR = "fieldset, [role=radiogroup], [role=group], [role=listbox], [role=menu], select";
/** @type {Protocol.UNNAMED_CHOICE} */
const UNNAMED_CHOICE = "a choice";
/** This many checkboxes in a row, within so many levels, answer one question though no markup says so. */
const LOOSE_GROUP = { fewest: 3, depth: 6 };
const TALLEST_TRACK = 44;

/** Whether its content is what the visitor typed or chose. @param {Element} element */
const isEntry = (element) => unshadowed(element).matches(ENTRY_SELECTOR) && !isLinkMenu(element);

/** @param {Node} node */
const entryAround = (node) => drawnLineage(node).find(isEntry);

/** A combobox of links is a menu, unless it shows one of them as its value. @param {Element} element */
function isLinkMenu(element) {
  const safe = unshadowed(element);
  if (!safe.matches("[role=combobox]:not(:read-write)")) return false;
  const options = allIn(element, "[role=option], [role=listbox] a[href]");
  const links = options.filter((option) => option.matches("a[href]"));
  if (links.length <= options.length / 2) return false;
  const plain = (/** @type {Element} */ part) => shorten(unshadowed(part).textContent ?? "", LABEL_LENGTH);
  const face = [...safe.childNodes].filter((part) => !part.contains(links[0]));
  const shown = shorten(face.map(({ textContent }) => textContent).join(" "), LABEL_LENGTH);
  return !options.map(plain).some((option) => option && (shown.includes(option) || option.startsWith(shown)));
}

/** @param {Element} field */
const captionOfLinkMenu = (field) => (isLinkMenu(field) ? faceText(field) : "");

/** The choice that a press makes. Some lists give their items no role. @param {Element} target */
function choiceAt(target) {
  const isItem = getComputedStyle(target).cursor === "pointer";
  const picked = around(target, PICKED_SELECTOR) ?? lineage(target).find(isAnswerButton);
  const choice = picked ?? (isItem ? (around(target, "[role=listbox]") ?? radioOfCard(target)) : undefined);
  return choice && !isMenuToggle(choice) ? choice : sliderAt(target);
}

/** A script may check the radio button that a card holds, with no label to tie them. @param {Element} target */
function radioOfCard(target) {
  if (around(target, "a[href], button, label")) return undefined;
  const card = lineage(target).findLast((outer) => getComputedStyle(outer).cursor === "pointer");
  const radios = card ? allIn(card, "input[type=radio i]") : [];
  return radios.length === 1 ? radios[0] : undefined;
}

/** A script draws a slider's track around its thumb, and moves that with no `input`. @param {Element} target */
function sliderAt(target) {
  if (around(target, `${CONTROL_SELECTOR}, input`)) return undefined;
  const isTrack = (/** @type {Element} */ part) => unshadowed(part).getBoundingClientRect().height <= TALLEST_TRACK;
  const tracks = lineage(target).slice(0, 2).filter(isTrack);
  return tracks.flatMap((track) => allIn(track, "input[type=range i], [role=slider]"))[0];
}

/** A choice that is also a link is a click if it is followed, which shows only later. @param {Element} target */
function linkedChoiceAt(target) {
  return around(target, LEAVING_LINK_SELECTOR) && !entryAround(target) ? choiceAt(target) : undefined;
}

/** What was asked, and its element. Neither tells what was answered. @param {Element} choice */
function questionOf(choice) {
  const ownName = isLoneCheckbox(choice) && (fieldName(choice) || shownText(choice));
  if (ownName) return { element: choice, name: ownName };
  const isGroup = (/** @type {Element} */ outer) => unshadowed(outer).matches(`${GROUP_SELECTOR}, [role=combobox]`);
  const groups = drawnLineage(choice).filter(isGroup);
  const group = groups[0] ?? around(choice, "form, section, main, body") ?? document.documentElement;
  const opener = groups.map(openerOf).find(Boolean);
  const openerName = () => (opener ? fieldName(opener) || controlName(opener) : "");
  const asked = isAnswerButton(choice) ? questionAbove(choice) : undefined;
  const given = firstText(groups, groupName) || (asked && labelText(asked)) || openerName();
  const name = given || (sharesName(choice) ? nameInWords(choice) : "");
  const isSafe = name && !quotesAnOption(name, groups.at(-1) ?? group);
  return { element: opener ?? group, name: isSafe ? name : UNNAMED_CHOICE };
}

/** A list that drops down is often at the end of the page, far from its field and its form. @param {Element} list */
function openerOf(list) {
  if (!list.matches("[role=listbox], [role=menu]")) return undefined;
  const [root, id] = [/** @type {Document} */ (list.getRootNode()), CSS.escape(list.id)];
  const tied = id ? root.querySelector(`[aria-controls~="${id}"], [aria-owns~="${id}"]`) : null;
  const untied = "[aria-expanded=true]:is([role=combobox], [aria-haspopup=listbox]):not([aria-controls], [aria-owns])";
  return tied ?? root.querySelector(untied) ?? undefined;
}

/** A list may be labelled by its button, which shows what was last chosen.
 * @param {string} name @param {Element} list */
function quotesAnOption(name, list) {
  const options = allIn(list, LISTED_SELECTOR);
  return options.some(({ textContent }) => ` ${name} `.includes(` ${shorten(textContent ?? "", LABEL_LENGTH)} `));
}

/** @param {Element} group */
function groupName(group) {
  const legend = group.querySelector(":scope > legend");
  return legend ? labelText(legend) : fieldName(group);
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
