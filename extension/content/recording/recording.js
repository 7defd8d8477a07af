// Records this frame for one visit: joins the signals to the snapshots that their elements are in.

/** After a change of address in the page, how long the old content may still be showing. */
const LONGEST_STALE = 5000;
const FEW_CHANGES = 6;
/** More than "Loading…" takes. */
const FEW_CHARACTERS = 20;

/** Enough of a page to tell whether it has been drawn anew.
 * @typedef {{title: string, heading: string, characters: number}} Gist */

/** `elements` lead outwards from the one acted on. `inner` is its place in a child frame's snapshot.
 * `seen` has the snapshots from when it was done, the later first.
 * @typedef {{draft: Draft, elements: Element[], inner?: Protocol.Target, seen: Captured[],
 *   wasMuted?: boolean}} Waiting */

class Recording {
  lifetime = new Lifetime();
  presence = new Presence(this.lifetime, () => this.#beforeInput());
  /** @type {Outlet} */
  outlet;
  began = Date.now();
  capturer = new Capturer(this);
  viewing = new Viewing(this);
  effects = new Effects(this.lifetime);
  /** The page when it was last captured. @type {Gist | undefined} */
  gist;
  #muted = false;
  #isEnding = false;
  /** What signals have yet to send. @type {(() => void)[]} */
  beforeEnd = [];
  /** @type {Waiting[]} */
  #waiting = [];
  #began = performance.now();
  #staleGist;

  /** @param {Typing} typing
   * @param {Gist} [staleGist] that of the previous visit in this document, if its content still shows */
  constructor(typing, staleGist) {
    // A title that has not changed yet is the last page's.
    const title = staleGist?.title === document.title ? "" : pageTitle();
    this.outlet = window === top ? new VisitOutlet(title) : new FrameOutlet();
    this.typing = typing;
    this.noteSearches = watchSearches(this, typing.searches);
    this.#staleGist = staleGist;
    watchSelections(this);
    const { fill, picking } = watchForms(this);
    this.picking = picking;
    this.clicks = new Clicks(this, fill);
    // Capturing begins when the pointer presses something new, so that it is done by the click.
    this.lifetime.listen(window, "pointerdown", (event) => {
      if (!this.capturer.latest?.numbers.has(realTarget(event))) this.capturer.hurry();
    });
    this.lifetime.listen(document, "visibilitychange", () => (document.hidden ? this.#hide() : this.#show()));
    this.capturer.noteChange("content");
  }

  /** Until when capturing must wait, lest the last address's content be taken for this one's; or 0. */
  staleUntil() {
    const until = this.#began + LONGEST_STALE;
    if (!this.#staleGist || this.capturer.latest || performance.now() > until) return 0;
    const [before, now] = [this.#staleGist, gistOfPage()];
    const isRewritten = now.heading !== before.heading || Math.abs(now.characters - before.characters) > FEW_CHARACTERS;
    return isRewritten || this.capturer.changes.ofContent >= FEW_CHANGES ? 0 : until;
  }

  /** @param {DraftDetails} details @param {Element} [element] */
  act(details, element) {
    this.send(this.prepare(details, element));
  }

  /** Notes where an action is, before the page answers it. Whether it counts may be decided later.
   * @param {DraftDetails} details @param {Element} [element] @returns {Waiting} */
  prepare(details, element) {
    const draft = /** @type {Draft} */ ({ id: newId(), time: Date.now(), ...details });
    const question = draft.kind === "fill" ? draft.target.label : undefined;
    if (element && "target" in draft) draft.target.heading = nearestHeading(element, question);
    return this.#look({ draft, elements: lineage(element ?? null), seen: [] });
  }

  /** @param {Waiting} waiting */
  send(waiting) {
    if (this.#muted || waiting.wasMuted) return;
    this.#waiting.push(waiting);
    if (!this.capturer.isBusy || (this.#waiting.length === 1 && isPlaced(waiting))) this.#flush();
  }

  /** @param {number} frame @param {Draft[]} drafts */
  actInFrame(frame, drafts) {
    if (!childFrames.elementOf(frame)) this.capturer.hurry();
    const elements = lineage(childFrames.elementOf(frame) ?? null);
    for (const draft of drafts) {
      this.send(this.#look({ draft, elements, inner: "target" in draft ? draft.target : undefined, seen: [] }));
    }
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.viewing.pause();
    this.#muted = muted;
    this.viewing.lookAgain();
  }

  captured() {
    this.gist = gistOfPage();
    this.noteSearches();
    this.#flush();
    this.viewing.lookAgain();
  }

  /** Actions that waited for the snapshot go without it. */
  captureFailed() {
    this.#flush();
  }

  /** @param {{lastLook: boolean}} options a page that is left before it has settled is captured as it goes */
  end({ lastLook }) {
    if (lastLook && !this.capturer.latest) this.capturer.hurry();
    this.#isEnding = true;
    this.#hide();
    this.outlet.close();
    this.capturer.changes.stop();
    this.effects.stop();
    this.lifetime.end();
  }

  /** Begins a capture if the action needs one. At the end, the next address's content may be showing.
   * @param {Waiting} waiting @returns {Waiting} */
  #look(waiting) {
    const { capturer } = this;
    capturer.changes.catchUp();
    const before = capturer.latest ? [capturer.latest] : [];
    const isDue = waiting.elements.length && (capturer.outOfDate || !isPlaced({ ...waiting, seen: before }));
    if (isDue && !this.#muted && !this.#isEnding) capturer.hurry();
    return { ...waiting, seen: capturer.latest ? [capturer.latest, ...before] : [], wasMuted: this.#muted };
  }

  #flush() {
    const waiting = this.#waiting.splice(0);
    if (waiting.length) this.outlet.actions(waiting.map((each) => placed(each, this.capturer.latest)));
  }

  #beforeInput() {
    this.viewing.beforeInput();
    if (performance.now() > this.presence.idleAt) this.lifetime.after("return", 0, () => this.capturer.plan());
  }

  #hide() {
    for (const send of this.beforeEnd) send();
    this.viewing.pause();
    this.#flush();
    this.lifetime.cancelAll();
  }

  #show() {
    this.presence.noteInput();
    this.capturer.plan();
    this.viewing.lookAgain();
  }
}

/** Whether it need not wait for another snapshot. @param {Waiting} waiting */
function isPlaced({ elements: [element], inner, seen }) {
  const holds = (/** @type {Captured} */ { numbers, frames }) =>
    numbers.has(element) && (!inner || frames.get(element)?.id === inner.snapshot);
  return !element || seen.some(holds);
}

/** Names the innermost of the action's elements that a snapshot holds.
 * @param {Waiting} waiting @param {Captured | undefined} latest @returns {Draft} */
function placed({ draft, elements, inner, seen }, latest) {
  if (!("target" in draft)) return draft;
  const { label, heading } = draft.target;
  for (const element of elements) {
    for (const captured of inner ? [latest, ...seen] : [...seen, latest]) {
      const [number, frame] = [captured?.numbers.get(element), captured?.frames.get(element)];
      if (!captured || number === undefined) continue;
      const exact = frame && frame.id === inner?.snapshot ? frame.start + (inner.element ?? 0) : number;
      return { ...draft, target: { label, heading, snapshot: captured.id, element: exact } };
    }
  }
  return { ...draft, target: { label, heading } };
}

/** @returns {Gist} */
function gistOfPage() {
  const heading = document.querySelector("h1")?.textContent ?? "";
  return { title: document.title, heading, characters: document.body?.textContent?.length ?? 0 };
}
