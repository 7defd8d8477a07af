// Writes well-formed XML, whatever names and characters a page holds.

const NAME_START = "A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff";
// An underscore that looks like an escape is escaped too, so that two names never become one.
const UNFIT_IN_NAME = new RegExp(`^[^${NAME_START}]|[^${NAME_START}\\d.-]|_(?=x[\\dA-F]{4})|^x(?=mlns$)`, "g");
const UNFIT_IN_TEXT = /[^\t\n -%'-;=?-\ud7ff\ue000-\ufffd]/g;
const UNFIT_IN_ATTRIBUTE = /[^ -&(-\ud7ff\ue000-\ufffd]|[&<]/g;
/** @type {Record<string, string>} */
const XML_ESCAPES = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  "'": "&#39;",
  "\t": "&#9;",
  "\n": "&#10;",
  "\r": "&#13;",
};

/** @param {string} name */
function xmlName(name) {
  return name.replace(
    UNFIT_IN_NAME,
    (unfit) => `_x${unfit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

/** @param {string} text */
function xmlText(text) {
  return escapeXml(text, UNFIT_IN_TEXT);
}

/** For single quotes, which JSON need not escape. @param {string} value */
function xmlAttribute(value) {
  return escapeXml(value, UNFIT_IN_ATTRIBUTE);
}

/** @param {string} text @param {RegExp} unfit */
function escapeXml(text, unfit) {
  return text.search(unfit) < 0 ? text : text.toWellFormed().replace(unfit, escapeCharacter);
}

/** @param {string} character */
function escapeCharacter(character) {
  if (character >= "\ud800" && character <= "\udfff") return character;
  return XML_ESCAPES[character] ?? (character === "\f" || character === "\v" ? " " : "\ufffd");
}
