// Decides which of an element's attributes and text may leave the page.

/** Widgets whose markup does not say that they are fields. */
const CODE_EDITOR_SELECTOR = ".monaco-editor, .CodeMirror, .ace_editor";
const CHOSEN_VALUE_SELECTOR =
  ".ts-control, .selectize-input, .ss-main, .vs__selected-options, .multiselect__tags, .ant-select-selector, " +
  ".ng-value, .MuiAutocomplete-tag, .filter-option, [class$=-singleValue], [class$=-multiValue], " +
  "[class$=-a11yText]";
const DATE_PICKER_SELECTOR =
  ".flatpickr-calendar, .ui-datepicker, .datepicker-dropdown, .react-datepicker, .air-datepicker, .pika-single, " +
  ".rdp-root, .MuiDateCalendar-root";
/** Elements whose content is what the visitor typed or chose. */
const ENTRY_SELECTOR =
  "textarea, output, selectedcontent, [contenteditable]:not([contenteditable=false i]), [role=textbox], " +
  "[role=searchbox], [role=combobox], [role=spinbutton], [role=slider], " +
  `${CODE_EDITOR_SELECTOR}, ${CHOSEN_VALUE_SELECTOR}, ${DATE_PICKER_SELECTOR}`;
/** Elements that are picked, so that their state is the visitor's but their text is the page's. */
const CHOICE_SELECTOR = `input, select, option, [role=listbox], [role=radiogroup], ${PICKED_SELECTOR}`;
const FIELD_SELECTOR = `${ENTRY_SELECTOR}, ${CHOICE_SELECTOR}`;
const BUTTON_INPUT_SELECTOR = "input:is([type=submit i], [type=button i], [type=reset i], [type=image i])";

const FIELD_TAGS = new Set(["input", "select", "option", "textarea", "output", "selectedcontent"]);
const CODE_TAGS = new Set(["script", "style", "noscript", "iframe", "noembed", "noframes"]);
const FIELD_DESCRIPTIONS = new Set(
  (
    "id class name type role for form placeholder aria-label aria-labelledby aria-describedby autocomplete " +
    "contenteditable required disabled readonly multiple min max step minlength maxlength rows cols size label " +
    "slot part itemprop data-testid"
  ).split(" "),
);
/** The option that has the pointer or the focus is the one that is being picked. */
const CHOICE_STATE = new RegExp(
  "^(checked|selected|tabindex|aria-(checked|selected|pressed|activedescendant)|" +
    "data-(\\w+-)?(state|checked|unchecked|selected|highlighted|focus(ed|-visible)?|hover(ed)?|active|pressed))$",
);
const CHOICE_CLASS = /\s?\S*(selected|checked|chosen|active|highlight|focus)\S*/gi;
const STATE_WORD = /selected|checked|chosen|active/i;
const ADDRESS_ATTRIBUTE = /(^|[-:])(href|src|url|uri|link|action)$|^(formaction|poster|cite|ping|data|itemid)$/;
const PUBLIC_META = new RegExp(
  "^((og|twitter|article|product|book|music|video|profile|dc|dcterms|citation|geo)[:._]|" +
    "(description|keywords|news_keywords|author|title|date|viewport|robots|generator|application-name)$)",
  "i",
);

/**
 * What a snapshot keeps of an attribute, or null to leave it out.
 * @typedef {(value: string, element: Element) => string | null} AttributeRule
 */

/** @type {AttributeRule} */
const keepValue = (value) => value;
/** @type {AttributeRule} */
const blankValue = () => "";

/** A quick test that spares most elements FIELD_SELECTOR. @param {string} tag @param {string[]} attributes */
function mayBeField(tag, attributes) {
  if (FIELD_TAGS.has(tag) || attributes.includes("role") || attributes.includes("contenteditable")) return true;
  return (tag === "div" || tag === "pre") && attributes.includes("class");
}

/** @param {string} name @returns {AttributeRule} */
function attributeRule(name) {
  if (name === "d") return keepValue;
  if (name === "class") return scrubClass;
  if (CHOICE_STATE.test(name)) return (value, element) => (isOptionPart(element) ? null : scrubAnyValue(value));
  if (name === "id") return (value) => withoutEmail(value);
  if (/^on[a-z]{3,}$|^srcdoc$/.test(name)) return blankValue;
  if (namesSecret(name)) return (value) => (isSecretValue(name, value, "own") ? "" : scrubAttributeText(value));
  if (ADDRESS_ATTRIBUTE.test(name)) return (value) => scrubAddress(value);
  if (name.endsWith("srcset")) return (value) => value.replace(/\S+/g, (address) => scrubAddress(address));
  if (name === "content") return scrubContent;
  // A custom element's value may be a field's.
  if (name === "value") return (value, element) => (element.matches("data, li, meter, progress") ? value : "");
  if (name === "style") return (value) => scrubAttributeText(value.replace(/\bdata:[^)]*/g, "data:"));
  if (/^(title|alt|aria-label|placeholder)$/.test(name)) return scrubAttributeText;
  return scrubAnyValue;
}

/** It may be an address, JSON or prose. @param {string} value */
function scrubAnyValue(value) {
  return value.length < 6 ? value : value[0] === "/" ? scrubAddress(value) : withoutEmail(scrubData(value, "own"));
}

/** @type {AttributeRule} */
function scrubClass(value, element) {
  return STATE_WORD.test(value) && isOptionPart(element) ? withoutState(value) : value;
}

/** Any class of a list's item may say that it is picked, unless those beside it have it too.
 * @param {string} classes @param {Element} item */
function sharedClasses(classes, item) {
  const fellows = fellowsOf(item);
  return classes.split(/\s+/).filter((name) => fellows.every(({ classList }) => classList.contains(name))).join(" ");
}

/** An empty `class` would still mark the one that was picked. @param {string} classes */
const withoutState = (classes) => classes.replace(CHOICE_CLASS, "").trim() || null;

/** @param {string} value */
function scrubAttributeText(value) {
  return withoutEmail(scrubText(value));
}

/** A field keeps only what describes it, since any other attribute may mirror its value.
 * @param {string} name @param {string} value @param {Element} field */
function fieldAttribute(name, value, field) {
  if (name === "class" && field.matches(LISTED_SELECTOR)) return withoutState(sharedClasses(value, field));
  if (name === "class" && field.matches(CHOICE_SELECTOR)) return withoutState(value);
  if (FIELD_DESCRIPTIONS.has(name) || field.matches(BUTTON_INPUT_SELECTOR)) return scrubAttributeText(value);
  return CHOICE_STATE.test(name) ? null : "";
}

/** @type {AttributeRule} */
function scrubContent(value, element) {
  const property = element.getAttribute("itemprop") ?? element.getAttribute("property");
  const name = property ?? element.getAttribute("name") ?? "";
  const isPublic = property !== null || element.localName !== "meta" || PUBLIC_META.test(name);
  if (!isPublic || (namesSecret(name) && isSecretValue(name, value, "published"))) return "";
  return /^\/\S*$/.test(value) ? scrubAddress(value) : scrubAttributeText(value);
}

/** Of scripts and styles, only structured data is kept. @param {Element} element */
function codeText(element) {
  if (!element.matches("script[type*='ld+json' i]")) return "";
  const texts = [...element.childNodes].flatMap((node) => (node instanceof Text ? node : []));
  const written = texts.map((node) => (echoes.any ? masked(covered(node.data, echoes.spansIn(node))) : node.data));
  return scrubData(written.join(""), "published");
}
