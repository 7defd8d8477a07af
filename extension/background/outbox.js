// What the daemon has yet to acknowledge, in order. `entries` is the queue, and `bodies` holds its snapshots.

import { answer, transact } from "./database.js";
import { Signal } from "./tasks.js";

/** @import { Bytes } from "./bytes.js" */
/** @import { Stores } from "./database.js" */

export const MAX_OUTBOX_BYTES = 256 * 1024 * 1024;

/** @type {Backlog} */
const EMPTY = { action: 0, snapshot: 0, bytes: 0, givenUp: { action: 0, snapshot: 0 } };

export const outboxChanged = new Signal();

/** The outbox within one transaction. */
export class Outbox {
  #stores;

  /**
   * @param {Stores} stores
   * @param {Backlog} backlog
   */
  constructor(stores, backlog) {
    this.#stores = stores;
    this.backlog = backlog;
  }

  /**
   * Adds an entry, giving up the oldest snapshots if it needs their room. No queued action is ever given up.
   * @param {NewEntry} entry
   * @param {Bytes} [body]
   */
  async add(entry, body) {
    const bytes = body?.length ?? new Blob([JSON.stringify(entry)]).size;
    while (this.backlog.bytes + bytes > MAX_OUTBOX_BYTES) {
      const oldest = await answer(this.#stores.entries.index("kind").get("snapshot"));
      this.backlog.givenUp[oldest ? "snapshot" : entry.kind] += 1;
      if (!oldest) return;
      await this.remove([oldest]);
    }
    const key = await answer(this.#stores.entries.add({ ...entry, bytes }));
    if (body) this.#stores.bodies.add(body, key);
    this.backlog[entry.kind] += 1;
    this.backlog.bytes += bytes;
  }

  /** @param {Entry[]} entries */
  async remove(entries) {
    for (const { key, kind, bytes } of await this.#stillQueued(entries)) {
      this.#stores.entries.delete(key);
      if (kind === "snapshot") this.#stores.bodies.delete(key);
      this.backlog[kind] -= 1;
      this.backlog.bytes -= bytes;
    }
  }

  /** @param {Entry[]} entries */
  async replace(entries) {
    for (const entry of await this.#stillQueued(entries)) this.#stores.entries.put(entry);
  }

  /** @param {Entry[]} entries */
  async #stillQueued(entries) {
    const keys = await Promise.all(entries.map(({ key }) => answer(this.#stores.entries.getKey(key))));
    return entries.filter((_entry, position) => keys[position] !== undefined);
  }
}

/**
 * @param {Stores} stores
 * @returns {Promise<Backlog>}
 */
const readBacklog = async ({ settings }) => (await answer(settings.get("backlog"))) ?? structuredClone(EMPTY);

export const backlog = () => transact("readonly", readBacklog);

/** @param {(outbox: Outbox, stores: Stores) => Promise<void>} change */
export async function changeOutbox(change) {
  await transact("readwrite", async (stores) => {
    const outbox = new Outbox(stores, await readBacklog(stores));
    await change(outbox, stores);
    stores.settings.put(outbox.backlog.bytes ? outbox.backlog : EMPTY, "backlog");
  });
  outboxChanged.emit();
}

/**
 * @param {number} count
 * @param {number} afterKey
 * @returns {Promise<Entry[]>}
 */
export function oldestEntries(count, afterKey = 0) {
  return transact("readonly", ({ entries }) => answer(entries.getAll(IDBKeyRange.lowerBound(afterKey, true), count)));
}

/**
 * @param {SnapshotEntry} entry
 * @returns {Promise<Bytes | undefined>} The gzipped snapshot, unless it has left the outbox since.
 */
export const bodyOf = ({ key }) => transact("readonly", ({ bodies }) => answer(bodies.get(key)));
