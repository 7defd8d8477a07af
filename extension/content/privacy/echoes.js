// Pages copy what is typed into other places: a wrapper's attribute, a hidden twin that sizes the field, a preview.
const SHORTEST_ECHO = 4;
const MOST_ECHOED_FIELDS = 50;

/** What each field last held. A search box is left out, since its words are also the page's own.
 * @type {Map<Element, string>} */
const typedValues = new Map();

/** @param {Element} field */
const typedIn = (field) => `${Reflect.get(field, "value") ?? field.textContent}`.trim();

/** @param {Element} field */
function noteTyped(field) {
  const value = typedIn(field);
  if (value.length >= SHORTEST_ECHO) typedValues.set(field, value);
  for (const oldest of typedValues.keys()) if (typedValues.size > MOST_ECHOED_FIELDS) typedValues.delete(oldest);
}

/** Once its field is emptied, as when a comment is posted, a text is the page's. @param {string} text */
function isEchoedText(text) {
  for (const [field, value] of typedValues) if (text.trim() === value && typedIn(field) === value) return true;
  return false;
}

/** A copy may lag a few keys behind. @param {string} name @param {string} text */
function isEchoedAttribute(name, text) {
  if (text.length < SHORTEST_ECHO || /^(class|id|href|src|type|role|name|for)$/.test(name)) return false;
  for (const value of typedValues.values()) if (text.includes(value) || value.startsWith(text)) return true;
  return false;
}
