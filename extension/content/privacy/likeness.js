// Finds the parts of a text that are like what was typed, however they are cased, grouped, cut or punctuated.

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Extended_Pictographic}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|[[\p{L}\p{M}\p{N}]--${UNSPACED}]+`, "gv");
const WIDE_CHARACTER = new RegExp(String.raw`[${UNSPACED}\p{sc=Hangul}]`, "gv");
const FOREIGN_LETTER = /[a-z][\u00c0-\u024f]|[\u00c0-\u024f][a-z]/i;
/** A value with no more words than this is a name or the like, of which each word tells something. */
const FEW_WORDS = 5;
/** A value this long is recognised inside a longer word. */
const SHORTEST_GLUED = 5;
const HINT_LENGTH = 4;
const LONGEST_RUN = 200;

/** `key` is the word in lower case and without accents. @typedef {{key: string, start: number, end: number}} Word */

/**
 * Neighbouring words of a text that were also typed one after the other. `size` counts letters, and a Chinese
 * character as three. A run `isWhole` if it is all of one value, and `completes` if its last word only begins as
 * the value ends.
 * @typedef {{key: string, start: number, end: number, words: number, size: number, isWhole: boolean,
 *   completes: boolean}} Run
 */

/** @param {string} text @returns {Word[]} */
function wordsOf(text) {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const plain = /^\w+$/.test(word) ? word : word.normalize("NFKD").replace(/\p{M}/gu, "").normalize();
    return { key: plain.toLowerCase().replaceAll("ß", "ss"), start: index, end: index + word.length };
  }).filter(({ key }) => key);
}

/** Only its letters and digits. @param {string} text */
function keyOf(text) {
  return wordsOf(text)
    .map(({ key }) => key)
    .join("");
}

class Likeness {
  /** Each value's key. @type {string[]} */
  keys;
  isBrief;
  #joined;
  #spaced;
  /** @type {RegExp | undefined} */
  #hint;

  /** @param {string[]} values */
  constructor(values) {
    // A slug may simply leave out the letters that it cannot spell.
    const slugs = values.filter((value) => FOREIGN_LETTER.test(value)).map((value) => value.replace(/[^\0-~]/g, ""));
    const words = [...values, ...slugs].map((value) => wordsOf(value).map(({ key }) => key));
    this.keys = words.map((each) => each.join("")).filter(Boolean);
    this.isBrief = words.every(({ length }) => length <= FEW_WORDS);
    this.#joined = this.keys.join(" ");
    this.#spaced = ` ${words.flat().join(" ")}`;
  }

  /** A quick test that most texts fail, and that one with all of a value or a long piece of it passes.
   * @param {string} text */
  mayBeIn(text) {
    if (!this.isBrief || text.length < HINT_LENGTH) return true;
    if (!this.#hint) {
      const words = this.#spaced.split(" ").filter(({ length }) => length >= HINT_LENGTH);
      const starts = [...this.keys, ...words].map((key) => key.slice(0, HINT_LENGTH));
      const pieces = [...starts, ...this.keys.map((key) => key.slice(-HINT_LENGTH))];
      const hints = pieces.map((piece) => [...piece].join("\\W{0,3}"));
      this.#hint = new RegExp([...hints, String.raw`[\u00c0-\u1fff\u2e80-\uffff]|^\W*\w{1,3}\W*$`].join("|"), "i");
    }
    return !this.keys.length || this.#hint.test(text);
  }

  /** @param {string} key */
  holds(key) {
    return this.#joined.includes(key);
  }

  /** Whether a typed word begins so. @param {string} key */
  begins(key) {
    return this.#spaced.includes(` ${key}`);
  }

  /** @param {Word[]} words @returns {Generator<Run>} */
  *runsIn(words) {
    for (let first = 0, next; first < words.length; first = Math.max(next, first + 1)) {
      let key = "";
      for (next = first; next < words.length && key.length < LONGEST_RUN && this.holds(key + words[next].key);) {
        key += words[next++].key;
      }
      const following = key + (words[next]?.key ?? "");
      const isGlued = !key && this.keys.some((each) => each.length >= SHORTEST_GLUED && following.includes(each));
      const completes = this.keys.some((each) => each.length > key.length && following.startsWith(each));
      if (key) yield this.#run(key, words.slice(first, next), this.keys.includes(key), false);
      if (isGlued || completes) yield this.#run(following, words.slice(first, next + 1), false, true);
    }
  }

  /** @param {string} key @param {Word[]} words @param {boolean} isWhole @param {boolean} completes @returns {Run} */
  #run(key, words, isWhole, completes) {
    const size = key.length + 2 * (key.match(WIDE_CHARACTER)?.length ?? 0);
    const [start, end] = [words[0].start, words[words.length - 1].end];
    return { key, start, end, words: words.length, size, isWhole, completes };
  }
}
