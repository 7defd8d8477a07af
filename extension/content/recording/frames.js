// What this frame's child frames have reported. It comes by way of the background, where no page can listen.

/** @typedef {{id: string, index: number, snapshot: Protocol.Snapshot, sight?: Sight}} ChildFrame */

class ChildFrames {
  /** By the browser's frame ids. @type {Map<number, ChildFrame>} */
  reports = new Map();
  /** @type {Map<number, WeakRef<Element>>} */
  #elements = new Map();
  /** @type {Map<number, Window | null>} */
  #windows = new Map();

  /** @param {number} frame @param {FrameSnapshot} report */
  add(frame, { id, index, json }) {
    for (const [other, view] of this.#windows) if (view?.closed) this.remove(other);
    this.reports.set(frame, { id, index, snapshot: JSON.parse(json) });
    this.#windows.set(frame, index >= 0 && index < window.length ? window[index] : null);
  }

  /** @param {number} frame */
  remove(frame) {
    for (const map of [this.reports, this.#elements, this.#windows]) map.delete(frame);
  }

  /** @param {number} frame */
  elementOf(frame) {
    return this.#elements.get(frame)?.deref();
  }

  /** The id of the recorded frame that the element shows. @param {Element} element */
  frameIn(element) {
    return [...this.reports.keys()].findLast((frame) => this.elementOf(frame) === element);
  }

  /** A frame inside a shadow root has no index among its parent's, and is told by its size. @param {Element} element */
  shownIn(element) {
    const { contentWindow, clientWidth, clientHeight } = /** @type {HTMLIFrameElement} */ (element);
    const inShadow = element.getRootNode() !== document;
    for (const [frame, report] of this.reports) {
      const [width, height] = report.snapshot.window;
      const isFree = (this.elementOf(frame) ?? element) === element;
      const fits = inShadow && isFree && report.index < 0 && width === clientWidth && height === clientHeight;
      if (!fits && !(contentWindow && this.#windows.get(frame) === contentWindow)) continue;
      this.#elements.set(frame, new WeakRef(element));
      return report;
    }
    return undefined;
  }
}

const childFrames = new ChildFrames();
