// "Show blocks": outlines and names the blocks and fields on the live page, and follows templates as they are edited.
const OVERLAY_INTERVAL = 400;
const TONES_BY_LEVEL = ["#c2410c", "#6d28d9", "#1d4ed8", "#0f766e"];

class Overlay {
  canvas = new Canvas(PANEL_STYLE + RENAMER_STYLE);
  #renamer = new Renamer(this.canvas);

  constructor() {
    this.canvas.lifetime.listen(document, "visibilitychange", () => this.#refresh());
    this.#refresh();
  }

  async #refresh() {
    // A page that draws itself anew may take the canvas with it.
    if (!this.canvas.host.isConnected) return tools.close();
    if (document.hidden) return;
    const captured = recorder.recording?.capturer.latest;
    /** @type {Answer<Protocol.PageSummary> | undefined} */
    const answer = captured && (await tell({ type: "summary", snapshot: captured.id }));
    if (captured && answer?.reply) await this.#show(answer.reply.marks, captured);
    else if (!captured) this.#clear();
    this.canvas.lifetime.after("refresh", OVERLAY_INTERVAL, () => this.#refresh());
  }

  #clear() {
    this.canvas.show([]);
    this.#renamer.offer(undefined);
  }

  /** @param {Protocol.Mark[]} marks @param {Captured} captured */
  async #show(marks, captured) {
    const numbers = marks.flatMap(({ elements }) => elements);
    const handles = new Map((await reach.handlesOf(captured, numbers)).map((handle, n) => [numbers[n], handle]));
    const find = (/** @type {number[]} */ wanted) => wanted.flatMap((number) => handles.get(number) ?? []);
    this.#renamer.offer({ snapshot: captured.id, blocks: marks.filter(({ block }) => block) });
    this.canvas.show(
      marks.flatMap(({ name, level, elements, block }, position) => {
        const tone = TONES_BY_LEVEL[Math.min(level, TONES_BY_LEVEL.length - 1)];
        const look = !level ? "filled" : marks[position + 1]?.level > level ? "outer" : "";
        const groups = level ? [find(elements)] : find(elements).map((element) => [element]);
        return groups.map((group) => /** @type {Outlined} */ ({ name, elements: group, tone, look, block }));
      }),
    );
  }
}
