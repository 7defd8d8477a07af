// Makes or changes a template from clicks. A shield over the page takes them, so that none reaches a link.
const KEPT_FROM_PAGE =
  "pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart touchend " +
  "keydown keyup keypress";
const PICKER_INTERVAL = 400;
const TYPING_PAUSE = 300;
const LINE_OF_WHEEL = 20;

class Picker {
  /** What was not saved when the picker last closed. @type {TemplateDraft | undefined} */
  static #left;
  canvas = new Canvas(PANEL_STYLE + PICKER_STYLE);
  draft = Picker.#left?.isOfThisPage && Picker.#left.isUnsaved ? Picker.#left : new TemplateDraft();
  /** Clicks add to this field or take from it, rather than begin another. @type {PickedField | undefined} */
  correcting;
  /** The next click takes the place of all that this field has. @type {PickedField | undefined} */
  #repicking;
  #panel = new Panel(this);
  #shield = made("div", { className: "shield" });
  /** @type {Handle | false} */
  #hovered = false;
  /** The daemon is asked one thing at a time. */
  #work = Promise.resolve();
  /** A frame takes a moment to say what was clicked. */
  #picking = Promise.resolve();
  /** @type {Set<string>} */
  #waiting = new Set();
  #askedSnapshot = "";
  /** Said in place of the count of records, until the next change. */
  #news = "";

  constructor() {
    const { layer, lifetime } = this.canvas;
    Picker.#left = this.draft;
    layer.append(this.#shield, this.#panel.element);
    lifetime.listen(window, KEPT_FROM_PAGE, (event) => this.#hear(event));
    lifetime.listen(this.#shield, "pointermove", async ({ clientX, clientY }) => {
      this.#hovered = await reach.handleAt(clientX, clientY);
      this.#draw();
    });
    this.#shield.addEventListener("wheel", (event) => event.isTrusted && this.#scroll(event), { passive: false });
    this.#panel.say("Reading the page…");
    this.#watch();
  }

  /** @param {string} [template] another of the site's, or none for a new one */
  load(template) {
    this.#inTurn("load", async () => {
      // One that is loaded again may have been renamed or removed.
      this.draft.template = template ?? null;
      if (await this.#ask("open")) await this.#ask("preview");
    });
  }

  suggest() {
    this.#touch();
    this.#inTurn("suggest", () => this.#ask("suggest"));
  }

