// Decides when to capture this frame, and keeps the latest snapshot's numbering.

const QUIET = 250;
const LONGEST_UNSETTLED = 1200;
const SCROLLING = 300;
const FIRST_GAP = 400;
const RESTLESS_GAP = 5000;
const LONGEST_GAP = 120_000;
/** The most that an action may hold up the page, so that its element is in a snapshot before it goes. */
const HURRY = 30;
const SMALL_PAGE = 4000;

/**
 * `frames` has the id and first number of each frame's snapshot that is part of this one.
 * @typedef {{id: string, numbers: Map<Element, number>, frames: Map<Element, {id: string, start: number}>}} Captured
 */

class Capturer {
  /** @type {Captured | undefined} */
  latest;
  changes;
  /** @type {string[]} */
  #pieces = [];
  /** @type {SlicedWork | undefined} */
  #work;
  #cost = 0;
  #lastBegun = -Infinity;
  #gap = FIRST_GAP;
  #contentCaptured = 0;
  #hasFailed = false;
  /** When the first and the last change that is not yet captured came, and whether all were restless.
   * @type {{first: number, last: number, restless: boolean} | undefined} */
  #dirty;
  #recording;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
    const { lifetime, presence } = recording;
    this.changes = new Changes(presence, (kind) => this.noteChange(kind));
    lifetime.listen(window, "DOMContentLoaded", () => this.noteChange("content"));
    lifetime.listen(window, "load resize", ({ target }) => {
      if (target === window || target === document) this.noteChange("looks");
    });
  }

  /** Whether a snapshot is on its way. */
  get isBusy() {
    return (!this.latest && !this.#hasFailed) || this.#work !== undefined;
  }

  get outOfDate() {
    return !this.latest || this.changes.ofContent > this.#contentCaptured;
  }

  /** @param {"content" | "looks" | "restless"} kind */
  noteChange(kind) {
    const now = performance.now();
    const wasRestless = this.#dirty?.restless;
    if (!this.#dirty || (wasRestless && kind !== "restless")) {
      this.#dirty = { first: now, last: now, restless: kind === "restless" };
    } else if (kind === "restless") return;
    this.#dirty.last = now;
    if (wasRestless !== this.#dirty.restless || kind === "content") this.plan();
  }

  /** Also call this when the tab shows again, or the visitor returns. */
  plan() {
    const { lifetime, presence } = this.#recording;
    if (document.hidden || document.readyState === "loading") return;
    if (this.#work && !this.#work.done) {
      if (!lifetime.awaits("capture")) this.#work.run();
    } else if (this.#dirty && (!this.latest || performance.now() < presence.idleAt)) {
      lifetime.after("settle", this.#due() - performance.now(), () => {
        if (this.#due() > performance.now() + 1) this.plan();
        else this.#begin().run();
      });
    }
  }

  /** Captures now. A small page is done when this returns. */
  hurry() {
    if (this.#recording.staleUntil() || !document.documentElement) return;
    const work = this.#work && !this.#work.done ? this.#work : this.#begin();
    const isSmall = this.latest
      ? this.#cost - work.cost < HURRY
      : document.getElementsByTagName("*").length < SMALL_PAGE;
    work.run(isSmall ? HURRY : undefined);
  }

  /** Each capture that the visitor did not prompt waits twice as long, and a costly one longer still. */
  #due() {
    if (!this.#dirty) return Infinity;
    const { first, last, restless } = this.#dirty;
    const { lastAct, lastScroll } = this.#recording.presence;
    const settled = Math.max(Math.min(last + QUIET, first + LONGEST_UNSETTLED), this.#recording.staleUntil());
    if (!this.latest) return settled;
    if (restless) return this.#lastBegun + Math.max(this.#gap, RESTLESS_GAP, 200 * this.#cost);
    // A virtual list's rows may be gone again before the page settles.
    if (this.outOfDate && Math.abs(last - lastScroll) < SCROLLING) return this.#lastBegun + 40 + 4 * this.#cost;
    const prompted = lastAct > this.#lastBegun && this.outOfDate;
    const gap = prompted ? FIRST_GAP + 10 * this.#cost : Math.max(this.#gap, 20 * this.#cost);
    return Math.max(settled, this.#lastBegun + (this.outOfDate ? Math.min(gap, RESTLESS_GAP + 100 * this.#cost) : gap));
  }

  #begin() {
    const { lifetime, presence } = this.#recording;
    lifetime.cancel("settle");
    this.#recording.typing.lookAtFields();
    this.changes.catchUp();
    this.#gap = presence.lastAct > this.#lastBegun && this.outOfDate ? FIRST_GAP : Math.min(2 * this.#gap, LONGEST_GAP);
    this.#lastBegun = performance.now();
    this.#dirty = undefined;
    /** @type {Map<Element, string>} */
    const frameIds = new Map();
    const walk = new Walk((element) => {
      const frame = childFrames.shownIn(element);
      if (frame) frameIds.set(element, frame.id);
      return frame?.snapshot;
    });
    const resume = () => {
      this.#recording.picking.catchUp();
      walk.resume();
    };
    const steps = this.#capture(walk, frameIds);
    return (this.#work = new SlicedWork(lifetime, "capture", steps, resume, (error) => this.#fail(error)));
  }

  /** The page's next change brings another try. @param {unknown} error */
  #fail(error) {
    console.error("Pagetrail could not capture this page.", error);
    this.#work = undefined;
    if (!this.#hasFailed) this.#recording.outlet.actions([{ kind: "uncaptured", id: newId(), time: Date.now() }]);
    this.#hasFailed = true;
    this.#recording.captureFailed();
    this.plan();
  }

  /** @param {Walk} walk @param {Map<Element, string>} frameIds @returns {Generator<void>} */
  *#capture(walk, frameIds) {
    const [content, time] = [this.changes.ofContent, Date.now()];
    yield* walk.steps();
    for (const root of walk.shadowRoots) yield this.changes.watch(root);
    const pieces = [""];
    for (const part of snapshotJson(walk)) {
      if (pieces[pieces.length - 1].length > PIECE_LENGTH) pieces.push("");
      pieces[pieces.length - 1] += part;
      yield;
    }
    let same = pieces.length === this.#pieces.length;
    for (const [position, piece] of pieces.entries()) yield void (same &&= piece === this.#pieces[position]);
    const id = same && this.latest ? this.latest.id : newId();
    if (!same) yield* this.#recording.outlet.snapshot(id, time, pieces);

    const starts = [...walk.frameStarts];
    const frames = new Map(starts.map(([frame, start]) => [frame, { id: frameIds.get(frame) ?? "", start }]));
    this.latest = { id, numbers: walk.numbers, frames };
    this.#pieces = pieces;
    this.#contentCaptured = content;
    this.#cost = this.#work?.cost ?? 0;
    this.#work = undefined;
    this.#recording.captured();
    this.plan();
  }
}
