// Lets the tools in the top frame name, find and measure elements in any recorded frame.
// Each frame answers for its own elements, and passes on what concerns its frames. One that is off says nothing.

/** A frame that is busy must not hold up the tools. */
const FRAME_PATIENCE = 2000;

class Reach {
  /** @type {WeakMap<Element, Handle>} */
  #handles = new WeakMap();
  /** @type {Map<Handle, WeakRef<Element>>} */
  #elements = new Map();
  /** @type {WeakMap<Captured, Map<number, Element>>} */
  #byNumber = new WeakMap();

  /** @param {FrameQuestion} question */
  async answer(question) {
    const captured = recorder.recording?.capturer.latest;
    if (!captured) return false;
    if (question.kind === "handle") return this.handleAt(question.x, question.y);
    if (question.kind === "scroll") return this.scrollAt(question);
    if (question.kind === "boxes") return this.boxesOf(question.handles);
    if (question.snapshot !== captured.id) return false;
    if (question.kind === "numbers") return this.numbersOf(captured, question.handles);
    return this.handlesOf(captured, question.numbers);
  }

  /** False inside a frame that is not recorded.
   * @param {number} x @param {number} y @returns {Promise<Handle | false>} */
  async handleAt(x, y) {
    const element = seenAt(x, y) ?? document.documentElement;
    if (!isFrame(element)) return this.#handle(element);
    const inner = await askFrame(element, { kind: "handle", ...pointIn(element, x, y) });
    return inner && `${this.#handle(element)}/${inner}`;
  }

  /** Scrolls what the wheel would, and tells whether anything moved. @param {Scrolling} scrolling */
  async scrollAt(scrolling) {
    const { x, y, left, top } = scrolling;
    const element = seenAt(x, y);
    const frame = element && isFrame(element) ? element : undefined;
    if (frame && (await askFrame(frame, { ...scrolling, ...pointIn(frame, x, y) }))) return true;
    const scrollers = [...drawnLineage(element ?? null).filter(isScroller), document.scrollingElement];
    return scrollers.some((scroller) => {
      const before = [scroller?.scrollLeft, scroller?.scrollTop].join();
      scroller?.scrollBy({ left, top, behavior: "instant" });
      return before !== [scroller?.scrollLeft, scroller?.scrollTop].join();
    });
  }

