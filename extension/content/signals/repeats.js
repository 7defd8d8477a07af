// Finds where a page repeats the option that was just picked: a chip, "You chose …", or words for a screen reader.

/** How many levels around the question, and how many of their texts, are looked through. */
const REPEAT_REACH = { depth: 3, texts: 1000 };
/** More new texts than this are results, which may well name what they were filtered by. */
const MOST_REPEATS = 8;
/** These are the page's own, whatever they name. */
const UNREPEATING_SELECTOR = "a[href], h1, h2, h3, h4, h5, h6, script, style, select";
const RECORD_SELECTOR = "tr, [role=row], article, [class*=card i], [class*=result i]";

class Repeats {
  #label;
  #others;
  #places;
  /** Each part of the page that is watched, with its texts from before the pick. */
  #before;

  /** @param {Element[]} places of the question @param {string} label the picked option's @param {string[]} others */
  constructor(places, label, others) {
    const scopeOf = (/** @type {Element} */ place) => lineage(place).slice(0, 1 + REPEAT_REACH.depth).at(-1) ?? place;
    const scopes = [...places.map(scopeOf), ...document.querySelectorAll("[aria-live], [role=status]")];
    this.#before = new Map(scopes.map((scope) => [scope, textsOfScope(scope)]));
    this.#places = places;
    this.#label = label;
    this.#others = others.filter((other) => !holdsWords(other, label) && !holdsWords(label, other));
  }

  /** The elements that have come to say it. */
  find() {
    return [...this.#before].flatMap(([scope, before]) => {
      const drawn = [...textsOfScope(scope)].filter(([node, text]) => text && before.get(node) !== text);
      // Where the options are drawn anew, leaving one out would mark it.
      if (drawn.length > MOST_REPEATS || drawn.some(([, text]) => this.#others.includes(text))) return [];
      const saying = drawn.flatMap(([node, text]) => (holdsWords(text, this.#label) && node.parentElement) || []);
      return saying.filter((element) => !this.#isPagesOwn(element));
    });
  }

  /** @param {Element} element */
  #isPagesOwn(element) {
    const record = element.closest(RECORD_SELECTOR);
    const isElsewhere = record && !this.#places.some((place) => record.contains(place));
    return isElsewhere || element.closest(UNREPEATING_SELECTOR) || wordsIn(element).length > 2 * LABEL_LENGTH;
  }
}

/** @param {Element} scope */
function textsOfScope(scope) {
  /** @type {Map<Node, string>} */
  const texts = new Map();
  const nodes = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.size < REPEAT_REACH.texts && nodes.nextNode()) {
    texts.set(nodes.currentNode, nodes.currentNode.textContent?.trim() ?? "");
  }
  return texts;
}

/** As whole words. @param {string} text @param {string} words */
function holdsWords(text, words) {
  if (!isWorded(words) || !text.replace(/\s+/g, " ").includes(words)) return false;
  const edge = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]`;
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "\\s+");
  return new RegExp(`(?<!${edge})${literal}(?!(?!st|nd|rd|th)${edge})`, "u").test(text);
}
