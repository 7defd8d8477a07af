// Keeps in step with the daemon: site choices go up, the policy comes down, and then the outbox is delivered.

import { askDaemon, connect, ConnectionError } from "./connection.js";
import { deliver, isAccepted } from "./delivery.js";
import { backlog } from "./outbox.js";
import { currentPolicy, learnPolicy, NOWHERE, unsentChanges } from "./policy.js";
import { webTabs } from "./tabs.js";
import { coalesced, Signal } from "./tasks.js";

const FIRST_RETRY = 200;
const SLOWEST_RETRY = 3000;
const POLICY_PATIENCE = 2000;
const WAKE_ALARM = "sync";

/** @type {Link} */
let link = { state: "connecting", detail: "" };
let watching = false;
let failures = 0;
/** @type {number | undefined} */
let retry;

export const linkChanged = new Signal();

export const currentLink = () => link;

export const syncNow = coalesced(async () => {
  clearTimeout(retry);
  retry = undefined;
  await setAlarm();
  try {
    await deliver(await exchangePolicy());
    failures = 0;
    report({ state: "connected", detail: "" });
    if (!watching) watchPolicy();
  } catch (error) {
    await fail(error);
  }
});

/** Delivers at once, unless the daemon has just failed and a retry is due. */
export function syncSoon() {
  if (retry === undefined) syncNow();
}

/** A site may have been switched off while no page was open to hear of it, so ask before recording any. */
export async function refreshPolicy() {
  if (watching) return;
  const patience = new Promise((resolve) => setTimeout(resolve, POLICY_PATIENCE));
  if (retry === undefined) await Promise.race([exchangePolicy().catch(() => {}), patience]);
  syncSoon();
}

const exchangePolicy = coalesced(async () => {
  const daemon = await connect();
  const changes = await unsentChanges();
  for (const change of changes) await isAccepted(daemon, "/api/sites", change);
  if (changes.length || !watching) await learnPolicy(await daemon.request("/api/policy"), changes.length);
  return daemon;
});

/** Hears of each change at once while a web page is open. Listing the tabs also keeps the worker from being stopped. */
async function watchPolicy() {
  watching = true;
  try {
    while ((await webTabs()).length) {
      const known = encodeURIComponent((await currentPolicy()).version);
      await learnPolicy(await askDaemon(`/api/policy?known=${known}`));
    }
  } catch (error) {
    await fail(error);
  } finally {
    watching = false;
  }
}

/** @param {unknown} error */
async function fail(error) {
  const state = error instanceof ConnectionError ? error.trouble : "failing";
  report({ state, detail: error instanceof Error ? error.message : "" });
  if (state === "disconnected") await learnPolicy(NOWHERE);
  if (await hasWork()) retry ??= setTimeout(syncNow, Math.min(FIRST_RETRY * 2 ** failures++, SLOWEST_RETRY));
}

async function hasWork() {
  if (link.state === "disconnected") return false;
  return Boolean((await backlog()).bytes || (await unsentChanges()).length || (await webTabs()).length);
}

/** Timers end with the worker, which the browser may stop at any moment. An alarm starts it again. */
async function setAlarm() {
  if (!(await hasWork())) await chrome.alarms.clear(WAKE_ALARM);
  else if (!(await chrome.alarms.get(WAKE_ALARM))) await chrome.alarms.create(WAKE_ALARM, { periodInMinutes: 0.5 });
}

/** @param {Link} latest */
function report(latest) {
  if (latest.state === link.state && latest.detail === link.detail) return;
  link = latest;
  linkChanged.emit();
}
