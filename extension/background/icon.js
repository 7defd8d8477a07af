// The toolbar icon shows whether a tab's page is recorded. Its badge shows what keeps recordings from the daemon.

import { notices } from "./notices.js";
import { backlog } from "./outbox.js";
import { isRecorded, pausedSince } from "./policy.js";
import { currentLink } from "./sync.js";
import { webTabs } from "./tabs.js";
import { coalesced } from "./tasks.js";

const STATES = { recording: "Recording this page", off: "Not recording this page", paused: "Paused" };
const BADGE_COLOURS = { fine: "#000000", waiting: "#8a5a00", problem: "#b3261e" };

/** @type {Notice | undefined} */
let notice;

export const showNotice = coalesced(async () => {
  const [latest] = notices(currentLink(), await backlog());
  if (latest.title === notice?.title) return;
  notice = latest;
  await chrome.action.setBadgeBackgroundColor({ color: BADGE_COLOURS[latest.level] });
  await chrome.action.setBadgeTextColor({ color: "#ffffff" });
  await chrome.action.setBadgeText({ text: latest.badge });
  await showAllTabs();
});

export const showAllTabs = coalesced(async () => {
  await show(undefined, "");
  for (const { id, url } of await webTabs()) await show(id, url);
});

/**
 * @param {number | undefined} tabId Without one, what a tab shows until it is given an icon of its own.
 * @param {string} url
 */
export async function show(tabId, url) {
  const state = (await pausedSince()) ? "paused" : (await isRecorded(url)) ? "recording" : "off";
  const title = `Pagetrail: ${STATES[state]}${notice?.badge ? `. ${notice.title}` : ""}`;
  const path = { 16: `/icons/${state}-16.png`, 32: `/icons/${state}-32.png` };
  // The tab may have closed.
  await Promise.allSettled([chrome.action.setIcon({ tabId, path }), chrome.action.setTitle({ tabId, title })]);
}
