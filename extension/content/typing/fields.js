// Tells what a field is for, and what it holds.

const TEXT_FIELD_SELECTOR =
  "textarea, input:not([type=checkbox i], [type=radio i], [type=range i], [type=color i], [type=hidden i], " +
  "[type=submit i], [type=button i], [type=reset i], [type=image i])";
const TYPED_SELECTOR = `${TEXT_FIELD_SELECTOR}, ${ENTRY_SELECTOR}`;
const SECRET_FIELD = new RegExp(
  "passw|pass ?(phrase|code)|kennwort|mot de passe|contrase|secret|token|(api|private|access) key|seed phrase|" +
    "one time|card ?(n(umber|um|o)|holder)|(credit|debit|on( the)?) card|karten ?n|expir|sort code|routing|" +
    "account n|social security|(^| )(cc|cv[cvn]2?|csc|t?otp|[2m]fa|pin|iban|exp|pan|ssn|pwd?)( |$)|" +
    "(?<!(promo(tion(al)?)?|coupon|discount|voucher|post(al)?|zip|area|country|product|item|source|qr|bar) )" +
    "(?<![a-z])code( |$)",
);
const SEARCH_FIELD = new RegExp(
  String.raw`(?<!re)search|filt(er|r)|\b(find|query|keywords?|look ?up)\b|suche|cherch|busca|cerca|pesquis|zoek|` +
    "szukaj|поиск|найти|搜|検索|검색",
  "i",
);
const FILTERS = /filt(er|r)|facet|refine|\b(min|max)(imum)?\W{1,2}price|price\W{1,2}(min|max|from|to)\b/i;
const PERSONAL_FIELD = /address|street|post ?code|postal|\bzip\b|e ?mail|phone|^tel|bday/;
/** A code or a card number may be typed into a row of boxes. */
const BOXES = { fewest: 3, longest: 4, depth: 3 };
const LONGEST_VALUE = 100_000;

/** The field that takes keys pressed on this element. A page may also take them with no field at all.
 * @param {Element} target @returns {Element | undefined} */
function typedField(target) {
  if (lineage(target).some((element) => ownElements.has(element))) return undefined;
  const field = around(target, CODE_EDITOR_SELECTOR) ?? around(target, TYPED_SELECTOR);
  const choice = around(target, "input, select");
  // What a page draws after a choice, such as a product's variant, is its own. A card's expiry is not.
  if (field || !choice) return field ?? target;
  return choice.localName === "select" && kindOf(choice) === "secret" ? choice : undefined;
}

/** @param {InputEvent} event */
const comesOfEnter = ({ inputType }) => /^insert(LineBreak|Paragraph)$/.test(inputType);

/** @param {Element} field */
function isRealField(field) {
  return document.designMode === "on" || unshadowed(field).matches(`${TYPED_SELECTOR}, select`);
}

/** @param {Element} field */
function contentOf(field) {
  if (!isRealField(field)) return "";
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map(({ name }) => name).join(" ");
  const value = Reflect.get(field, "value");
  return (typeof value === "string" ? value : (field.textContent ?? "")).slice(-LONGEST_VALUE);
}

/** The row of boxes that the field is one of, if it is. @param {Element} field */
function boxesBeside(field) {
  if (!(field instanceof HTMLInputElement) || field.value.length > BOXES.longest) return [];
  const rows = lineage(field).slice(1, 1 + BOXES.depth).map((outer) => allIn(outer, TEXT_FIELD_SELECTOR));
  const boxes = rows.find(({ length }) => length >= BOXES.fewest) ?? [];
  return boxes.every((box) => contentOf(box).length <= BOXES.longest) ? boxes : [];
}

/** @param {Element} field */
const contentOfBoxes = (field) => boxesBeside(field).map(contentOf).join("");

/** A date as a page may write it. @param {Element} field */
function spellingsOfDate(field) {
  const expiry = /^(\d\d) ?\/ ?(\d\d)$/.exec(contentOf(field));
  if (expiry) return [`${expiry[1]}/20${expiry[2]}`];
  const date = field instanceof HTMLInputElement && field.type === "date" && field.valueAsDate;
  const styles = /** @type {const} */ (["long", "medium"]);
  const spell = (/** @type {string} */ locale) =>
    date ? styles.map((dateStyle) => date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" })) : [];
  return ["en-GB", "en-US", navigator.language].flatMap(spell);
}

/** @param {Element} field @param {string} description */
function isFilter(field, description) {
  const panel = field instanceof HTMLInputElement && around(field, "form, aside, fieldset");
  if (!panel) return FILTERS.test(description);
  const title = unshadowed(panel).querySelector(`${HEADING_SELECTOR}, legend`)?.textContent;
  const names = ["id", "class", "aria-label"].map((name) => unshadowed(panel).getAttribute(name));
  return FILTERS.test([description, title, ...names].join(" "));
}

/** @param {Element} field @returns {Typed["kind"]} */
function kindOf(field) {
  if (!isRealField(field)) return "text";
  const input = /** @type {HTMLInputElement} */ (field);
  const host = /** @type {ShadowRoot} */ (field.getRootNode()).host;
  const names = ["type", "autocomplete", "name", "id", "placeholder", "aria-label", "label", "title"];
  const said = [field, host].flatMap((element) => names.map((name) => element?.getAttribute(name) ?? ""));
  const label = input.labels?.[0]?.textContent?.slice(0, LABEL_LENGTH) ?? "";
  const words = [...said, label].map(nameWords).filter(Boolean);
  const description = [...said, label, field.className].join(" ");
  const saysSearch = SEARCH_FIELD.test(description) || isSearchBox(field, input.name) || isFilter(field, description);

  if (input.type === "password" || secretSpans(contentOf(field).slice(0, LABEL_LENGTH)).length) return "secret";
  if (saysSearch && !words.some((each) => PERSONAL_FIELD.test(each) && !SEARCH_FIELD.test(each.replace(/^find/, "")))) {
    return "search";
  }
  const isOneLine = field instanceof HTMLInputElement;
  const saysSecret = words.some((each) => SECRET_FIELD.test(isOneLine ? each : each.replaceAll("code", "")));
  return saysSecret || input.maxLength === 1 ? "secret" : "text";
}
