// Takes secrets out of what a program reads, where a secret may stand beside its name.
// A page's own data may hold any credential. What it publishes as JSON-LD is mostly prose.

/** @typedef {"own" | "published"} DataKind */

const NAMED_VALUE = /(?<![\w-])([\w-]{2,50})(\\?["']?\s?[:=]\s?)(\\?"[^"]*"|'[^']*'|[^\s,;&'"{}[\]()]+)/g;

/** @param {string} text @param {DataKind} kind @returns {string} */
function scrubData(text, kind) {
  if (/^\s*[[{]/.test(text)) {
    try {
      return scrubJson(text, kind);
    } catch {
      // Not JSON, but perhaps much like it.
    }
  }
  return scrubText(text).replace(NAMED_VALUE, (whole, name, separator, written) => {
    if (!namesSecret(name)) return whole;
    const quote = /^\\?["']/.exec(written)?.[0] ?? "";
    const value = written.slice(quote.length, written.length - quote.length);
    // In prose a colon follows any word: "Session: 90 minutes", "The secret: butter".
    const isCode = /["']/.test(separator) || (kind === "own" && (quote || !/\s/.test(separator) || whole === text));
    return (isCode ? isSecretValue(name, value, kind) : isCodeWord(value)) ? name + separator + quote + quote : whole;
  });
}

/** JSON without secrets stays exactly as written. @param {string} json @param {DataKind} kind */
function scrubJson(json, kind) {
  let changed = false;
  const scrubbed = JSON.parse(json, (key, value) => {
    let kept = value;
    if (namesSecret(key) && isSecretValue(key, value, kind)) kept = "";
    else if (typeof value === "string") kept = /^\/\S*$/.test(value) ? scrubAddress(value) : scrubData(value, kind);
    changed ||= kept !== value;
    return kept;
  });
  return changed ? JSON.stringify(scrubbed) : json;
}

/** For a name that `namesSecret`. A session may be a talk, and a credential a degree.
 * @param {string} name @param {unknown} value @param {DataKind} kind */
function isSecretValue(name, value, kind) {
  if (!isEverydayName(name)) return true;
  if (typeof value !== "string") return kind === "own";
  const words = value.trim().split(/\s+/);
  if (kind === "published") return words.length < 3 && !value.includes("://") && words.some(isCodeWord);
  return words.length < 2 || /^(bearer|basic|token) /i.test(value) || words.some(isCodeWord);
}

/** Letters and digits mixed as no word, measure or date has them. @param {string} word */
function isCodeWord(word) {
  if (!/^[\w+/=.~!@#$%^*-]{6,}$/.test(word) || /^[\d./-]+(T[\d.]+Z?|[a-z-]*\.?)$/.test(word)) return false;
  return (/\d/.test(word) && /[a-z]/i.test(word)) || /[a-z]{24}/i.test(word) || looksRandom(word, 12);
}
