// Decides whether a likeness to what was typed is an echo of it, or a coincidence.
// The sooner after the typing it was drawn, the less likeness it takes.

/** Sizes of a Run. No coincidence is as long as a passage. */
const SIZES = { word: 3, rareWord: 5, phrase: 8, distinctive: 12, passage: 20 };
/** How many digits a card has, and how many of them a receipt shows. */
const CARD = { shortest: 12, first: 6, last: 4 };
const INTRODUCES_CODE = /(cv[vc]|csc|code|pin|exp\w*|valid \w+)\W*$/i;
const QUOTE_OPENS = /["'“„‘«「]\s*$/;
const QUOTE_CLOSES = /^\s*["'”“’»」]/;
const INTRODUCES_QUERY = new RegExp(
  String.raw`\b(?:(?:result|match|hit|search|found|filter|look|show|nothing|no\b)\w*\s+(?:\w+\s+){0,2}` +
    String.raw`(?:for|by|named|containing)\s*:?|match(?:es|ing)?|(?:search|query|filter|result|typed)\w*\s*:)\s*$`,
  "i",
);
/** In a link, such as one to all the results. */
const LEADS_TO_QUERY = /(?<!id)=$|\/(search|find|q|s)\/$/i;
/** A line that speaks of a query is no longer than this beside it. */
const QUERY_LINE = 60;

/**
 * Where a run stands. It `fills` a text that has no other words. `before` and `after` reach into neighbouring texts.
 * It `isPrompt` if it was drawn while the visitor typed or just after, and `isFamiliar` if the page had these words
 * before. A `result` is an item, link or highlight such as a search gives; `markup` is a class, a link or the like.
 * @typedef {{fills: boolean, ends: boolean, before: string, after: string, rest: number, isPrompt: boolean,
 *   isVerbatim: boolean, isFamiliar: () => boolean,
 *   place: "text" | "result" | "markup" | "title" | "address"}} Setting
 */

/** @typedef {(run: Run, setting: Setting, kind: Typed["kind"], likeness: Likeness) => boolean} Judge */

/** @type {Judge} */
function isEcho(run, setting, kind, likeness) {
  if (kind === "search") return isQueryEcho(run, setting);
  if (run.completes) return isCompletion(run, setting, kind, likeness);
  return isUnmistakable(run, setting, kind, likeness) || (setting.isPrompt && isPromptEcho(run, setting, likeness));
}

/** For what shares words with typing by chance, however promptly it is drawn. @type {Judge} */
const isSureEcho = (run, setting, kind, likeness) => isEcho(run, { ...setting, isPrompt: false }, kind, likeness);

/** Results hold the words searched for, and are the page's own. Only what quotes the query is an echo.
 * @param {Run} run @param {Setting} setting */
function isQueryEcho(run, setting) {
  const { fills, before, after, rest, place, isPrompt, isVerbatim } = setting;
  if (!run.isWhole) return false;
  if (place === "address") return before === "/" && /^(\.|$)/.test(after);
  if (place === "markup") return LEADS_TO_QUERY.test(before) && /^([/?&#]|$)/.test(after);
  // In any language, a short line apart from the results that has the very letters typed speaks of them.
  const isRemark = place === "text" && isVerbatim && !isDigits(run.key) && (fills || (isPrompt && rest <= QUERY_LINE));
  return place === "title" || isRemark || quotesQuery(run, setting);
}

/** Whether the page itself says that this was searched for. @param {Run} run @param {Setting} setting */
function quotesQuery({ isWhole }, { before, after, rest, place }) {
  if (!isWhole || place === "markup") return false;
  if (place === "title" && /search|result/i.test(before + after)) return true;
  const isQuoted = QUOTE_OPENS.test(before) && QUOTE_CLOSES.test(after);
  return rest <= QUERY_LINE && (isQuoted || INTRODUCES_QUERY.test(before));
}

/** @type {Judge} */
function isCompletion({ key }, { isPrompt }, kind, { keys }) {
  const shortest = isPrompt && kind === "text" ? SIZES.word : SIZES.distinctive;
  return keys.some((each) => each.length >= (isMixed(each) ? SIZES.rareWord : shortest) && key.includes(each));
}

/** @type {Judge} */
function isUnmistakable({ key, size, words, isWhole }, setting, kind, { keys }) {
  const { fills, before, place } = setting;
  const hasDigit = /\d/.test(key);
  if (size >= SIZES.passage || (hasDigit && size >= SIZES.phrase)) return true;
  if (kind === "secret" && isDigits(key) && keys.some((each) => isPartOfCard(key, each))) return true;
  const standsAlone = place !== "markup" && place !== "address" && (fills || /[:"“]\s*$/.test(before));
  if (!isWhole) return kind === "text" && standsAlone && words > 1 && size >= SIZES.phrase;
  const isDistinctive = size >= SIZES.distinctive || (words > 1 && size > SIZES.rareWord);
  if (isDistinctive || (hasDigit && size > CARD.last)) return true;
  if (size < SIZES.word || (isDigits(key) && isPartOfAmount(setting))) return false;
  // A short number turns up by chance in any table.
  if (isDigits(key)) return INTRODUCES_CODE.test(before) || (standsAlone && place !== "result");
  return hasDigit || standsAlone;
}

/** @param {Run} run @param {Setting} setting @param {Likeness} likeness */
function isPromptEcho({ key, size, words, isWhole }, setting, likeness) {
  const { fills, ends, isFamiliar } = setting;
  // An echo may lag a key behind.
  const isStart = likeness.keys.some((each) => each.startsWith(key) && each.length <= key.length + 1);
  const isAmount = isPartOfAmount(setting);
  if (isDigits(key)) return isAmount ? isWhole && size >= SIZES.word : isStart || size >= SIZES.word;
  if (isWhole) return fills || ends || !isFamiliar();
  if (words > 1 && size >= SIZES.phrase) return fills || !isFamiliar();
  const isTelling = fills || isStart || size >= (likeness.isBrief ? SIZES.word : SIZES.rareWord);
  const begins = likeness.begins(key) || likeness.keys.some((each) => each.startsWith(key));
  return isTelling && (begins || isMixed(key) || size >= SIZES.rareWord) && !isFamiliar();
}

/** @param {Setting} setting */
const isPartOfAmount = ({ before, after }) => /(\d[.,:]|\p{Sc})$/u.test(before) || /^[.,:]\d/.test(after);

/** @param {string} digits @param {string} card */
function isPartOfCard(digits, card) {
  const isFirst = digits.length >= CARD.first && card.startsWith(digits);
  return card.length >= CARD.shortest && (isFirst || (digits.length >= CARD.last && card.endsWith(digits)));
}

/** @param {string} key */
const isDigits = (key) => /^\d+$/.test(key);
/** @param {string} key */
const isMixed = (key) => /\d/.test(key) && !isDigits(key);
