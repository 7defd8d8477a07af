// Blocking a site drops what is queued for it, and what other queued messages say of it.

import { gunzip } from "./bytes.js";
import { Setting } from "./database.js";
import { bodyOf, changeOutbox, oldestEntries } from "./outbox.js";
import { currentPolicy } from "./policy.js";
import { isBlocked, siteOf } from "./sites.js";
import { coalesced } from "./tasks.js";

const ENTRIES_AT_ONCE = 1000;

/** The blocks that have been carried out. Dropping that was cut short is begun again. */
const carriedOut = new Setting("purged", /** @type {string[]} */ ([]));

export const blockedSitesDropped = coalesced(async () => {
  const [policy, done] = await Promise.all([currentPolicy(), carriedOut.get()]);
  if (policy.blocked.some((rule) => !done.includes(rule))) await dropBlocked(policy);
  if (policy.blocked.join() !== done.join()) await carriedOut.update(() => policy.blocked);
});

/** @param {Protocol.Policy} policy */
async function dropBlocked(policy) {
  let lastKey = 0;
  for (let entries; (entries = await oldestEntries(ENTRIES_AT_ONCE, lastKey)).length;) {
    /** @type {Entry[]} */
    const dropped = [];
    /** @type {Entry[]} */
    const reworded = [];
    for (const entry of entries) {
      if ((await sitesShown(entry)).some((site) => isBlocked(policy, site))) dropped.push(entry);
      else if (entry.kind === "action" && isBlocked(policy, entry.cameFrom ?? "")) reworded.push(withoutSource(entry));
      lastKey = entry.key;
    }
    await changeOutbox(async (outbox) => {
      await outbox.remove(dropped);
      await outbox.replace(reworded);
    });
  }
}

/** @param {Entry} entry */
async function sitesShown(entry) {
  const body = entry.kind === "snapshot" && (await bodyOf(entry));
  if (!body) return entry.sites;
  /** @type {Partial<Protocol.Snapshot>} */
  const { inner = [] } = await new Response(await gunzip(body)).json().catch(() => ({}));
  return [...entry.sites, ...inner.map(({ url }) => siteOf(url))];
}

/**
 * @param {ActionEntry} entry An Arrive or a Navigate.
 * @returns {ActionEntry}
 */
function withoutSource(entry) {
  const { id, visit, time, offset, url, title } = /** @type {Protocol.Arrive} */ (entry.action);
  return { ...entry, cameFrom: "", action: { kind: "arrive", id, visit, time, offset, url, title } };
}
