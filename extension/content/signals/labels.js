// Names elements as a reader would, without any text that the visitor entered.

const HEADING_SELECTOR = "h1, h2, h3, h4, h5, h6, [role=heading]";
const HEADING_SEARCH_STEPS = 300;
const TOOLTIP_ATTRIBUTES = [
  "title",
  "data-tooltip-content",
  "data-tooltip",
  "data-tippy-content",
  "data-bs-original-title",
  "data-bs-title",
  "data-original-title",
];
/** Arrows and the like before or after a control's words. */
const ORNAMENTS = /^[←-⇿■-◿✀-➿‹«]\s*(?=[\p{L}\p{N}][^›»]*$)|(?<=^[^‹«]*[\p{L}\p{N}])\s*[←-⇿■-◿✀-➿›»]$/gu;
/** How far above a field a label that is not tied to it may stand. */
const LOOSE_LABEL_DEPTH = 3;

/** @param {Element | null | undefined} element @param {string} name */
function attributeText(element, name) {
  const text = (element && unshadowed(element).getAttribute(name)) ?? "";
  return element && text ? shorten(scrubAttributeText(echoes.attribute(element, name, text)), LABEL_LENGTH) : "";
}

/** @template T @param {Iterable<T>} sources @param {(source: T) => string} read */
function firstText(sources, read) {
  for (const source of sources) {
    const text = read(source);
    if (text) return text;
  }
  return "";
}

/** A label may be there for screen readers alone. @param {Element} label */
const labelText = (label) => shownText(label) || shownText(label, { isSpoken: true });

/** @param {Element} element */
function ariaName(element) {
  const safe = unshadowed(element);
  const root = /** @type {Document} */ (safe.getRootNode());
  const ids = safe.getAttribute("aria-labelledby")?.split(" ") ?? [];
  const labels = ids.flatMap((id) => root.getElementById?.(id) ?? []);
  return shorten(labels.map(labelText).join(" "), LABEL_LENGTH) || attributeText(element, "aria-label");
}

/** Authors also tie a label to a group, which the browser does not honour. @param {Element} element */
function nativeLabel(element) {
  const { id, labels } = /** @type {HTMLInputElement} */ (unshadowed(element));
  const root = /** @type {Document} */ (unshadowed(element).getRootNode());
  return firstText(labels ?? (id ? root.querySelectorAll(`label[for="${CSS.escape(id)}"]`) : []), labelText);
}

/** @param {Element} element */
const tooltipOf = (element) => firstText(TOOLTIP_ATTRIBUTES, (name) => attributeText(element, name));

/** The component that draws the element, whose attributes are the author's. @param {Element} element */
function hostOf(element) {
  const root = unshadowed(element).getRootNode();
  return root instanceof ShadowRoot ? root.host : undefined;
}

/** @param {Element} element */
function nameOfHost(element) {
  const host = hostOf(element);
  return host ? attributeText(host, "label") || ariaName(host) || tooltipOf(host) : "";
}

/** Its accessible name or, failing that, what its icon is called. @param {Element} element */
function controlName(element) {
  if (entryAround(element)) return "";
  const menu = around(element, "[role=combobox]");
  if (menu && !around(element, "[role=listbox], [role=option]")) return fieldName(menu);
  const safe = unshadowed(element);
  const given = ariaName(element) || nativeLabel(element);
  if (given) return given;
  if (safe.matches(BUTTON_INPUT_SELECTOR)) {
    return attributeText(element, "value") || attributeText(element, "alt") || tooltipOf(element) || "Submit";
  }
  // A link around a whole card goes by the card's heading, and a menu not by the items that it holds.
  const heading = safe.querySelector(HEADING_SELECTOR);
  const text = (heading && shownText(heading)) || faceText(element);
  if (/\p{L}/u.test(text) && !CROSS.test(text)) return text.replace(ORNAMENTS, "");
  const parts = [...drawnNodes(element, (part) => !isEntry(part) && !isPopUpIn(element, part) && isShown(part, true))];
  const elements = parts.filter((part) => part instanceof Element);
  const spoken = faceText(element, { isSpoken: true });
  const described = (spoken !== text && isWorded(spoken) && spoken) || firstText(elements, descriptionOf);
  // A number beside an icon is only a count.
  const icon = iconName(elements, text);
  const count = /\p{N}/u.test(text) ? text : "";
  return described.replace(ORNAMENTS, "") || nameOfHost(element) || `${icon} ${count}`.trim() || text;
}

