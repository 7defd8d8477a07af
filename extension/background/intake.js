// Answers the content scripts, and puts what they send in the outbox.

import { gzip, utf8 } from "./bytes.js";
import { Setting } from "./database.js";
import { changeOutbox } from "./outbox.js";
import { currentPolicy, isRecorded, pausedSince } from "./policy.js";
import { isBlocked, siteOf } from "./sites.js";
import { typedIn } from "./typing.js";
import { beginVisit, queueAction } from "./visits.js";

const UNFINISHED_LIFETIME = 120_000;
const MOST_ENTERED = 1000;

/** Stored, since a restored tab or a bookmark brings such an address back. */
const entered = new Setting("entered", /** @type {string[]} */ ([]));

/**
 * Snapshots whose last piece has yet to come.
 * @type {Map<string, {pieces: string[], updated: number}>}
 */
const unfinished = new Map();

/**
 * @param {string} url
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Permission>}
 */
export async function permission(url, { tab, frameId, origin }) {
  const page = frameId === 0 ? url : (tab?.url ?? "");
  // A frame such as about:blank has no site of its own, and belongs to whoever made it.
  const frame = siteOf(url) ? url : origin === URL.parse(page)?.origin ? page : (origin ?? "");
  const pageRecorded = !tab?.incognito && (await isRecorded(page));
  const record = pageRecorded && (await isRecorded(frame));
  return {
    record,
    pageRecorded,
    searchWords: (await currentPolicy()).search_words,
    entered: record ? await entered.get() : [],
    typed: record ? typedIn(tab, page) : [],
  };
}

/** @param {NoteEntered} message */
export async function takeEntered({ digests }) {
  await entered.update((known) => [...new Set([...digests, ...known])].slice(0, MOST_ENTERED));
  return true;
}

/**
 * A message may have been on its way when its site was blocked or the pause began.
 * @param {{url: string, time: number}} message
 */
async function isWanted({ url, time }) {
  const paused = await pausedSince();
  return !isBlocked(await currentPolicy(), siteOf(url)) && !(paused && time > paused);
}

/**
 * @param {BeginVisit} begin
 * @param {chrome.runtime.MessageSender} sender
 */
export async function takeBegin(begin, { tab, documentId }) {
  if (tab?.id !== undefined && (await isWanted(begin))) await beginVisit(begin, tab.id, documentId);
  return true;
}

/** @param {SendActions | SendUnasked} message */
export async function takeActions({ actions }) {
  const wanted = await Promise.all(actions.map(isWanted));
  await changeOutbox(async (outbox, stores) => {
    for (const action of actions.filter((_action, position) => wanted[position])) {
      await queueAction(action, outbox, stores);
    }
  });
  return true;
}

/** @param {SendSnapshot} message */
export async function takeSnapshotPiece(message) {
  const { id, visit, time, url, piece, last, json } = message;
  const pieces = unfinished.get(id)?.pieces.slice(0, piece) ?? [];
  for (const [other, { updated }] of unfinished) {
    if (other === id || Date.now() - updated > UNFINISHED_LIFETIME) unfinished.delete(other);
  }
  if (pieces.length < piece) return false;
  pieces.push(json);
  if (!last) unfinished.set(id, { pieces, updated: Date.now() });
  else if (await isWanted(message)) {
    const body = await gzip(utf8(pieces.join("")));
    await changeOutbox((outbox) => outbox.add({ kind: "snapshot", sites: [siteOf(url)], id, visit, time }, body));
  }
  return true;
}
