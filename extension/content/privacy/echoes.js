// Pages draw what is typed in other places: a preview, a card's face, a suggestion, an attribute, the title.
// Such an echo is drawn after the typing began, was not on the page before, and is like what was typed.

/** Attributes that build the page, and share words with what is typed by chance. */
const BUILDING_ATTRIBUTE = new RegExp(
  "^(class|style|type|role|name|for|slot|part|rel|dir|tabindex|aria-(hidden|selected|expanded|disabled)|" +
    "d|points|transform|viewBox|width|height|fill|stroke)$",
);
const RESULT_DEPTH = 3;
const RESULT_SELECTOR =
  "li, tr, dl, a, mark, article, h2, h3, h4, [role=row], [role=listitem], [class*=highlight i], " +
  "[class*=result i], [id*=result i], [class*=item i], [class*=card i]";

/**
 * What is known of one field's typing. `familiar` is the page's text from before it, and `address` its address then.
 * @typedef {{typed: Typed, likeness: Likeness, field?: Element, familiar: string, address: string}} Memory
 */

/** A text to look through. `time` is when it was drawn, and `firstTime` when the page first had it.
 * @typedef {{text: string, time: number, firstTime: () => number, place: () => Setting["place"], node?: Node,
 *   around?: () => [string, string]}} Drawn */

class Echoes {
  drawing = new Drawing();
  /** Whether anything that was typed is being kept in the page. */
  any = false;
  /** The words of searches that were made, and that the page has been seen to quote. @type {Set<string>} */
  quotedSearches = new Set();
  /** Brings what is known of the fields up to date. */
  refresh = () => {};
  /** @type {Map<string, Memory>} */
  #memories = new Map();

  /** @param {Typed} typed @param {{field?: Element, familiar?: string}} [origin] */
  remember(typed, origin) {
    const known = this.#memories.get(typed.id) ?? { familiar: "", address: origin ? location.href : "", ...origin };
    /** @type {Likeness | undefined} */
    let likeness;
    const memory = {
      ...{ field: known.field, familiar: known.familiar, address: known.address, typed },
      // Made when first needed, since a long text would take a while at every key.
      get likeness() {
        return (likeness ??= new Likeness(typed.values));
      },
    };
    if (typed.sentAt === 0) this.#memories.delete(typed.id);
    else this.#memories.set(typed.id, memory);
    this.any = this.#memories.size > 0;
  }

  /** Call before reading from the page. */
  catchUp() {
    this.refresh();
    this.drawing.catchUp();
  }

  /** @param {Text} node @returns {Span[]} */
  spansIn(node) {
    if (!this.any || !/\S/.test(node.data) || !this.#mayBeIn(node.data)) return [];
    /** @type {[string, string] | undefined} */
    let around;
    this.drawing.catchUp();
    // A filter draws its rows anew, and marks the words that matched.
    const lines = () => [node, ...lineage(node).slice(0, 2)].map((each) => briefTextOf(unshadowed(each)));
    return this.#spans({
      node,
      text: node.data,
      time: this.drawing.timeOf(node),
      firstTime: () => Math.min(...lines().map((line) => this.drawing.earlierTimeOf(line))),
      place: () => (node.parentElement instanceof HTMLTitleElement ? "title" : this.#placeOf(node)),
      around: () => (around ??= textAround(node, ECHO_REACH)),
    });
  }

