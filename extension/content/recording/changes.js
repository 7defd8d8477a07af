// Tells the changes that matter from those of clocks, tickers and carousels.

/** A part that has changed this often with no input just before is restless. */
const RESTLESS_CHANGES = 4;
const REACTION_TIME = 1000;
const OBSERVED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden", "open", "href", "src", "aria-expanded", "aria-pressed", "data-state"],
};

class Changes {
  /** How many changes of content, and how many of any kind, there have been outside restless parts. */
  ofContent = 0;
  ofAnyKind = 0;
  /** @type {WeakMap<Node, number>} */
  #unprompted = new WeakMap();
  /** @type {WeakSet<Node>} */
  #roots = new WeakSet();
  #observer = new MutationObserver((records) => this.#note(records));
  #presence;
  #listener;

  /** @param {Presence} presence @param {(kind: "content" | "looks" | "restless") => void} listener */
  constructor(presence, listener) {
    this.#presence = presence;
    this.#listener = listener;
    this.watch(document);
  }

  /** @param {Document | ShadowRoot} root */
  watch(root) {
    if (!this.#roots.has(root)) this.#observer.observe(root, OBSERVED);
    this.#roots.add(root);
  }

  /** Takes in what the page's current task has changed. */
  catchUp() {
    const records = this.#observer.takeRecords();
    if (records.length) this.#note(records);
  }

  stop() {
    this.#observer.disconnect();
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    const [content, any] = [this.ofContent, this.ofAnyKind];
    const prompted = performance.now() - this.#presence.lastAct < REACTION_TIME || document.readyState !== "complete";
    const targets = new Set();
    // A few records tell as much as thousands.
    for (const { target, type, addedNodes, removedNodes } of records.slice(0, 200)) {
      const isBulk = addedNodes.length + removedNodes.length > 2;
      if (!isBulk && (this.#unprompted.get(target) ?? 0) >= RESTLESS_CHANGES) continue;
      targets.add(target);
      this.ofAnyKind++;
      if (type !== "attributes") this.ofContent += Math.max(addedNodes.length + removedNodes.length, 1);
    }
    if (!prompted) for (const target of targets) this.#unprompted.set(target, (this.#unprompted.get(target) ?? 0) + 1);
    this.#listener(this.ofContent > content ? "content" : this.ofAnyKind > any ? "looks" : "restless");
  }
}
