// What the popup's parts share.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Sets an element's text, showing what stands between backticks as code.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  // A screen reader would announce it again.
  if (element.textContent === text.replaceAll("`", "")) return element;
  const pieces = text.split("`").map((piece, position) => (position % 2 ? make("code", piece) : piece));
  element.replaceChildren(...pieces);
  return element;
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
export const make = (tag, text = "", className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/** @param {PopupToBackground} message */
export const ask = (message) => chrome.runtime.sendMessage(message);
