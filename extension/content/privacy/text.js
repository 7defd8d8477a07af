// Takes secrets and echoes of typing out of the text that a person reads.

const MAY_HOLD_ADDRESS = /:\/\/|\?\S+=|mailto:/;
const ADDRESS_IN_TEXT =
  /(?:\b[a-z]{2,12}:\/\/|mailto:|(?<![^\s"'(=])[\w./-]{0,200}\?(?=[\w%[\]-]{1,50}=))[^\s"'<>()\\]*/g;
/** One test that clears most of a page's texts of all that follows. */
const MAY_HOLD_SECRET = /[\d:=]|\b[\w+/-]{16}/;

/** @param {string} text @param {number} [nesting] of the address that holds the text @returns {string} */
function scrubText(text, nesting = 0) {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  const spans = secretSpans(text);
  return scrubAddressesIn(spans.length ? masked(covered(text, spans)) : text, nesting);
}

/** Every text of the page leaves it through this or `coveredText`. @param {Text} node */
function scrubNode(node) {
  const text = node.data;
  if (!echoes.any && !MAY_HOLD_SECRET.test(text)) return text;
  const kept = coveredText(node);
  return scrubAddressesIn(kept === text ? text : masked(kept));
}

/** @param {Text} node */
function coveredText(node) {
  const text = node.data;
  const spans = [...(MAY_HOLD_SECRET.test(text) ? secretSpansIn(node) : []), ...echoes.spansIn(node)];
  return spans.length ? covered(text, spans) : text;
}

/** @param {string} text @param {number} [nesting] */
function scrubAddressesIn(text, nesting = 0) {
  if (!MAY_HOLD_ADDRESS.test(text)) return text;
  return text.replace(ADDRESS_IN_TEXT, (address) => scrubAddress(address, nesting));
}