/** What a control shows, less the list that it opens. @param {Element} control */
function faceText(control, { isSpoken = false } = {}) {
  return shownText(control, { isSpoken, skips: (part) => isPopUpIn(control, part) || isShortcut(control, part) });
}

/** As in "Search ⌘K". @param {Element} control @param {Element} part */
const isShortcut = (control, part) => part.localName === "kbd" && wordsIn(part) !== wordsIn(control);

/** @param {Element} control @param {Element} part */
function isPopUpIn(control, part) {
  if (part === control) return false;
  const safe = unshadowed(part);
  return safe.matches(GROUP_SELECTOR) || (floats(part) && safe.matches(`:has(${CONTROL_SELECTOR}, [role=option])`));
}

/** @param {Element} part of a control that shows no words */
function descriptionOf(part) {
  const title = part instanceof SVGTitleElement && part.firstChild instanceof Text ? scrubNode(part.firstChild) : "";
  return ariaName(part) || attributeText(part, "alt") || tooltipOf(part) || shorten(title, LABEL_LENGTH);
}

/** @param {Element} field */
function fieldName(field) {
  const isSearch = field.matches("input") && kindOf(field) === "search";
  const name = givenName(field) || (isSearch ? "Search" : captionOf([frameOf(field) ?? field])) || nameInWords(field);
  return name || (field.matches("input[type=file i]") ? "File" : "");
}

/** The name that the markup gives a field or a group. @param {Element} field */
function givenName(field) {
  const name =
    nativeLabel(field) ||
    ariaName(field) ||
    nameOfHost(field) ||
    captionOfLinkMenu(field) ||
    looseLabel(field) ||
    attributeText(field, "placeholder") ||
    (field.matches("input, [role=switch]") ? tooltipOf(field) : "");
  return name.replace(/\s*[:*]+$/, "");
}

/** A label that stands just before a field, though the markup does not tie them. @param {Element} field */
function looseLabel(field) {
  for (const outer of lineage(field).slice(0, LOOSE_LABEL_DEPTH)) {
    const before = unshadowed(outer).previousElementSibling;
    if (before instanceof HTMLLabelElement) return before.control ? "" : shownText(before);
    if (before && unshadowed(before).matches(`label, ${TEXT_FIELD_SELECTOR}`)) break;
  }
  return "";
}

/** Unless it is only a letter or a serial number. @param {Element} field */
function nameInWords(field) {
  const words = nameWords(attributeText(field, "name"));
  return /\p{L}{3}/u.test(words) ? words : "";
}

/** A heading in a preview names nothing. @param {Element} heading */
function headingText(heading) {
  const text = shownText(heading);
  return text === MASK ? "" : text;
}

/** The heading that the element begins with, or else the last before it.
 * @param {Element} element @param {string} [question] a heading that asks it does not say where it is */
function nearestHeading(element, question) {
  const first = unshadowed(element).firstElementChild;
  if (first && unshadowed(first).matches(HEADING_SELECTOR)) return headingText(first);
  let steps = 0;
  for (const outer of lineage(element)) {
    /** @type {Element | null} */
    let node = outer;
    for (; node && steps++ < HEADING_SEARCH_STEPS; node = unshadowed(node).previousElementSibling) {
      const safe = unshadowed(node);
      const mayHoldOne = node !== outer && safe.matches("header, hgroup, [class*=header i], [class*=title i]");
      const heading = safe.matches(HEADING_SELECTOR) ? node : mayHoldOne && safe.querySelector(HEADING_SELECTOR);
      if (heading && isSeenTitle(heading) && headingText(heading) !== question) return headingText(heading);
    }
  }
  return "";
}
