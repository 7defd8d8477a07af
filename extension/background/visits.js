// Begins and ends visits. Open ones are stored, so each gets its Leave however its tab or the browser went.

import { answer, transact } from "./database.js";
import { changeOutbox } from "./outbox.js";
import { currentPolicy, isRecorded, pausedSince } from "./policy.js";
import { hostOf, isBlocked, siteOf } from "./sites.js";
import { webTabs } from "./tabs.js";
import { saveTrail, sourceNow, sourceOfVisit, trailOf } from "./trails.js";

/** @import { Stores } from "./database.js" */
/** @import { Outbox } from "./outbox.js" */

/** @returns {Promise<OpenVisit[]>} */
const openVisits = () => transact("readonly", ({ visits }) => answer(visits.getAll()));

/**
 * The page and the background may both end a visit. With one id, the daemon keeps only the first.
 * @param {string} visit
 */
const leaveId = (visit) => `${visit}-leave`;

/**
 * @param {BeginVisit} begin
 * @param {number} tab
 * @param {string | undefined} documentId
 */
export async function beginVisit(begin, tab, documentId) {
  const { visit, time, offset, url, referrer } = begin;
  const trail = await trailOf(tab);
  if (trail.here?.visit === visit) return;
  await endVisit(trail.here?.visit, time);

  const policy = await currentPolicy();
  const found = await sourceOfVisit(trail, referrer, documentId);
  const source = found && !isBlocked(policy, found.site) ? found : undefined;
  const site = siteOf(url);
  const action = firstAction(begin, source, policy.search_words);
  /** @type {OpenVisit} */
  const open = { id: visit, tab, url, offset, began: time, lastSeen: time };
  await changeOutbox(async (outbox, { visits }) => {
    visits.put(open);
    await outbox.add({ kind: "action", sites: [site], cameFrom: source?.site, action });
  });
  const search = (await sourceNow(url))?.search ?? "";
  await saveTrail(tab, { document: documentId, here: { site, search, visit }, staleReferrer: true });
}

/**
 * @param {BeginVisit} begin
 * @param {Source | undefined} source
 * @param {boolean} searchWords
 * @returns {Protocol.Arrive | Protocol.Navigate}
 */
function firstAction({ visit, time, offset, url, title }, source, searchWords) {
  const common = { id: `${visit}-begin`, visit, time, offset, url, title };
  if (source?.visit) return { kind: "navigate", ...common, previous: source.visit };
  if (!source || source.site === siteOf(url)) return { kind: "arrive", ...common };
  return { kind: "arrive", ...common, source: hostOf(source.site), search: searchWords ? source.search : "" };
}

/**
 * Queues an action, and notes that its visit was still going on or has ended.
 * @param {Protocol.AnyAction} action
 * @param {Outbox} outbox
 * @param {Stores} stores
 */
export async function queueAction(action, outbox, { visits }) {
  /** @type {OpenVisit | undefined} */
  const open = await answer(visits.get(action.visit));
  const until = action.time + (action.kind === "view" ? action.duration : 0);
  if (action.kind === "leave") visits.delete(action.visit);
  else if (open) visits.put({ ...open, lastSeen: Math.max(open.lastSeen, until) });
  const id = action.kind === "leave" ? leaveId(action.visit) : action.id;
  await outbox.add({ kind: "action", sites: [siteOf(action.url)], action: { ...action, id } });
}

/**
 * Ends a visit that is still open.
 * @param {string | undefined} visit
 * @param {number} [when] By default, the last sign of the visitor.
 */
export async function endVisit(visit, when = 0) {
  if (!visit) return;
  /** @type {OpenVisit | undefined} */
  const open = await transact("readonly", ({ visits }) => answer(visits.get(visit)));
  if (!open) return;
  const { url, offset, began, lastSeen } = open;
  const time = Math.max(when, lastSeen);
  const blocked = isBlocked(await currentPolicy(), siteOf(url));
  await changeOutbox(async (outbox, stores) => {
    if (blocked) stores.visits.delete(visit);
    else await queueAction({ kind: "leave", id: "", visit, time, offset, url, duration: time - began }, outbox, stores);
  });
}

/** Ends the visits that no tab shows any more, as after a restart of the browser. */
export async function endAbandonedVisits() {
  for (const { id, tab } of await openVisits()) {
    if ((await trailOf(tab)).here?.visit !== id) await endVisit(id);
  }
}

/** Ends the visits that a pause or a change of policy has switched off. What follows in their tabs starts afresh. */
export async function endSwitchedOffVisits() {
  const paused = await pausedSince();
  for (const { id, url } of await webTabs()) {
    if (await isRecorded(url)) continue;
    const { here, document } = await trailOf(id);
    if (!here?.visit && !paused) continue;
    await endVisit(here?.visit, paused || Date.now());
    await saveTrail(id, { document, here: await sourceNow(url), staleReferrer: true });
  }
}
