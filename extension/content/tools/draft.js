// What has been picked and chosen since the template was last saved, and how that is put to the daemon.

/** `name`, `source` and `type` are empty until the visitor gives them. `saved` is the template's field, if it is one.
 * @typedef {{name: string, source: string, type: string, saved: string, isChanged: boolean, elements: Handle[],
 *   rejected: Handle[], matches: Handle[], examples: Handle[], shownName: string, shown?: Protocol.FieldPreview
 * }} PickedField */

const MOST_EXAMPLES = 12;
const MOST_CORRECTIONS = 50;
const LONGEST_CAPTURE = 3000;

/** @param {Partial<PickedField>} known @returns {PickedField} */
function pickedField(known) {
  const lists = { elements: [], rejected: [], matches: [], examples: [] };
  return { name: "", source: "", type: "", saved: "", isChanged: true, shownName: "", ...lists, ...known };
}

class TemplateDraft {
  /** @type {PickedField[]} */
  fields = [];
  /** Empty for a new one, and null until the page's own is loaded. @type {string | null} */
  template = null;
  version = "";
  concept = "";
  /** @type {boolean | null} */
  inRows = null;
  /** @type {Required<Protocol.Coverage>} */
  coverage = { scope: "", added: [], left_out: [] };
  listsPages = false;
  isTouched = false;
  recording = recorder.recording;
  /** The last question that had every pick. @type {{pointing: Protocol.Pointing, fields: PickedField[]} | undefined} */
  #lastWhole;
  /** The template that `inRows` was chosen for. */
  #opened = "";

  get isUnsaved() {
    return this.isTouched && Boolean(this.fields.length || this.template);
  }

  /** A list that grows as it is scrolled may change the address, and is the same page still. */
  get isOfThisPage() {
    const lit = this.fields.flatMap(({ matches }) => matches);
    return this.recording === recorder.recording || lit.some((handle) => reach.holds(handle));
  }

  /** Takes the fields' part of the answer. @param {NonNullable<Protocol.Pointing["step"]>} step
   * @returns {Promise<Answer<Protocol.Preview>>} */
  async ask(step) {
    const fields = step === "open" ? [] : [...this.fields];
    const numbered = await this.#numbered(fields);
    if (!numbered) return { error: "This page has not been captured yet." };
    const { captured, picks, isWhole } = numbered;
    const { template, concept, coverage } = this;
    const version = step === "open" ? "" : this.version;
    const inRows = step === "open" ? null : this.inRows;
    const choices = { template, version, concept, coverage, in_rows: inRows, lists_pages: this.listsPages };
    const pointing = { snapshot: captured.id, picks, step, ...choices };
    const { reply, error } = await askPreview(pointing);
    if (!reply) return { error };
    if (isWhole) this.#lastWhole = { pointing, fields: [...fields] };
    for (const { name, saved = "", elements } of reply.picks.slice(fields.length)) {
      const picked = await handlesIn(captured, elements);
      fields.push(pickedField({ name: saved && name, saved, isChanged: !saved, elements: picked }));
    }
    await this.#take(reply, fields, captured);
    if (step === "open") this.#open(reply, fields);
    else if (step === "suggest") this.fields.push(...fields.slice(picks.length));
    return { reply };
  }

  /** @param {Protocol.Preview} preview @param {PickedField[]} fields @param {Captured} captured */
  async #take({ picks, marks, fields: shown }, fields, captured) {
    const taken = fields.map(async (field, position) => {
      field.matches = await handlesIn(captured, marks[position].elements);
      field.examples = await handlesIn(captured, shown[position].examples);
      [field.shownName, field.shown] = [picks[position].name, shown[position]];
    });
    await Promise.all(taken);
  }

  /** What was changed here is kept, over the template as its file now has it.
   * @param {Protocol.Preview} preview @param {PickedField[]} loaded */
  #open({ template, version }, loaded) {
    const changed = this.fields.filter(({ isChanged }) => isChanged);
    const merged = loaded.map((field) => changed.find(({ saved }) => saved === field.saved) ?? field);
    const added = changed.filter((field) => !merged.includes(field) && field.elements.length);
    for (const field of added) field.saved = "";
    if (template && template !== this.#opened) this.inRows = null;
    this.#opened = template;
    [this.template, this.version, this.fields] = [template, version, [...merged, ...added]];
  }

  /** The picks in a snapshot that holds them, if any does. @param {PickedField[]} fields */
  async #numbered(fields) {
    let numbered = await numberPicks(fields);
    if (!numbered?.isWhole) {
      await nextCapture();
      numbered = await numberPicks(fields);
    }
    if (!numbered || numbered.isWhole) return numbered;
    const { picks, captured } = numbered;
    await this.#pickAgain(
      fields.filter((field, position) => picks[position].elements.length < field.elements.length),
      captured,
    );
    return numberPicks(fields);
  }

  /** The page has drawn these fields' elements anew, so what their selectors find now takes their place.
   * @param {PickedField[]} lost @param {Captured} captured */
  async #pickAgain(lost, captured) {
    if (!this.#lastWhole) return;
    const { pointing, fields } = this.#lastWhole;
    const { reply } = await askPreview({ ...pointing, step: "preview", shown: captured.id, lists_pages: false });
    for (const field of lost) {
      const found = reply?.marks[fields.indexOf(field)]?.elements ?? [];
      const examples = found.slice(0, field.elements.length > 1 || field.rejected.length ? MOST_EXAMPLES : 1);
      if (examples.length) field.elements = await handlesIn(captured, examples);
    }
  }
}

/** @param {Protocol.Pointing} pointing @returns {Promise<Answer<Protocol.Preview>>} */
async function askPreview(pointing) {
  return (await tell({ type: "pointing", pointing })) || { error: "The extension was restarted. Reload the page." };
}

/** @param {PickedField[]} fields */
async function numberPicks(fields) {
  const captured = recorder.recording?.capturer.latest;
  if (!captured) return undefined;
  const numbers = async (/** @type {Handle[]} */ handles) =>
    (await reach.numbersOf(captured, handles.slice(-MOST_CORRECTIONS))).filter((number) => number !== null);
  let isWhole = true;
  const picks = [];
  for (const { name, source, type, saved, elements, rejected } of fields) {
    const pick = { name, source, type, saved, elements: await numbers(elements), rejected: await numbers(rejected) };
    isWhole &&= pick.elements.length >= Math.min(elements.length, MOST_CORRECTIONS);
    picks.push(pick);
  }
  return { captured, picks, isWhole };
}

/** Resolves at once if nothing has changed since the last, here or in a frame. */
async function nextCapture() {
  const capturer = recorder.recording?.capturer;
  const end = performance.now() + LONGEST_CAPTURE;
  do {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (capturer && !capturer.isBusy && (capturer.outOfDate || childFrames.reports.size)) capturer.hurry();
  } while (capturer?.isBusy && performance.now() < end);
}
