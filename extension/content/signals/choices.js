// Tells what is entered or chosen, as far as the markup shows it.

const GROUP_SELECTOR = "fieldset, [role=radiogroup], [role=group], [role=listbox], [role=menu], select";
const TALLEST_TRACK = 44;

/** Whether its content is what the visitor typed or chose. @param {Element} element */
const isEntry = (element) =>
  picks.isHeld(element) || (unshadowed(element).matches(ENTRY_SELECTOR) && !isLinkMenu(element));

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
  const isItem = showsPointer(target);
  const picked = around(target, PICKED_SELECTOR) ?? lineage(target).find(isUnmarkedOption);
  const choice = picked ?? (isItem ? (around(target, "[role=listbox]") ?? radioOfCard(target)) : undefined);
  const isDestination = choice?.matches("nav [role=option]:not([role=listbox] *)");
  return choice && !isMenuToggle(choice) && !isDestination ? choice : sliderAt(target);
}

/** @param {Element} element */
const isUnmarkedOption = (element) => OPTION_TAG.test(element.localName) || isAnswerButton(element);

/** The field whose label is pressed. @param {Element} target */
function labelledAt(target) {
  const label = /** @type {HTMLLabelElement | undefined} */ (around(target, "label"));
  return (around(target, LEAVING_LINK_SELECTOR) ? undefined : label?.control) ?? undefined;
}

/** A script may check the radio button that a card holds, with no label to tie them. @param {Element} target */
function radioOfCard(target) {
  if (around(target, "a[href], button, label")) return undefined;
  const card = lineage(target).findLast(showsPointer);
  const radios = card ? allIn(card, "input[type=radio i]") : [];
  return radios.length === 1 ? radios[0] : undefined;
}

/** A script draws a slider's track around its thumb, and moves that with no `input`. @param {Element} target */
function sliderAt(target) {
  const own = around(target, "[role=slider]");
  if (own) return own;
  if (around(target, `${CONTROL_SELECTOR}, input`)) return undefined;
  const isTrack = (/** @type {Element} */ part) => unshadowed(part).getBoundingClientRect().height <= TALLEST_TRACK;
  const tracks = lineage(target).slice(0, 2).filter(isTrack);
  return tracks.flatMap((track) => allIn(track, THUMB_SELECTOR))[0];
}

/** A choice that is also a link is a click if it is followed, which shows only later. @param {Element} target */
function linkedChoiceAt(target) {
  return around(target, LEAVING_LINK_SELECTOR) && !entryAround(target) ? choiceAt(target) : undefined;
}