  save() {
    // A later preview would wipe out the reason for a refusal.
    this.canvas.lifetime.cancel("preview");
    this.correct(undefined);
    this.#inTurn("save", async () => {
      const saved = await this.#ask("save");
      if (!saved) return;
      const { listsPages } = this.draft;
      this.draft = Picker.#left = Object.assign(new TemplateDraft(), { template: saved.template, listsPages });
      this.#news = `Saved ${saved.file}.${saved.is_changed ? " Your stored visits are being read." : ""}`;
      this.#panel.askToDiscard(false);
      await this.#ask("open");
    });
  }

  close() {
    if (this.draft.isUnsaved) this.#panel.askToDiscard(true);
    else tools.close();
  }

  discard() {
    Picker.#left = undefined;
    tools.close();
  }

  /** Tells whether clicks now reach the page. */
  toggleShield() {
    this.#hovered = false;
    return this.#shield.classList.toggle("lifted");
  }

  /** @param {boolean} isWanted */
  listPages(isWanted) {
    if (isWanted === this.draft.listsPages) return;
    this.draft.listsPages = isWanted;
    this.#preview();
  }

  /** @param {Partial<Pick<TemplateDraft, "concept" | "inRows" | "coverage">>} choices */
  choose(choices) {
    Object.assign(this.draft, choices);
    this.#changed("concept" in choices ? TYPING_PAUSE : 0);
  }

  /** @param {PickedField} field @param {Partial<PickedField>} changes */
  change(field, changes) {
    if (changes.source && !field.elements.length) field.elements = field.examples;
    Object.assign(field, changes, { isChanged: true });
    this.#changed("name" in changes ? TYPING_PAUSE : 0);
  }

  /** @param {PickedField | undefined} field */
  correct(field) {
    [this.correcting, this.#repicking] = [field, undefined];
    this.#tell(field ? `Click a value that “${field.shownName}” missed, or one that is lit by mistake.` : "");
  }

  /** @param {PickedField} field */
  repick(field) {
    [this.correcting, this.#repicking] = [field, field];
    this.#tell(`Click the right ${field.shownName}.`);
  }

  /** @param {PickedField} field */
  drop(field) {
    this.draft.fields = this.draft.fields.filter((other) => other !== field);
    this.correct(undefined);
    this.#changed();
  }

  /** @param {string} news */
  #tell(news) {
    this.#news = news;
    this.#panel.say(news);
    this.#panel.showFields();
    if (!news) this.#preview();
  }

  #touch() {
    this.draft.isTouched = true;
    this.#panel.askToDiscard(false);
    if (!this.correcting) this.#news = "";
  }

  /** @param {number} [delay] */
  #changed(delay = 0) {
    this.#touch();
    this.canvas.lifetime.after("preview", delay, () => this.#preview());
  }

  #preview() {
    this.#inTurn("preview", () => this.#ask("preview"));
  }

  /** A job that is waiting already is not added again. @param {string} name @param {() => Promise<unknown>} job */
  #inTurn(name, job) {
    if (this.#waiting.has(name)) return;
    this.#waiting.add(name);
    const run = async () => {
      await this.#picking;
      this.#waiting.delete(name);
      if (this.draft.template !== null || name === "load" || (await this.#ask("open"))) await job();
    };
    this.#work = this.#work.then(run).catch((error) => console.error("Pagetrail's picker failed.", error));
  }

  /** @param {NonNullable<Protocol.Pointing["step"]>} step */
  async #ask(step) {
    const { reply, error = "" } = await this.draft.ask(step);
    this.#panel.complain(error);
    if (!reply) return undefined;
    this.#panel.show(reply);
    const found = reply.picks.length ? `${recordsInWords(reply.records)} here.` : "";
    this.#panel.say(this.#news || found.replace("no", "No") || "Click a value on the page, and name it.");
    this.#draw();
    return reply;
  }

  /** Follows the page as it moves, and as it loads more rows. */
  #watch() {
    // A page that draws itself anew may take the canvas with it.
    if (!this.canvas.host.isConnected) return tools.close();
    const latest = recorder.recording?.capturer.latest?.id;
    if (latest && this.draft.recording !== recorder.recording) this.#changePage();
    if (latest && latest !== this.#askedSnapshot) {
      this.#askedSnapshot = latest;
      this.#preview();
    }
    this.#draw();
    this.canvas.lifetime.after("watch", PICKER_INTERVAL, () => this.#watch());
  }

  #changePage() {
    if (this.draft.isUnsaved && this.draft.isOfThisPage) this.draft.recording = recorder.recording;
    else {
      this.draft = Picker.#left = new TemplateDraft();
      this.correct(undefined);
    }
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  #hear(event) {
    const { root, host } = this.canvas;
    if (event.target !== host && this.#shield.classList.contains("lifted")) return;
    event.stopImmediatePropagation();
    if (event instanceof KeyboardEvent) {
      if (event.type === "keydown" && event.key === "Escape" && !event.isComposing) this.#escape();
    } else if (event.type === "click" && event.target === host) {
      const pressed = event.detail ? root.elementFromPoint(event.clientX, event.clientY) : root.activeElement;
      // A double click is one press, though another control may have come under the pointer by its second half.
      if (event.detail > 1) return;
      if (pressed === this.#shield) this.#picking = this.#picking.then(() => this.#pick(event));
      else this.#panel.press(pressed);
    }
  }

  #escape() {
    if (this.correcting) this.correct(undefined);
    else if (this.#panel.isAsking) this.#panel.askToDiscard(false);
    else this.close();
  }

  /** The shield hides frames and inner scrollers from the wheel. @param {WheelEvent} event */
  async #scroll(event) {
    const { clientX: x, clientY: y, deltaMode, deltaX, deltaY, ctrlKey } = event;
    const isInner = (/** @type {Element} */ element) => isFrame(element) || isScroller(element);
    if (ctrlKey || !drawnLineage(seenAt(x, y) ?? null).some(isInner)) return;
    event.preventDefault();
    const unit = deltaMode ? LINE_OF_WHEEL : 1;
    await reach.scrollAt({ kind: "scroll", x, y, left: unit * deltaX, top: unit * deltaY });
    this.#draw();
  }

  /** @param {MouseEvent} event */
  async #pick({ clientX, clientY }) {
    const handle = await reach.handleAt(clientX, clientY);
    if (!handle) return this.#panel.complain("That frame is not recorded. Switch its site on to point inside it.");
    const field = this.correcting;
    if (field && field === this.#repicking) {
      this.change(field, { elements: [handle], rejected: [], source: "" });
      this.correct(undefined);
    } else if (field) {
      const rejected = await oneAt(field.rejected, clientX, clientY);
      const lit = await oneAt(field.matches, clientX, clientY);
      this.change(field, rejected ? takenBack(field, rejected) : corrected(field, handle, lit));
    } else {
      this.draft.fields.push(pickedField({ elements: [handle], matches: [handle] }));
      this.#panel.showFields(this.draft.fields.at(-1));
      this.#changed();
    }
  }

  #draw() {
    /** @type {Outlined[]} */
    const outlined = this.draft.fields.flatMap(({ shownName: name, matches, rejected }, position) => {
      const look = /** @type {const} */ ("filled");
      const lit = matches.filter((match) => !rejected.includes(match));
      const tone = toneOf(position);
      /** @type {Outlined[]} */
      const left = rejected.map((each) => ({ name: "", elements: [each], tone, look: "outer" }));
      return [...lit.map((match) => ({ name, elements: [match], tone, look })), ...left];
    });
    if (this.#hovered) outlined.push({ name: "", elements: [this.#hovered], tone: "#64748b", look: "outer" });
    this.canvas.show(outlined);
  }
}

/** The first of them that is drawn at a point. @param {Handle[]} handles @param {number} x @param {number} y */
async function oneAt(handles, x, y) {
  const boxes = await reach.boxesOf(handles);
  const holdsPoint = (/** @type {Edges | null} */ box) =>
    box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return handles.find((_, position) => holdsPoint(boxes[position]));
}

/** A second click on what was rejected undoes the first. @param {PickedField} field @param {Handle} handle */
function takenBack({ elements, rejected, saved }, handle) {
  return {
    elements: elements.length || saved ? elements : [handle],
    rejected: rejected.filter((each) => each !== handle),
  };
}

/** A saved field has no picks, so it begins with what it finds in its first record.
 * @param {PickedField} field @param {Handle} clicked @param {Handle | undefined} lit */
function corrected({ elements, examples, rejected, source, shown }, clicked, lit) {
  const known = (elements.length ? elements : examples).filter((each) => each !== lit && !rejected.includes(each));
  return {
    source: source || (known.length ? (shown?.source ?? "") : ""),
    elements: lit ? known : [...known, clicked],
    rejected: lit ? [...rejected, lit] : rejected.filter((each) => each !== clicked),
  };
}
