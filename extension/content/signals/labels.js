// Names elements as a reader would, without any text that the visitor entered.

const HEADING_SELECTOR = "h1, h2, h3, h4, h5, h6, [role=heading]";
const GROUP_SELECTOR = "fieldset, [role=radiogroup], [role=group], [role=listbox], [role=menu], select";
const LABEL_LENGTH = 100;
const HEADING_SEARCH_STEPS = 300;

/** @param {Node} root */
function shownText(root, length = LABEL_LENGTH) {
  let text = "";
  const pending = around(root, ENTRY_SELECTOR) || document.designMode === "on" ? [] : [root];
  for (let node, steps = 0; (node = pending.pop()) && text.length < 4 * length && steps < 500; steps++) {
    if (node instanceof Text) text += scrubNode(node).replace(/\s+/g, " ");
    if (!(node instanceof Element)) continue;
    const safe = unshadowed(node);
    const { display } = getComputedStyle(node);
    if (safe.matches(`${ENTRY_SELECTOR}, select`) || CODE_TAGS.has(safe.localName) || display === "none") continue;
    if (!/^inline$|contents/.test(display) || safe.localName === "br") {
      text += " ";
      pending.push(new Text(" "));
    }
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length ? slotted : (shadowRootOf(node) ?? safe).childNodes;
    for (let index = Math.min(children.length, 100) - 1; index >= 0; index--) pending.push(children[index]);
  }
  return shorten(scrubText(text), length);
}

/** @param {Element | null | undefined} element @param {string} name */
function attributeText(element, name) {
  const text = (element && unshadowed(element).getAttribute(name)) ?? "";
  return element && text ? shorten(scrubAttributeText(echoes.attribute(element, name, text)), LABEL_LENGTH) : "";
}

/** @param {Element} element */
function ariaName(element) {
  const root = /** @type {Document} */ (unshadowed(element).getRootNode());
  const labels = attributeText(element, "aria-labelledby")
    .split(" ")
    .flatMap((id) => root.getElementById?.(id) ?? []);
  return (
    shorten(labels.map((label) => shownText(label)).join(" "), LABEL_LENGTH) || attributeText(element, "aria-label")
  );
}

/** What is clicked. A link around a whole card goes by the card's heading. @param {Element} element */
function controlName(element) {
  const safe = unshadowed(element);
  if (safe.matches(BUTTON_INPUT_SELECTOR)) {
    return ariaName(element) || attributeText(element, "value") || attributeText(element, "alt") || "Submit";
  }
  const text = shownText(safe.querySelector(HEADING_SELECTOR) ?? element);
  const picture = safe.matches("img") ? element : safe.querySelector("img[alt], svg[aria-label]");
  const described = attributeText(picture, "alt") || attributeText(picture, "aria-label");
  return /[\p{L}\p{N}]/u.test(text) ? text : ariaName(element) || attributeText(element, "title") || described || text;
}

/** @param {Element} field */
function fieldName(field) {
  const [label] = /** @type {HTMLInputElement} */ (field).labels ?? [];
  const host = /** @type {ShadowRoot} */ (field.getRootNode()).host;
  const name = (label && shownText(label)) || ariaName(field) || attributeText(host, "label");
  return (name || attributeText(field, "placeholder") || nameInWords(field)).replace(/\s*[:*]+$/, "");
}

/** The group of which this is one choice, and its name. Neither tells which was chosen. @param {Element} choice */
function groupOf(choice) {
  const group = around(choice, GROUP_SELECTOR);
  const legend = group?.querySelector("legend");
  const name = (legend && shownText(legend)) || (group && fieldName(group));
  const element = group ?? around(choice, "form, section, main, body") ?? document.documentElement;
  const isShared = choice.matches("[type=radio i]") || /\]$/.test(attributeText(choice, "name"));
  return { element, name: name || (isShared ? nameInWords(choice) : "") || "a choice" };
}

/** @param {Element | undefined} form */
function formName(form) {
  const title = form && unshadowed(form).querySelector(`${HEADING_SELECTOR}, :scope > fieldset:only-of-type > legend`);
  return form ? ariaName(form) || (title ? headingText(title) : "") : "";
}

/** @param {Element} field */
function nameInWords(field) {
  return nameWords(attributeText(field, "name"));
}

/** A heading in a preview names nothing. @param {Element} heading */
function headingText(heading) {
  const text = shownText(heading);
  return text === MASK ? "" : text;
}

/** The heading that last comes before the element. @param {Element} element */
function nearestHeading(element) {
  let steps = 0;
  for (const outer of lineage(element)) {
    /** @type {Element | null} */
    let node = outer;
    for (; node && steps++ < HEADING_SEARCH_STEPS; node = unshadowed(node).previousElementSibling) {
      const safe = unshadowed(node);
      const mayHoldOne = node !== outer && safe.matches("header, hgroup");
      const heading = safe.matches(HEADING_SELECTOR) ? node : mayHoldOne && safe.querySelector(HEADING_SELECTOR);
      if (heading) return headingText(heading);
    }
  }
  return "";
}