  /** Where each element is in this frame's window, less what its own frame cuts off. @param {Handle[]} handles */
  boxesOf(handles) {
    return this.#forEach(handles, edgesOf, async (frame, inner) => {
      /** @type {(Edges | null)[]} */
      const boxes = (await askFrame(frame, { kind: "boxes", handles: inner })) || [];
      return boxes.map((box) => box && outOfFrame(frame, box));
    });
  }

  /** Null for an element that the snapshot lacks. @param {Captured} captured @param {Handle[]} handles */
  numbersOf({ numbers, frames }, handles) {
    const own = (/** @type {Element} */ element) => {
      if (element.isConnected && !numbers.has(element)) recorder.recording?.capturer.hurry();
      return numbers.get(element) ?? null;
    };
    return this.#forEach(handles, own, async (frame, inner) => {
      const { id = "", start = 0 } = frames.get(frame) ?? {};
      /** @type {(number | null)[]} */
      const found = (await askFrame(frame, { kind: "numbers", snapshot: id, handles: inner })) || [];
      return found.map((number) => (number === null ? null : start + number));
    });
  }

  /** @param {Captured} captured @param {number[]} numbers @returns {Promise<(Handle | null)[]>} */
  async handlesOf(captured, numbers) {
    const own = this.#byNumber.get(captured) ?? new Map(Array.from(captured.numbers, ([each, n]) => [n, each]));
    this.#byNumber.set(captured, own);
    const handles = numbers.map((number) => own.get(number)).map((element) => (element ? this.#handle(element) : null));
    const frames = [...captured.frames];
    const strange = [...numbers.keys()].filter((position) => !handles[position]);
    const groups = Map.groupBy(strange, (position) => frames.findLast(([, { start }]) => start <= numbers[position]));
    const asked = Array.from(groups, async ([entry, positions]) => {
      if (!entry) return;
      const [frame, { id, start }] = entry;
      const inner = positions.map((position) => numbers[position] - start);
      const found = (await askFrame(frame, { kind: "handles", snapshot: id, numbers: inner })) || [];
      positions.forEach((position, n) => (handles[position] = found[n] ? `${this.#handle(frame)}/${found[n]}` : null));
    });
    await Promise.all(asked);
    return handles;
  }

  /** Whether the element, or the frame that holds it, is still in the page. @param {Handle} handle */
  holds(handle) {
    return Boolean(this.#outermost(handle)?.isConnected);
  }

  /** @param {Handle} handle */
  #outermost(handle) {
    return this.#elements.get(handle.split("/", 1)[0])?.deref();
  }

  /** @param {Element} element */
  #handle(element) {
    let handle = this.#handles.get(element);
    if (!handle) {
      // A frame's next document must not know the last one's handles.
      handle = `${this.#elements.size}@${Math.round(performance.timeOrigin) % 1e6}`;
      this.#handles.set(element, handle);
      this.#elements.set(handle, new WeakRef(element));
    }
    return handle;
  }

  /** Answers for this frame's elements itself, and asks each child frame once about all of its own.
   * @template T @param {Handle[]} handles @param {(element: Element) => T | null} own
   * @param {(frame: Element, inner: Handle[]) => Promise<(T | null)[]>} ask @returns {Promise<(T | null)[]>} */
  async #forEach(handles, own, ask) {
    const elements = handles.map((handle) => this.#outermost(handle));
    const answers = elements.map((element, n) => (element && !handles[n].includes("/") ? own(element) : null));
    const framed = [...handles.keys()].filter((position) => handles[position].includes("/"));
    const groups = Map.groupBy(framed, (position) => elements[position]);
    const asked = Array.from(groups, async ([frame, positions]) => {
      const inner = positions.map((position) => handles[position].replace(/^[^/]*\//, ""));
      const found = frame ? await ask(frame, inner) : [];
      positions.forEach((position, n) => (answers[position] = found[n] ?? null));
    });
    await Promise.all(asked);
    return answers;
  }
}

/** @param {Element} element @param {FrameQuestion} question @returns {Promise<any>} */
async function askFrame(element, question) {
  const frame = childFrames.frameIn(element);
  if (frame === undefined) return false;
  const givingUp = new Promise((resolve) => setTimeout(resolve, FRAME_PATIENCE, false));
  return Promise.race([tell({ type: "to-child", frame, question }), givingUp]);
}

/** @param {Element} element */
function isFrame(element) {
  return unshadowed(element).matches("iframe, frame");
}

/** @param {Element} element */
function isScroller(element) {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = unshadowed(element);
  const overflows = scrollHeight > clientHeight || scrollWidth > clientWidth;
  return overflows && element !== document.documentElement && /auto|scroll/.test(getComputedStyle(element).overflow);
}

/** @param {Element} element @returns {Edges | null} */
function edgesOf(element) {
  const { left, top, right, bottom, width } = unshadowed(element).getBoundingClientRect();
  return width ? { left, top, right, bottom } : null;
}

/** Where the frame's own window begins, and by how much the page scales it. @param {Element} frame */
function windowOf(frame) {
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const [x, y] = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
  return { x: left + scale * x, y: top + scale * y, scale };
}

/** @param {Element} frame @param {number} x @param {number} y */
function pointIn(frame, x, y) {
  const origin = windowOf(frame);
  return { x: (x - origin.x) / origin.scale, y: (y - origin.y) / origin.scale };
}

/** @param {Element} frame @param {Edges} inner @returns {Edges | null} */
function outOfFrame(frame, inner) {
  const { x, y, scale } = windowOf(frame);
  const [left, top] = [Math.max(inner.left, 0), Math.max(inner.top, 0)];
  const [right, bottom] = [Math.min(inner.right, frame.clientWidth), Math.min(inner.bottom, frame.clientHeight)];
  if (right <= left || bottom <= top) return null;
  return { left: x + scale * left, top: y + scale * top, right: x + scale * right, bottom: y + scale * bottom };
}

const reach = new Reach();
