// Finds where a page repeats the option that was just picked: a chip, "You chose …", or words for a screen reader.

/** How many levels around the question, and how many of their texts, are looked through. */
const REPEAT_REACH = { depth: 3, texts: 1000 };
/** These are the page's own, whatever they name. */
const UNREPEATING_SELECTOR = "a[href], h1, h2, h3, h4, h5, h6, script, style, select";

class Repeats {
  #scopes;
  #label;
  #others;
  #before;

  /** @param {Element[]} places of the question @param {string} label the picked option's @param {string[]} others */
  constructor(places, label, others) {
    const scopeOf = (/** @type {Element} */ place) => lineage(place).slice(0, 1 + REPEAT_REACH.depth).at(-1) ?? place;
    this.#scopes = [...places.map(scopeOf), ...document.querySelectorAll("[aria-live], [role=status]")];
    this.#label = label;
    this.#others = others.filter((other) => !holdsWords(other, label) && !holdsWords(label, other));
    this.#before = this.#texts();
  }

  /** The elements that have come to say it. */
  find() {
    const drawn = [...this.#texts()].filter(([node, text]) => this.#before.get(node) !== text);
    // Where the options are drawn anew, leaving one out would mark it.
    if (drawn.some(([, text]) => this.#others.includes(text))) return [];
    const repeats = drawn.flatMap(([node, text]) => (holdsWords(text, this.#label) && node.parentElement) || []);
    return repeats.filter((each) => !each.closest(UNREPEATING_SELECTOR) && wordsIn(each).length < 2 * LABEL_LENGTH);
  }

  #texts() {
    /** @type {Map<Node, string>} */
    const texts = new Map();
    for (const scope of this.#scopes) {
      const nodes = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
      for (let count = 0; nodes.nextNode() && count < REPEAT_REACH.texts; count++) {
        texts.set(nodes.currentNode, nodes.currentNode.textContent?.trim() ?? "");
      }
    }
    return texts;
  }
}

/** As whole words. @param {string} text @param {string} words */
function holdsWords(text, words) {
  if (!isWorded(words) || !text.replace(/\s+/g, " ").includes(words)) return false;
  const edge = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]`;
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "\\s+");
  return new RegExp(`(?<!${edge})${literal}(?!(?!st|nd|rd|th)${edge})`, "u").test(text);
}
