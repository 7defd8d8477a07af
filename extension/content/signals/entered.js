// Keeps what is entered in a form out of the addresses that follow. Later pages know it by a digest alone.

const SEARCH_BOX_SELECTOR =
  "input[type=search i], [role=searchbox], :is(search, [role=search]) input:is(:not([type]), [type=text i])";
const SHORTEST_RECOGNISED = 3;
const MOST_FIELDS = 100;

/** @type {Set<string>} */
const enteredDigests = new Set();
/** What was typed in the tab's last pages. @type {Set<string>} */
const enteredValues = new Set();
/** An application may put these in its address under any name. @type {Set<HTMLInputElement>} */
const editedFields = new Set();

/** @param {string} host @param {string} name @param {string} value */
const enteredDigest = (host, name, value) => digest(`${host.replace(/^www\./, "")} ${name}=${value}`);

/** @param {string} name @param {string} value */
addressRules.wasEntered = (name, value) => {
  if (!value) return false;
  if (value.length >= SHORTEST_RECOGNISED && enteredValues.has(value) && !ID_PARAMETER.test(name)) return true;
  if (enteredDigests.size && enteredDigests.has(enteredDigest(location.hostname, name, value))) return true;
  for (const field of editedFields) {
    const isSame = field.value === value && (field.name === name || value.length >= SHORTEST_RECOGNISED);
    if (isSame && !isSearch(field, name))
      return Boolean(enteredDigests.add(enteredDigest(location.hostname, name, value)));
  }
  return false;
};

/** @param {string[]} digests */
function rememberEntered(digests) {
  for (const each of digests) enteredDigests.add(each);
}

/** @param {Element} field */
function noteEntered(field) {
  if ("value" in field) editedFields.add(/** @type {HTMLInputElement} */ (field));
  for (const oldest of editedFields) if (editedFields.size > MOST_FIELDS) editedFields.delete(oldest);
}

/** This listens on sites that are off too, since their forms can lead to one that is on.
 * @param {Lifetime} lifetime @param {EventTarget} [root] */
function watchAddressForms(lifetime, root = window) {
  lifetime.listen(root, "formdata", (/** @type {FormDataEvent} */ { target, formData }) => {
    const form = unshadowed(/** @type {HTMLFormElement} */ (target));
    const host = URL.parse(form.action)?.hostname;
    if (!host || (form.method !== "get" && !form.querySelector("[formmethod=get i]"))) return;
    const digests = [...formData].flatMap(([name, value]) =>
      value && !isSearch(form.elements.namedItem(name), name) ? enteredDigest(host, name, `${value}`) : [],
    );
    rememberEntered(digests);
    if (digests.length) insist({ type: "entered", digests });
  });
}

/** @param {unknown} field @param {string} name */
function isSearch(field, name) {
  return addressRules.searchWords && field instanceof HTMLElement && isSearchBox(field, name);
}

/** @param {Element} field */
function isSearchBox(field, name = "") {
  const isText = field.matches("input:not([type]), input:is([type=text i], [type=search i]), textarea");
  return field.matches(SEARCH_BOX_SELECTOR) || (isText && SEARCH_PARAMETER.test(nameWords(name)));
}
