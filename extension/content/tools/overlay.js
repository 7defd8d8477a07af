// "Show blocks": outlines and names the blocks and fields on the live page, and follows templates as they are edited.
const OVERLAY_INTERVAL = 400;
const TONES_BY_LEVEL = ["#c2410c", "#6d28d9", "#1d4ed8", "#0f766e"];

class Overlay {
  canvas = new Canvas();

  constructor() {
    this.canvas.lifetime.listen(document, "visibilitychange", () => this.#refresh());
    this.#refresh();
  }

  async #refresh() {
    if (document.hidden) return;
    const captured = recorder.recording?.capturer.latest;
    /** @type {Answer<Protocol.PageSummary> | undefined} */
    const answer = captured && (await tell({ type: "summary", snapshot: captured.id }));
    if (captured && answer?.reply) this.#show(answer.reply.marks, captured);
    else if (!captured) this.canvas.show([]);
    this.canvas.lifetime.after("refresh", OVERLAY_INTERVAL, () => this.#refresh());
  }

  /** @param {Protocol.Mark[]} marks @param {Captured} captured */
  #show(marks, captured) {
    const find = elementFinder(captured);
    this.canvas.show(
      marks.flatMap(({ name, level, elements }, position) => {
        const tone = TONES_BY_LEVEL[Math.min(level, TONES_BY_LEVEL.length - 1)];
        const look = !level ? "filled" : marks[position + 1]?.level > level ? "outer" : "";
        const groups = level ? [find(elements)] : find(elements).map((element) => [element]);
        return groups.map((group) => /** @type {Outlined} */ ({ name, elements: group, tone, look }));
      }),
    );
  }
}