  /** The attribute's value without echoes. @param {Element} element @param {string} name @param {string} value */
  attribute(element, name, value) {
    if (!this.any || !value) return value;
    const text = unescaped(value);
    if (!this.#mayBeIn(text)) return value;
    const builds = BUILDING_ATTRIBUTE.test(name);
    const isMarkup = builds || name === "id" || ADDRESS_ATTRIBUTE.test(name);
    if (!builds && this.#repeatsEcho(element, value)) return isMarkup ? REDACTED : MASK;
    this.drawing.catchUp();
    const time = this.drawing.timeOf(element, name);
    const firstTime = () => this.drawing.earlierTimeOf(value);
    const place = () => (isMarkup ? "markup" : this.#placeOf(element));
    const node = builds ? undefined : element;
    const spans = this.#spans({ text, time, firstTime, place, node }, builds ? isSureEcho : isEcho);
    return spans.length ? masked(covered(text, spans), isMarkup ? REDACTED : MASK) : value;
  }

  /** The page's address without echoes. @param {boolean} searchWords whether those may stay */
  address(searchWords) {
    const { href, origin } = location;
    if (!this.any || !href.startsWith(origin)) return href;
    const parts = href.slice(origin.length).split(/([/?&#=])/);
    const before = (/** @type {Memory} */ { address }) => address.split(/[/?&#=]/);
    const memories = [...this.#memories.values()].filter(({ typed }) => typed.kind !== "search" || !searchWords);
    const kept = parts.map((part, position) => {
      const [time, isName] = [Date.now(), parts[position + 1] === "="];
      /** @type {Drawn} */
      const drawn = { text: `/${unescaped(part)}`, time, firstTime: () => time, place: () => "address" };
      const isEchoed = (/** @type {Memory} */ memory) =>
        !before(memory).includes(part) && isOpenAt(memory.typed, time) && echoSpans(drawn, memory, isEcho).length;
      return !isName && memories.some(isEchoed) ? REDACTED : part;
    });
    return origin + kept.join("");
  }

  /** Results are marked as such, or are drawn as several alike. @param {Node} node @returns {Setting["place"]} */
  #placeOf(node) {
    const [time, elements] = [this.drawing.timeOf(node), lineage(node).slice(0, RESULT_DEPTH)];
    const isOneOfMany = (/** @type {Element} */ element) => {
      const { tagName, className, previousElementSibling, nextElementSibling } = unshadowed(element);
      const isAlike = (/** @type {Element | null} */ other) =>
        other?.tagName === tagName && other.className === className && this.drawing.timeOf(other) === time;
      return isAlike(previousElementSibling) || isAlike(nextElementSibling);
    };
    const isResult = elements.some(isOneOfMany) || (elements[0] && unshadowed(elements[0]).closest(RESULT_SELECTOR));
    return isResult ? "result" : "text";
  }

  /** Whether an attribute says what the element's text says, which is an echo. All of a link's do.
   * @param {Element} element @param {string} value */
  #repeatsEcho(element, value) {
    const text = unshadowed(element).firstChild;
    if (!(text instanceof Text) || text.nextSibling) return false;
    const repeats = element instanceof HTMLAnchorElement || value.trim() === text.data.trim();
    return repeats && masked(covered(text.data, this.spansIn(text))).trim() === MASK;
  }

  /** What was typed in an earlier page has no prompt answers, so only a strong likeness counts.
   * @param {string} text */
  #mayBeIn(text) {
    for (const { typed, likeness } of this.#memories.values()) {
      if (typed.spells[typed.spells.length - 1][1] > 0 || likeness.mayBeIn(text)) return true;
    }
    return false;
  }

  /** @param {Drawn} drawn @param {Judge} [judge] @returns {Span[]} */
  #spans(drawn, judge = isEcho) {
    const spans = [];
    for (const memory of this.#memories.values()) {
      const { typed } = memory;
      if (!isOpenAt(typed, drawn.time)) continue;
      const isSuggestion = drawn.node && isPromptAt(typed, drawn.time) && isSuggested(drawn.node, memory);
      if (typed.isSearched && !isSuggestion) {
        if (echoSpans(drawn, memory, quotesQuery).length) this.quotedSearches.add(typed.values[0]);
        continue;
      }
      /** @type {Span[]} */
      const found = isSuggestion ? [[0, drawn.text.length]] : echoSpans(drawn, memory, judge);
      // Any page has had a few digits somewhere.
      const isDigitsOfSecret = typed.kind === "secret" && !/\p{L}/u.test(drawn.text);
      if (!found.length || !(isDigitsOfSecret || drawn.firstTime() >= typed.spells[0][0])) continue;
      spans.push(...found);
      typed.isMirrored ||= !isSuggestion;
    }
    return spans;
  }
}

/** Whether what is drawn at that time may be an echo. @param {Typed} typed @param {number} time */
const isOpenAt = ({ spells, sentAt = Infinity }, time) => time >= spells[0][0] && time < sentAt;

/** @param {Typed} typed @param {number} time */
const isPromptAt = ({ spells }, time) => spells.some(([from, until]) => from <= time && time < until);

/** @param {Node} node */
function briefTextOf(node) {
  return node instanceof Element && node.childElementCount > 10 ? "\0" : (node.textContent ?? "");
}

const echoes = new Echoes();
