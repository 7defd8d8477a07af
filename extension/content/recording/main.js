// Starts and ends recordings as the address, the tab and the visitor's choices change.
//
//   no recording ── visible and permitted ──▶ recording ── another page in this document ──▶ the next recording
//        ▲                                        │
//        └──── pagehide, or no longer permitted ──┘

/** What a press, a key or an edit gives. */
const INPUT_EVENTS =
  "pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart touchend focusin focusout " +
  "keydown keyup keypress beforeinput textInput input compositionstart compositionupdate compositionend copy cut paste";

class Recorder {
  /** @type {Recording | undefined} */
  recording;
  /** @type {Tool | undefined} */
  tool;
  /** Set once the tools' scripts are in the page. @type {((tool: Tool) => void) | undefined} */
  toggleTool;
  /** Lets a tool keep input for itself. @type {((event: Event) => void) | undefined} */
  hearFirst;
  /** @type {Gist | undefined} */
  #staleGist;
  #page = pageOf(location);
  #questions = 0;
  #early;
  #typing;

  constructor() {
    const always = new Lifetime();
    // Listeners run in the order of their adding, and a tool's own would come after the page's and the signals'.
    always.listen(window, INPUT_EVENTS, (event) => this.hearFirst?.(event));
    this.#typing = new Typing(always);
    this.#typing.onRelease = () => this.recording?.capturer.noteChange("content");
    this.#early = new EarlyClicks(always);
    always.listen(window, "pagehide", () => {
      this.#early.sendUnasked();
      this.#stop({ lastLook: true });
      leaveLastWords();
    });
    always.listen(window, "pageshow", ({ persisted }) => persisted && this.#ask());
    always.listen(document, "visibilitychange", () => this.recording || this.#ask());
    always.listen(window, "popstate hashchange", () => this.#addressChanged(false));
    const navigation = Reflect.get(window, "navigation");
    if (navigation instanceof EventTarget) {
      always.listen(navigation, "currententrychange", (event) =>
        this.#addressChanged(event.navigationType === "replace"),
      );
    }
    watchAddressForms(always);
    chrome.runtime.onMessage.addListener((/** @type {BackgroundToContent} */ message, _sender, respond) => {
      if (message.type === "permission-changed") this.#ask(true);
      else if (message.type === "from-frame") this.#hearFrame(message);
      else if (message.type === "typed") this.#typing.hear(message);
      else if (message.type === "readiness") respond(this.#readiness(message));
      else if (message.type === "from-parent") return Boolean(reach.answer(message.question).then(respond));
      else if (message.type === "renewing") return Boolean(this.#finish().then(respond));
      else {
        if (message.type === "toggle") this.toggleTool?.(message.tool);
        respond({ snapshot: this.recording?.capturer.latest?.id, tool: this.tool, hasTools: Boolean(this.toggleTool) });
      }
    });
    this.#ask();
  }

  /** While the visitor points at values, nothing is activity. @param {Tool | undefined} tool */
  use(tool) {
    this.tool = tool;
    this.recording?.mute(tool === "picker");
  }

  /** A tab that opened in the background, was restored or is prerendered has no visit until it is shown.
   * What was clicked just as a site is switched on, or a pause ends, may be from before. */
  async #ask(isAfterChange = false) {
    if (document.hidden && !this.recording) return;
    const question = ++this.#questions;
    if (!this.recording && !isAfterChange) this.#early.hold();
    /** @type {Permission | false} */
    const permission = await insist({ type: "permission", url: location.href });
    if (question !== this.#questions) return;
    if (permission) {
      addressRules.searchWords = permission.searchWords;
      this.#typing.permit(permission);
    }
    if (!permission || !permission.record) {
      this.#early.release(undefined);
      this.#stop({ lastLook: false });
      for (const frame of childFrames.reports.keys()) childFrames.remove(frame);
      return;
    }
    rememberEntered(permission.entered);
    if (!document.hidden) this.recording ??= new Recording(this.#typing, this.#staleGist);
    if (this.tool === "picker") this.recording?.mute(true);
    this.recording?.noteSearches();
    if (this.recording) this.#staleGist = undefined;
    this.#early.release(this.recording);
  }

  /** @param {boolean} replaced a map or a filter rewrites the query all the time, and stays one page */
  #addressChanged(replaced) {
    const [before, page] = [this.#page, pageOf(location)];
    if (page.path === before.path && page.query === before.query) return;
    this.#page = page;
    if (!replaced) this.#typing.moveOn();
    if (!replaced || page.path !== before.path) {
      this.recording?.capturer.changes.catchUp();
      if (page.path !== before.path) this.#staleGist = this.recording && (this.recording.gist ?? gistOfPage());
      this.#stop({ lastLook: false, keepsPicker: true });
    }
    this.#ask();
  }

  /** A list that grows as it is scrolled may change the address under the picker.
   * @param {{lastLook: boolean, keepsPicker?: boolean}} options */
  #stop(options) {
    this.#questions++;
    if (this.tool === "picker" && !options.keepsPicker) this.toggleTool?.("picker");
    this.recording?.end(options);
    this.recording = undefined;
  }

  /** @param {AskReadiness} question @returns {Readiness} */
  #readiness({ quiet }) {
    const lastInput = this.recording?.presence.lastInput ?? -Infinity;
    return { busy: performance.now() - lastInput < quiet, driven: navigator.webdriver };
  }

  /** Ends the recording, and waits until the background has all of it. */
  async #finish() {
    this.#stop({ lastLook: true });
    await Promise.all(unconfirmed.values());
  }

  /** @param {FromFrame} message */
  #hearFrame({ frame, report }) {
    const known = childFrames.reports.get(frame);
    if (report.kind === "actions") this.recording?.actInFrame(frame, report.drafts);
    else if (report.kind === "input") this.recording?.presence.noteInput();
    else if (report.kind === "sight") {
      if (known) known.sight = report.sight;
      this.recording?.viewing.lookAgain();
    } else {
      if (report.kind === "snapshot") childFrames.add(frame, report);
      else childFrames.remove(frame);
      this.recording?.capturer.noteChange("content");
    }
  }
}

/** A fragment that is a route is part of the path; one that names a place in the page is not.
 * @param {Location} address */
function pageOf({ pathname, search, hash }) {
  return { path: pathname + (/^#(!|.*[/=])/.test(hash) ? hash : ""), query: search };
}

const recorder = new Recorder();
