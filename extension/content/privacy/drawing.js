// Knows when each part of the page was drawn, from the moment that it is asked to watch.

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
  attributes: true,
  attributeOldValue: true,
};
const MOST_REMOVED_NODES = 5000;
const MOST_EARLIER_TEXTS = 50_000;
const LONGEST_EARLIER_TEXT = 2000;

class Drawing {
  /** What has no time of its own was drawn by then. */
  #since = 0;
  /** @type {WeakMap<Node, number>} */
  #times = new WeakMap();
  /** Worked out since the last change. @type {Map<Node, number>} */
  #inherited = new Map();
  /** @type {WeakMap<Node, Map<string, number>>} */
  #attributeTimes = new WeakMap();
  /** When texts that were taken away had been drawn. Pages draw the same text anew all the time.
   * @type {Map<string, number>} */
  #earlier = new Map();
  /** @type {Set<WeakRef<ShadowRoot>>} */
  #roots = new Set();
  /** @type {WeakSet<ShadowRoot>} */
  #knownRoots = new WeakSet();
  #budget = 0;
  /** @type {MutationObserver | undefined} */
  #observer;

  start() {
    if (this.#observer) return;
    this.#since = Date.now() - 1;
    this.#observer = new MutationObserver((records) => this.#note(records));
    this.#observer.observe(document, WATCHED);
    for (const reference of this.#roots) {
      const root = reference.deref();
      if (root) this.#observer.observe(root, WATCHED);
      else this.#roots.delete(reference);
    }
  }

  stop() {
    this.#observer?.disconnect();
    this.#observer = undefined;
    this.#earlier.clear();
    this.#inherited.clear();
  }

  /** A shadow root's changes can be seen only once it is known. @param {ShadowRoot} root */
  include(root) {
    if (this.#knownRoots.has(root)) return;
    this.#knownRoots.add(root);
    this.#roots.add(new WeakRef(root));
    if (!this.#observer) return;
    if (this.timeOf(root.host) === this.#since) this.#mark(root, Date.now());
    this.#observer.observe(root, WATCHED);
  }

  /** Takes in what the page's current task has drawn. */
  catchUp() {
    const records = this.#observer?.takeRecords();
    if (records?.length) this.#note(records);
  }

  /** While nothing is watched, it may have been drawn just now. @param {Node} node @param {string} [attribute] */
  timeOf(node, attribute) {
    if (!this.#observer) return Date.now();
    return Math.max(this.#timeWithin(node), (attribute && this.#attributeTimes.get(node)?.get(attribute)) || 0);
  }

  /** When the page first had this text, if it has taken it away since. @param {string} text */
  earlierTimeOf(text) {
    return this.#earlier.get(text.trim()) ?? Infinity;
  }

  /** The latest of its own time and its ancestors'. @param {Node} node */
  #timeWithin(node) {
    const unknown = [];
    /** @type {number | undefined} */
    let time;
    for (let outer = /** @type {Node | null} */ (node); outer && !(time = this.#inherited.get(outer));) {
      unknown.push(outer);
      outer = parentOf(outer);
    }
    time ??= this.#since;
    for (const each of unknown.reverse()) {
      time = Math.max(time, this.#times.get(each) ?? 0);
      this.#inherited.set(each, time);
    }
    return time;
  }

  /** @param {Node} node @param {number} time */
  #mark(node, time) {
    this.#times.set(node, time);
    this.#inherited.clear();
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    const now = Date.now();
    this.#budget = MOST_REMOVED_NODES;
    for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
      if (attributeName) {
        const isRestless = attributeName === "style" || attributeName === "class";
        if (oldValue && !isRestless) this.#remember(oldValue, this.timeOf(target, attributeName));
        this.#attributeTimes.set(target, (this.#attributeTimes.get(target) ?? new Map()).set(attributeName, now));
      } else if (type === "characterData") {
        this.#remember(oldValue ?? "", this.timeOf(target));
        this.#mark(target, now);
      } else {
        for (const node of removedNodes) if (this.#budget > 0) this.#rememberTree(node, this.timeOf(target));
        for (const node of addedNodes) this.#mark(node, now);
      }
    }
  }

  /** @param {Node} node @param {number} outerTime */
  #rememberTree(node, outerTime) {
    const time = Math.max(outerTime, this.#times.get(node) ?? 0);
    this.#budget--;
    if (node instanceof Text) this.#remember(node.data, time);
    if (!(node instanceof Element)) return;
    const element = unshadowed(node);
    for (const name of element.getAttributeNames()) {
      const changed = this.#attributeTimes.get(node)?.get(name) ?? 0;
      this.#remember(element.getAttribute(name) ?? "", Math.max(time, changed));
    }
    for (let child = element.firstChild; child && this.#budget > 0; child = unshadowed(child).nextSibling) {
      this.#rememberTree(child, time);
    }
  }

  /** @param {string} text @param {number} time */
  #remember(text, time) {
    const hasRoom = text.length <= LONGEST_EARLIER_TEXT && this.#earlier.size < MOST_EARLIER_TEXTS;
    if (hasRoom && time < this.earlierTimeOf(text)) this.#earlier.set(text.trim(), time);
  }
}
