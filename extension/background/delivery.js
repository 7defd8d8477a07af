// Empties the outbox, oldest first. An entry leaves it only when the daemon has stored it or refused it for good.

import { gunzip, gzip, sha256, utf8 } from "./bytes.js";
import { Crashed, PROTOCOL, Refused } from "./connection.js";
import { bodyOf, changeOutbox, oldestEntries } from "./outbox.js";
import { patchParts } from "./patch.js";
import { blockedSitesDropped } from "./blocked.js";

/** @import { Bytes } from "./bytes.js" */
/** @import { Daemon } from "./connection.js" */

/** @type {Protocol.MAX_BATCH_ACTIONS} */
const MAX_BATCH_ACTIONS = 500;
/** @type {Protocol.MAX_BATCH_BYTES} */
const MAX_BATCH_BYTES = 4_194_304;
const MAX_BASES = 16;
const MAX_CRASHES = 3;

/**
 * The last acknowledged snapshot of each recent visit, gzipped.
 * @type {Map<string, {id: string, body: Bytes}>}
 */
const bases = new Map();
let crashes = { snapshot: "", count: 0 };

/** @param {Daemon} daemon */
export async function deliver(daemon) {
  for (;;) {
    await blockedSitesDropped();
    const entries = await oldestEntries(MAX_BATCH_ACTIONS);
    const [first] = entries;
    if (!first) return;
    const batch = leadingActions(entries);
    if (first.kind === "snapshot") await sendSnapshot(daemon, first).catch((error) => retryOrGiveUp(first, error));
    else await sendActions(daemon, batch);
    await changeOutbox((outbox) => outbox.remove(batch.length ? batch : [first]));
  }
}

/**
 * A snapshot on which the daemon crashes each time counts as refused, or it would hold up all behind it.
 * @param {SnapshotEntry} entry
 * @param {unknown} error
 */
function retryOrGiveUp({ id }, error) {
  if (!(error instanceof Crashed)) throw error;
  crashes = { snapshot: id, count: crashes.snapshot === id ? crashes.count + 1 : 1 };
  if (crashes.count < MAX_CRASHES) throw error;
}

/** @param {Entry[]} entries */
function leadingActions(entries) {
  const batch = [];
  let bytes = 0;
  for (const entry of entries) {
    if (entry.kind === "snapshot" || (bytes > 0 && bytes + entry.bytes > MAX_BATCH_BYTES)) break;
    bytes += entry.bytes;
    batch.push(entry);
  }
  return batch;
}

/**
 * @param {Daemon} daemon
 * @param {string} path
 * @param {object} body
 */
export async function isAccepted(daemon, path, body) {
  try {
    await daemon.request(path, body);
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

/**
 * A batch that is refused as a whole is halved, until the action at fault stands alone.
 * @param {Daemon} daemon
 * @param {ActionEntry[]} entries
 */
async function sendActions(daemon, entries) {
  /** @type {Protocol.Batch} */
  const batch = { protocol: PROTOCOL, actions: entries.map(({ action }) => action) };
  if ((await isAccepted(daemon, "/api/actions", batch)) || entries.length === 1) return;
  const middle = entries.length >> 1;
  await sendActions(daemon, entries.slice(0, middle));
  await sendActions(daemon, entries.slice(middle));
}

/**
 * @param {Daemon} daemon
 * @param {SnapshotEntry} entry
 */
async function sendSnapshot(daemon, entry) {
  const body = await bodyOf(entry);
  if (!body) return;
  const { id, visit, time } = entry;
  const path = `/api/snapshots?${new URLSearchParams({ protocol: `${PROTOCOL}`, id, visit, time: `${time}` })}`;
  const base = bases.get(visit);
  const patch = base && (await makePatch(base.body, body));
  const patched = patch && patch.length < body.length && (await isAccepted(daemon, `${path}&base=${base.id}`, patch));
  if (!patched && !(await isAccepted(daemon, path, body))) return;
  bases.delete(visit);
  bases.set(visit, { id, body });
  for (const stale of [...bases.keys()].slice(0, -MAX_BASES)) bases.delete(stale);
}

/**
 * @param {Bytes} gzippedBase
 * @param {Bytes} gzippedNext
 */
async function makePatch(gzippedBase, gzippedNext) {
  const [base, next] = await Promise.all([gunzip(gzippedBase), gunzip(gzippedNext)]);
  /** @type {Protocol.Patch} */
  const patch = { parts: patchParts(base, next), sha256: await sha256(next) };
  return gzip(utf8(JSON.stringify(patch)));
}
