// Counts the time for which each sight lasts while the visitor is present. Child frames report theirs to the top.

/** @type {Protocol.MAX_VIEW_ELEMENTS} */
const MAX_VIEW_ELEMENTS = 2000;
const TICK = 1000;
/** A longer pause between ticks is the machine asleep. */
const LONGEST_TICK = 2500;
const FIRST_REPORT = 3000;
const LONGEST_REPORT = 30_000;
const LOOK_DELAY = 150;
const POINTER_REST = 500;
const MANY_POINTS = 377;
const FEW_POINTS = 89;
const COSTLY_LOOK = 40;

class Viewing {
  /** @type {Sight | undefined} */
  #sight;
  #since = 0;
  #duration = 0;
  #reportAfter = FIRST_REPORT;
  /** When time was last counted, or undefined while it is not being counted. @type {number | undefined} */
  #counted;
  /** @type {Map<Element, number>} */
  #pointed = new Map();
  #lastMove = 0;
  #lastTold = 0;
  /** When the window last moved, if the sight has not been measured since. @type {number | undefined} */
  #moved;
  #points = MANY_POINTS;
  /** @type {SlicedWork | undefined} */
  #look;
  #recording;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
    recording.lifetime.listen(window, "scroll resize", () => (this.#moved = performance.now()));
    recording.lifetime.listen(window, "scroll resize transitionend toggle", () => this.lookAgain());
    recording.lifetime.listen(window, "pointermove", (event) => this.#point(event));
    recording.lifetime.listen(window, "blur", ({ target }) => target === window && this.#count());
  }

  lookAgain() {
    const { lifetime, capturer } = this.#recording;
    if (document.hidden || lifetime.awaits("look")) return;
    lifetime.after("look", this.#sight ? LOOK_DELAY + 15 * (this.#look?.cost ?? 0) : 0, () => {
      if (lifetime.awaits("sight")) this.lookAgain();
      else if (capturer.latest) (this.#look = new SlicedWork(lifetime, "sight", this.#measure(capturer.latest))).run();
    });
  }

  beforeInput() {
    const now = performance.now();
    if (window === top) {
      if (this.#counted === undefined && this.#sight && !document.hidden) this.#resume();
    } else if (now - this.#lastTold > TICK) {
      this.#lastTold = now;
      tellParent({ kind: "input" });
    }
  }

  pause() {
    this.#count();
    this.#report();
    this.#counted = undefined;
    this.#recording.lifetime.cancel("tick");
  }

  /** @param {Captured} captured @returns {Generator<void>} */
  *#measure(captured) {
    const moved = this.#moved;
    const sight = yield* measureSight(captured, this.#points);
    if (this.#moved === moved) this.#moved = undefined;
    if ((this.#look?.cost ?? 0) > COSTLY_LOOK) this.#points = FEW_POINTS;
    if (window !== top) return tellParent({ kind: "sight", sight });
    if (JSON.stringify(sight) !== JSON.stringify(this.#sight)) {
      this.#count();
      // A costly look is put off, and what it finds has been showing since the window came to rest.
      const carried = moved === undefined ? 0 : Math.min(this.#duration, performance.now() - moved);
      this.#duration -= carried;
      this.#report();
      [this.#duration, this.#since] = [carried, Date.now() - Math.round(carried)];
      [this.#sight, this.#reportAfter] = [sight, FIRST_REPORT];
    }
    if (this.#counted === undefined && performance.now() < this.#recording.presence.idleAt) this.#resume();
  }

  #resume() {
    this.#counted = performance.now();
    this.#recording.lifetime.after("tick", TICK, () => this.#tick());
  }

  #tick() {
    if (performance.now() > this.#recording.presence.idleAt || !document.hasFocus()) return this.pause();
    this.#count();
    if (this.#duration >= (this.#moved === undefined ? this.#reportAfter : LONGEST_REPORT)) {
      this.#report();
      this.#reportAfter = Math.min(2 * this.#reportAfter, LONGEST_REPORT);
    }
    this.#recording.lifetime.after("tick", TICK, () => this.#tick());
  }

  #count() {
    if (this.#counted === undefined) return;
    const now = performance.now();
    const elapsed = Math.min(Math.min(now, this.#recording.presence.idleAt) - this.#counted, LONGEST_TICK);
    this.#counted = now;
    // Focus is lost before the `blur` that tells of it, so the time up to that event still counts.
    if (elapsed <= 0 || !(document.hasFocus() || elapsed < TICK)) return;
    if (!this.#duration) this.#since = Date.now() - Math.round(elapsed);
    this.#duration += elapsed;
  }

  #report() {
    const [sight, duration, captured] = [this.#sight, Math.round(this.#duration), this.#recording.capturer.latest];
    const [pointed] = [...this.#pointed].sort((one, other) => other[1] - one[1]);
    this.#duration = 0;
    this.#pointed.clear();
    if (!sight || !duration) return;
    // Where the pointer rests among a form's choices could tell which was chosen.
    const [under] = pointed ?? [];
    const lifted = under && (around(under, "form") ?? around(under, GROUP_SELECTOR) ?? keyboardOf(under) ?? under);
    const pointer = lifted && captured?.id === sight.snapshot ? numberAround(lifted, captured) : undefined;
    this.#recording.act({
      kind: "view",
      time: this.#since,
      duration,
      snapshot: sight.snapshot,
      window_area: innerWidth * innerHeight,
      elements: sight.elements.slice(0, MAX_VIEW_ELEMENTS),
      areas: sight.areas.slice(0, MAX_VIEW_ELEMENTS),
      ...(pointer !== undefined && { pointer, pointer_duration: Math.round(pointed[1]) }),
    });
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const [element, moving] = [event.composedPath()[0], event.timeStamp - this.#lastMove];
    this.#lastMove = event.timeStamp;
    if (moving > POINTER_REST || this.#counted === undefined || !(element instanceof Element)) return;
    this.#pointed.set(element, (this.#pointed.get(element) ?? 0) + moving);
  }
}
