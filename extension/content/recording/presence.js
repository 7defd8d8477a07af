// Whether the visitor is there. Times are those of `performance.now`.

const IDLE_AFTER = 60_000;

class Presence {
  /** Any sign of the visitor. Coming to the page is one. */
  lastInput = performance.now();
  /** A press of a key or a pointer, or a turn of the wheel. */
  lastAct = -Infinity;
  lastScroll = -Infinity;
  #listener;

  /** @param {Lifetime} lifetime @param {() => void} listener hears of each input, before it is noted */
  constructor(lifetime, listener) {
    this.#listener = listener;
    lifetime.listen(window, "pointermove focus", () => this.noteInput());
    lifetime.listen(window, "pointerdown pointerup keydown wheel touchmove paste drop compositionupdate", () => {
      this.lastAct = performance.now();
      this.noteInput();
    });
    lifetime.listen(window, "scroll", () => (this.lastScroll = performance.now()));
  }

  noteInput() {
    this.#listener();
    this.lastInput = performance.now();
  }

  get idleAt() {
    return this.lastInput + IDLE_AFTER;
  }

  /** @param {number} milliseconds */
  actedWithin(milliseconds) {
    return performance.now() - this.lastAct < milliseconds;
  }
}
