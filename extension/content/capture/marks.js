// Notes the styles that change what a value means. Each is asked of the browser only where it could matter.

/** A smaller background is an icon. */
const SMALLEST_PICTURE = 32;
const CENTS = /^\s*\d\d\s*$/;
const RAISED_ALIGNMENTS = new Set(["super", "top", "text-top"]);

/** @typedef {Pick<Protocol.Style, "struck" | "raised" | "picture">} Marks */

/**
 * @param {Element} element @param {Element} safe the same, unshadowed
 * @param {CSSStyleDeclaration} computed @param {boolean} isLarge whether it has room for a picture
 * @returns {Marks | undefined} nothing for the many elements that have none
 */
function marksOf(element, safe, computed, isLarge) {
  const first = safe.firstChild;
  const struck = first !== null && computed.textDecorationLine.includes("line-through");
  const raised = first instanceof Text && CENTS.test(first.data) && isRaised(safe, computed);
  const picture = isLarge ? backgroundPicture(element, safe, computed) : "";
  if (!struck && !raised && !picture) return undefined;
  return { ...(struck && { struck }), ...(raised && { raised }), ...(picture && { picture }) };
}

/** @param {Element} safe @param {CSSStyleDeclaration} computed */
function isRaised(safe, computed) {
  const parent = safe.parentElement;
  if (parent && parseFloat(computed.fontSize) < parseFloat(getComputedStyle(parent).fontSize)) return true;
  if (computed.position === "relative" && parseFloat(computed.top) < 0) return true;
  return computed.display.startsWith("inline") && RAISED_ALIGNMENTS.has(computed.verticalAlign);
}

/** A style sheet's picture. The page's own origin is left out, since a saved page is drawn at another.
 * @param {Element} element @param {Element} safe @param {CSSStyleDeclaration} computed */
function backgroundPicture(element, safe, computed) {
  const layers = computed.backgroundImage;
  const address = layers !== "none" && /url\("(https?:[^"]*)"/.exec(layers)?.[1];
  if (!address || safe.getAttribute("style")?.includes("url(")) return "";
  const origin = /^https?:\/\/[^/]*\//.exec(document.baseURI)?.[0];
  const scrubbed = scrubAddress(echoes.attribute(element, "src", address));
  if (scrubbed.length > MAX_URL_LENGTH) return "";
  return origin && scrubbed.startsWith(origin) ? scrubbed.slice(origin.length - 1) : scrubbed;
}
