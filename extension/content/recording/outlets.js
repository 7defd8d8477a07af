// Where a frame's snapshots and actions go: the top frame's into a visit, any other's to its parent.

/**
 * @typedef {object} Outlet
 * @property {(id: string, time: number, pieces: string[]) => Generator<void>} snapshot
 * @property {(drafts: Draft[]) => void} actions
 * @property {() => void} close
 */

/** @implements {Outlet} */
class VisitOutlet {
  id = newId();
  #began = Date.now();
  #url = pageAddress();

  /** @param {string} title */
  constructor(title) {
    insist({ type: "begin", ...this.#common(), time: this.#began, title, referrer: document.referrer });
  }

  /** @param {string} id @param {number} time @param {string[]} pieces */
  snapshot(id, time, pieces) {
    return sendPieces({ type: "snapshot", id, visit: this.id, time, url: this.#url }, pieces);
  }

  /** @param {Draft[]} drafts */
  actions(drafts) {
    const actions = drafts.map((draft) => /** @type {Protocol.AnyAction} */ ({ ...draft, ...this.#common() }));
    sendActions({ type: "actions", actions });
  }

  close() {
    const time = Math.max(Date.now(), this.#began);
    this.actions([{ kind: "leave", id: newId(), time, duration: time - this.#began }]);
  }

  #common() {
    return { visit: this.id, offset: -new Date().getTimezoneOffset(), url: this.#url };
  }
}

/** @implements {Outlet} */
class FrameOutlet {
  /** @param {string} id @param {number} _time @param {string[]} pieces @returns {Generator<void>} */
  *snapshot(id, _time, pieces) {
    const index = Array.from({ length: parent.length }, (_, position) => parent[position]).indexOf(window);
    yield tellParent({ kind: "snapshot", id, index, json: pieces.join("") });
  }

  /** @param {Draft[]} drafts */
  actions(drafts) {
    tellParent({ kind: "actions", drafts });
  }

  close() {
    tellParent({ kind: "gone" });
  }
}

/** @param {FrameReport} report */
function tellParent(report) {
  insist({ type: "to-parent", report });
}
