// Walks this frame's document into a snapshot, a few elements at a time.

/** @type {Protocol.PROTOCOL} */
const PROTOCOL = 1;
/** @type {Protocol.MAX_ELEMENTS} */
const MAX_ELEMENTS = 200_000;
/** @type {Protocol.MAX_DEPTH} */
const MAX_DEPTH = 1000;
/** @type {Protocol.MAX_URL_LENGTH} */
const MAX_URL_LENGTH = 8000;
/** @type {Protocol.MAX_LABEL_LENGTH} */
const MAX_LABEL_LENGTH = 300;
/** The walk pauses only inside elements larger than this, so a row is never half old and half new. */
const WHOLE_ROW = 48;

/**
 * @typedef {{kind: "shadow" | "frame", host: number, url: string, xml: string[]}} Tree
 * @typedef {{parent: Node, next: Node | null, end: string, number: number, depth: number, around: Surroundings,
 *   entered: boolean, inText: boolean, look?: Look}} Level an open element; what is `entered` is the visitor's own
 */

class Walk {
  layout = new Layout();
  /** The number of each of this frame's elements. @type {Map<Element, number>} */
  numbers = new Map();
  /** @type {string[]} */
  xml = [];
  /** @type {Tree[]} */
  inner = [];
  /** @type {[number, number][]} */
  slots = [];
  /** @type {ShadowRoot[]} */
  shadowRoots = [];
  /** The number of the first element of each frame that was merged in. @type {Map<Element, number>} */
  frameStarts = new Map();
  trimmed = false;
  url = pageAddress();
  title = pageTitle();
  baseUrl = document.baseURI === location.href ? "" : scrubAddress(document.baseURI).slice(0, MAX_URL_LENGTH);
  window = [innerWidth, innerHeight];

  #tags = new Tags();
  /** @type {(() => Generator<void>)[]} */
  #innerWalks = [];
  /** @type {Level[]} */
  #open = [];
  #text = "";
  #frameSnapshot;

  /** @param {(frame: Element) => Protocol.Snapshot | undefined} frameSnapshot */
  constructor(frameSnapshot) {
    this.#frameSnapshot = frameSnapshot;
  }

  get size() {
    return this.layout.style.length;
  }

  /** Yields wherever the caller may let the page run. It then calls `resume` before it goes on. */
  *steps() {
    this.resume();
    const entered = document.designMode === "on";
    const top = { number: -1, depth: 0, around: PAGE_SURROUNDINGS, entered, inText: false };
    yield* this.#walkTree({ ...top, parent: document, next: document.documentElement, end: "" }, this.xml);
    for (const walkInner of this.#innerWalks) yield* walkInner();
    this.trimmed ||= this.#tags.cut;
  }

  /** Finds the place again in each open element, should the page have removed the node that was next. */
  resume() {
    this.layout.resume();
    echoes.catchUp();
    for (const level of this.#open) {
      if (!level.next || unshadowed(level.next).parentNode === level.parent) continue;
      level.next = unshadowed(level.parent).firstChild;
      for (let child = level.next; child; child = unshadowed(child).nextSibling) {
        if (this.numbers.has(/** @type {Element} */ (child))) level.next = unshadowed(child).nextSibling;
      }
    }
  }

  /** @param {Level} root @param {string[]} xml @returns {Generator<void>} */
  *#walkTree(root, xml) {
    this.#open.push(root);
    while (this.#open.length) {
      this.#advance();
      xml.push(this.#text);
      this.#text = "";
      yield;
    }
  }

  #advance() {
    const open = this.#open;
    const pauseAt = this.size + WHOLE_ROW;
    while (open.length) {
      const level = open[open.length - 1];
      const node = level.next;
      if (!node) {
        this.#text += level.end;
        open.pop();
      } else if (node.nodeType === TEXT_NODE || node.nodeType === CDATA_SECTION_NODE) {
        level.next = node.nextSibling;
        if (!level.entered) this.#addText(/** @type {Text} */ (node), level);
      } else if (node instanceof ElementClass) {
        const size = this.size;
        if (size >= pauseAt && size - level.number > WHOLE_ROW) return;
        this.#addElement(node, level);
      } else {
        level.next = node.nextSibling;
      }
    }
  }

