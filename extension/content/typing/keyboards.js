// Recognises a keypad or a keyboard that the page draws, whose clicks would spell out what is entered.

const KEYBOARD = { depth: 4, mostElements: 300, fewestLetters: 20 };
const KEYPAD_ELEMENTS = 60;

/** A telephone's key has letters under its digit. @param {Element} element */
function keyOn(element) {
  if (unshadowed(element).childElementCount > 2) return undefined;
  const [, digit, sign] = /^\s*(?:(\d)\s*[A-Z]{0,4}|(\S))\s*$/u.exec(unshadowed(element).textContent ?? "") ?? [];
  return digit ?? sign;
}

/** The keypad or keyboard of which the element is a key. An index from A to Z is neither. @param {Element} element */
function keyboardOf(element) {
  if (!keyOn(element) || around(element, LEAVING_LINK_SELECTOR)) return undefined;
  return lineage(element)
    .slice(1, 1 + KEYBOARD.depth)
    .find((outer) => {
      const parts = unshadowed(outer).querySelectorAll("*");
      if (parts.length > KEYBOARD.mostElements) return false;
      const keys = [...new Set([...parts].flatMap((part) => keyOn(part)?.toLowerCase() ?? []))];
      const letters = keys.filter((key) => /\p{L}/u.test(key));
      if (letters.length >= KEYBOARD.fewestLetters) return !letters.join("").startsWith("abc");
      const isScale = [...parts].some(({ textContent }) => textContent?.trim() === "10");
      return !isScale && parts.length <= KEYPAD_ELEMENTS && keys.filter(isDigits).length === 10;
    });
}
