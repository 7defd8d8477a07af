// Takes secrets out of text, attribute values and JSON.

const MAY_HOLD_SECRET = /:\/\/|\?\S+=|eyJ|[sr]k[_-][ltpa]|gh[pousr]_|_pat_|glpat-|xox|ya29|AIza|AKIA/;
const ADDRESS_IN_TEXT = /(?:https?:\/\/|(?<![^\s"'(=])[\w./-]{0,200}\?(?=[\w%[\]-]{1,50}=))[^\s"'<>()\\]*/g;
const NAMED_VALUE = /(?<![\w-])([\w-]{2,50})(\\?["']?\s?[:=]\s?)(\\?"[^"]*"|'[^']*'|[^\s,;&'"{}[\]()]+)/g;

/** For text that a person reads. @param {string} text @param {number} [nesting] @returns {string} */
function scrubText(text, nesting = 0) {
  if (typedValues.size && isEchoedText(text)) return "";
  if (!MAY_HOLD_SECRET.test(text)) return text;
  return text.replace(ADDRESS_IN_TEXT, (address) => scrubAddress(address, nesting)).replace(MARKED_TOKENS, REDACTED);
}

/** For what a program reads, where a secret may stand beside its name. @param {string} text @returns {string} */
function scrubData(text) {
  if (/^\s*[[{]/.test(text)) {
    try {
      return scrubJson(text);
    } catch {
      // Not JSON, but perhaps much like it.
    }
  }
  return scrubText(text).replace(NAMED_VALUE, (whole, name, separator, value) => {
    const quote = /^\\?["']/.exec(value)?.[0] ?? "";
    return namesSecret(name) ? name + separator + quote + quote : whole;
  });
}

/** JSON without secrets stays exactly as written. @param {string} json */
function scrubJson(json) {
  let changed = false;
  const scrubbed = JSON.parse(json, (key, value) => {
    let kept = value;
    if (namesSecret(key)) kept = "";
    else if (typeof value === "string") kept = /^\/\S*$/.test(value) ? scrubAddress(value) : scrubData(value);
    changed ||= kept !== value;
    return kept;
  });
  return changed ? JSON.stringify(scrubbed) : json;
}