  /** @param {Text} node @param {Level} level */
  #addText(node, level) {
    const text = level.look ? scrubNode(node).replace(TICKS, "") : scrubNode(node);
    level.inText ||= /\S/.test(text);
    this.#text += this.#tags.text(text);
  }

  /** @param {Element} element @param {Level} level */
  #addElement(element, level) {
    const safe = unshadowed(element);
    const number = this.size;
    level.next = safe.nextSibling;
    if (this.numbers.has(element) || (level.depth === 1 && ownElements.has(element))) return;
    if (number >= MAX_ELEMENTS || this.#tags.full) level.next = null;
    if (number >= MAX_ELEMENTS || this.#tags.full || level.depth >= MAX_DEPTH) {
      this.trimmed = true;
      return;
    }
    const look = picks.any ? picks.lookOf(safe, level.look) : undefined;
    if (look?.isLeftOut) return;
    this.numbers.set(element, number);
    const tag = this.#tags.named(safe.localName);
    const outside = look?.isMark ? CONCEALED : level.around;
    const source = look?.before ?? safe;
    const names = source.getAttributeNames();
    const isField = mayBeField(tag.name, names) && safe.matches(FIELD_SELECTOR);
    const entered = level.entered || Boolean(look?.isHeld) || (isField && safe.matches(ENTRY_SELECTOR));
    const isPlain = !look && !entered && !isField;
    const around = this.layout.measure(element, safe, tag.name, outside, level.inText, !look, isPlain);
    const allowed = look && !look.before ? names.filter((name) => PLAIN_ATTRIBUTE.test(name)) : names;
    this.#text += this.#tags.start(tag, element, source, level.entered && !look?.isHeld ? [] : allowed, isField);
    const depth = level.depth + 1;
    const inText = level.inText && tag.isPhrase;
    const next = safe.firstChild;
    const inside = { parent: element, next, end: tag.end, number, depth, around, entered, inText, look };
    if (tag.isCode && !safe.firstElementChild) {
      inside.next = null;
      if (!entered) this.#text += this.#tags.text(codeText(safe));
    }
    this.#open.push(inside);
    if (tag.mayHost) this.#queueShadow(shadowRootOf(element), inside);
    else if (tag.name === "iframe" || tag.name === "frame") this.#queueFrame(element, inside);
    else if (tag.name === "slot" && element instanceof HTMLSlotElement) this.#addSlot(element, number);
  }

  /** @param {ShadowRoot | null} root @param {Level} host */
  #queueShadow(root, host) {
    if (!root) return;
    this.shadowRoots.push(root);
    echoes.drawing.include(root);
    this.#innerWalks.push(() => {
      const xml = ["<shadow-root>"];
      this.inner.push({ kind: "shadow", host: host.number, url: "", xml });
      const look = host.look && { isHeld: host.look.isHeld };
      const level = { ...host, parent: root, next: root.firstChild, end: "</shadow-root>", inText: false, look };
      return this.#walkTree(level, xml);
    });
  }

  /** @param {HTMLSlotElement} slot @param {number} slotNumber */
  #addSlot(slot, slotNumber) {
    for (const element of slot.assignedElements()) {
      const number = this.numbers.get(element);
      if (number !== undefined) this.slots.push([number, slotNumber]);
    }
  }

  /** @param {Element} element @param {Level} host */
  #queueFrame(element, host) {
    const frame = host.entered ? undefined : this.#frameSnapshot(element);
    if (!frame) return;
    const left = this.layout.left + element.clientLeft;
    const top = this.layout.top + element.clientTop;
    this.#innerWalks.push(() => this.#addFrame(element, frame, host, left, top));
  }

  /** @param {Element} element @param {Protocol.Snapshot} frame @param {Level} host
   * @param {number} left @param {number} top */
  *#addFrame(element, frame, host, left, top) {
    const start = this.size;
    const trees = frame.inner ?? [];
    if (start + frame.style.length > MAX_ELEMENTS || !this.#tags.fit([frame, ...trees].map(({ xml }) => xml))) {
      this.trimmed = true;
      return;
    }
    this.frameStarts.set(element, start);
    this.trimmed ||= Boolean(frame.trimmed);
    this.inner.push({ kind: "frame", host: host.number, url: frame.base_url || frame.url, xml: [frame.xml] });
    for (const { kind, host, url = "", xml } of trees) this.inner.push({ kind, host: start + host, url, xml: [xml] });
    for (const [slotted, slot] of frame.slots ?? []) this.slots.push([start + slotted, start + slot]);
    yield* this.layout.addFrame(frame, left, top, this.layout.styles[this.layout.style[host.number]].shown);
  }
}

function pageAddress() {
  echoes.catchUp();
  return scrubAddress(echoes.address(addressRules.searchWords)).slice(0, MAX_URL_LENGTH);
}

function pageTitle() {
  const title = document.title && document.querySelector("title:not(svg *)");
  const texts = title ? [...title.childNodes].map((node) => (node instanceof Text ? scrubNode(node) : "")) : [];
  return shorten(texts.join(""), MAX_LABEL_LENGTH);
}

/** @param {string} text @param {number} length */
function shorten(text, length) {
  const line = text.replace(/\s+/g, " ").trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}
