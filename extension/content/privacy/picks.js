// Keeps a pick out of snapshots, however the page draws it. While an option's words stay the same, it is stored as it
// looked before the first pick, and what shows the value is stored empty.

const MOST_COPIED_ELEMENTS = 1500;
/** In elements. Anything larger is a part of the page that happens to have a checkbox. */
const LARGEST_OPTION = 100;
const MOST_BRIEF_PARTS = 12;
const MOST_PICKED_LABELS = 200;
/** A picture that is wider than this, in pixels, is no tick. */
const WIDEST_MARK = 32;
const TICKS = /[✓✔☑☒✅●◉]\ufe0f?\s?/g;
const STATE_OR_NO_WORD = /\b(not |un)?(selected|checked)\b|[^\p{L}\p{N}]/giu;
const UNMARKED_SELECTOR = "input, button, a, img, slot, [role]";
/** All that an element keeps where any other attribute could tell what was picked. */
const PLAIN_ATTRIBUTE = /^(id|name|role|type|slot|for)$/;

/**
 * How an element is stored that could tell a pick. Its attributes are those of `before`, its copy from before the
 * pick; without one it keeps only plain ones. `taken` are those of the copy's children that have been matched.
 * A mark is stored as if it did not show, and what `isHeld` has no text.
 * @typedef {{before?: Element, taken?: Set<Element>, isMark?: boolean, isHeld?: boolean, isLeftOut?: boolean}} Look
 */

class Picks {
  /** Whether anything was picked or entered in this document. */
  any = false;
  /** @type {Set<string>} */
  labels = new Set();
  /** Elements that show a value, though their markup does not say so, and whether each is only borrowed for that.
   * @type {WeakMap<Element, boolean>} */
  #holders = new WeakMap();
  /** @type {WeakMap<Element, Element>} */
  #copies = new WeakMap();
  /** Copies of options that all say the same, such as stars. The pointer has lit them before the press.
   * @type {WeakSet<Element>} */
  #stars = new WeakSet();
  /** By tag and then by words, for options that the page draws anew.
   * @type {Map<string, Map<string, {option: WeakRef<Element>, copy: Element}>>} */
  #byWords = new Map();

  /** @param {Map<Element, Element>} copies of a question's options @param {string} label of the one that was picked */
  keep(copies, label) {
    this.any = true;
    if (label) this.labels.add(label);
    for (const oldest of this.labels) if (this.labels.size > MOST_PICKED_LABELS) this.labels.delete(oldest);
    const areAlike = copies.size > 1 && new Set([...copies.values()].map(wordsIn)).size === 1;
    for (const [option, copy] of copies) {
      if (areAlike && !copy.querySelector("img, a")) this.#stars.add(copy);
      // A later copy would show the earlier pick.
      if (this.#copyOf(option)) continue;
      this.#copies.set(option, copy);
      const [alike, words] = [this.#byWords.get(copy.localName) ?? new Map(), wordsIn(copy)];
      if (words) this.#byWords.set(copy.localName, alike.set(words, { option: new WeakRef(option), copy }));
      for (const oldest of alike.keys()) if (alike.size > MOST_COPIED_ELEMENTS) alike.delete(oldest);
    }
  }

  /** One that `isBorrowed`, such as a status line, is the page's own again once it says something else.
   * @param {Element} holder */
  hold(holder, { isBorrowed = false } = {}) {
    this.any = true;
    this.#holders.set(holder, isBorrowed && (this.#holders.get(holder) ?? true));
  }

  /** @param {Element} element */
  isHeld(element) {
    const isBorrowed = this.#holders.get(element);
    if (!isBorrowed) return isBorrowed === false;
    const text = (element.textContent ?? "").replace(/\s+/g, " ");
    return [...this.labels].some((label) => text.includes(label));
  }

  /** Call once for each child of `outer`, in order.
   * @param {Element} element @param {Look} [outer] @returns {Look | undefined} */
  lookOf(element, outer) {
    if (outer?.isHeld) return { isHeld: true, isLeftOut: !element.matches("input, :has(input)") };
    if (this.isHeld(element)) return { isHeld: true };
    if (outer) return lookInOption(element, outer);
    const before = this.#copyOf(element);
    return before && (this.#stars.has(before) ? {} : { before });
  }

  /** @param {Element} element */
  #copyOf(element) {
    const copy = this.#copies.get(element);
    if (copy) return wordsIn(copy) === wordsIn(element) ? copy : undefined;
    const alike = this.#byWords.get(element.localName);
    const earlier = (/** @type {Element | null} */ each) => each && isBrief(each) && alike?.get(wordsIn(each));
    const own = alike && earlier(element);
    const isInList = own && [element.previousElementSibling, element.nextElementSibling].some(earlier);
    return isInList && !own.option.deref()?.isConnected ? own.copy : undefined;
  }
}

/** @param {Element} part @param {Look} outer @returns {Look} */
function lookInOption(part, outer) {
  const [taken, words] = [(outer.taken ??= new Set()), wordsIn(part)];
  const isSame = (/** @type {Element} */ copy) =>
    !taken.has(copy) && copy.localName === part.localName && wordsIn(copy) === words;
  const before = [...(outer.before?.children ?? [])].find(isSame);
  if (before) taken.add(before);
  if (!words && isMark(part, !before)) return { isMark: true, isLeftOut: !before };
  // A picture may have loaded since.
  return { before: part.localName === "img" ? part : before };
}

/** The copies are in a document of their own, where they load and run nothing. Of a long list, only the stretch
 * that holds the pressed one is copied. @param {Element[]} options @param {Element} pressed
 * @returns {Map<Element, Element>} */
function copiesOf(options, pressed) {
  const place = Math.max(options.findIndex((option) => option.contains(pressed)), 0);
  const size = 1 + (options[place]?.getElementsByTagName("*").length ?? 0);
  if (size > LARGEST_OPTION) return options[place] === pressed ? new Map() : copiesOf([pressed], pressed);
  const stretch = Math.floor(MOST_COPIED_ELEMENTS / size);
  const start = place - (place % stretch);
  const inert = document.implementation.createHTMLDocument();
  return new Map(options.slice(start, start + stretch).map((option) => [option, inert.importNode(option, true)]));
}

/** Less those that say its state. @param {Element} element */
const wordsIn = (element) => (element.textContent ?? "").replace(STATE_OR_NO_WORD, "");

/** Whether it is quick to read, as most options are. @param {Element} element */
function isBrief(element) {
  const parts = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
  for (let count = 0; parts.nextNode(); count++) if (count > MOST_BRIEF_PARTS) return false;
  return true;
}

/** Whether a part of an option that has no words is a tick, a dot or a ripple.
 * @param {Element} part @param {boolean} isNew */
function isMark(part, isNew) {
  const pictures = [part, ...part.querySelectorAll("img")].filter(({ localName }) => localName === "img");
  if (isNew && pictures.length) return pictures.every(({ clientWidth }) => clientWidth <= WIDEST_MARK);
  return part.matches("svg") || !part.matches(`${UNMARKED_SELECTOR}, :has(${UNMARKED_SELECTOR})`);
}

const picks = new Picks();
