// Covers parts of a text. A covered text keeps its length, so it can be cut where the original would be.

const COVER = "\uffff";
/** What stands for a covered part, whatever its length: in an address, and in text. */
const REDACTED = "redacted";
const MASK = "•••";
const NEIGHBOUR_STEPS = 100;
const LONGEST_WORD = 200;

/** Start and end. @typedef {[number, number]} Span */

/** @param {string} text @param {Iterable<Span>} spans in any order, which may overlap or reach past the text */
function covered(text, spans) {
  let [result, done] = ["", 0];
  for (const span of [...spans].sort((one, other) => one[0] - other[0])) {
    const [start, end] = [Math.max(span[0], done), Math.min(span[1], text.length)];
    if (start >= end) continue;
    result += text.slice(done, start) + COVER.repeat(end - start);
    done = end;
  }
  return result + text.slice(done);
}

/** @param {string} text */
const masked = (text, mask = MASK) => text.replace(/\uffff(?:\s*\uffff)*/g, mask);

/** The texts on one side of a node, nearest first, since markup may part a number or a word anywhere.
 * @param {Text} node @param {"previousNode" | "nextNode"} direction @returns {Generator<Text>} */
function* textsBeside(node, direction, steps = NEIGHBOUR_STEPS) {
  const walker = document.createTreeWalker(node.getRootNode(), NodeFilter.SHOW_TEXT);
  walker.currentNode = node;
  for (let other; steps-- > 0 && (other = /** @type {Text | null} */ (walker[direction]()));) {
    if (/\S/.test(other.data)) yield other;
  }
}

/** Up to `length` characters of the page on each side of a node.
 * @param {Text} node @param {number} length
 * @param {(other: Text) => boolean} [belongs] @returns {[string, string]} */
function textAround(node, length, belongs = () => true) {
  let [before, after] = ["", ""];
  for (const other of textsBeside(node, "previousNode")) {
    if (before.length >= length || !belongs(other)) break;
    before = `${other.data.trim().slice(-length)} ${before}`;
  }
  for (const other of textsBeside(node, "nextNode")) {
    if (after.length >= length || !belongs(other)) break;
    after += ` ${other.data.trim().slice(0, length)}`;
  }
  return [before, after];
}

/** The rest of the words with which a node begins and ends, where inline markup parts them.
 * @param {Text} node @returns {[string, string]} */
function wordsAround(node) {
  const line = lineage(node).find((element) => !PHRASE_TAGS.has(unshadowed(element).localName)) ?? node;
  /** @param {"previousNode" | "nextNode"} direction */
  const beside = (direction) => {
    const [walker, texts] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), [""]];
    walker.currentNode = node;
    while (texts.length < NEIGHBOUR_STEPS && !/\s/.test(texts[texts.length - 1]) && walker[direction]()) {
      texts.push(walker.currentNode.nodeValue ?? "");
    }
    return texts;
  };
  const [before, after] = [beside("previousNode").reverse().join(""), beside("nextNode").join("")];
  return [before.slice(-LONGEST_WORD), after.slice(0, LONGEST_WORD)];
}
