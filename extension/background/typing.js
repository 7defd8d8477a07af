// Passes what is typed to a tab's other frames and its next pages, so that they know its echoes.
// It is held in memory alone, and only for a while.

import { siteOf } from "./sites.js";

const LIFETIME = 600_000;
const MOST_IN_TAB = 200;

/** By tab and id. @type {Map<number, Map<string, {typed: Typed, site: string, expiry: number}>>} */
const tabs = new Map();

/**
 * @param {ShareTyped} message
 * @param {chrome.runtime.MessageSender} sender
 */
export async function takeTyped(message, { tab, frameId, url }) {
  if (tab?.id === undefined) return true;
  const held = tabs.get(tab.id) ?? new Map();
  const site = siteOf(frameId === 0 ? url : tab.url);
  tabs.set(tab.id, held);
  for (const typed of message.typed) {
    clearTimeout(held.get(typed.id)?.expiry);
    held.set(typed.id, { typed, site, expiry: setTimeout(() => held.delete(typed.id), LIFETIME) });
  }
  for (const oldest of held.keys()) if (held.size > MOST_IN_TAB) held.delete(oldest);
  // The tab may have gone on to another site meanwhile.
  const page = (await chrome.tabs.get(tab.id)).url ?? "";
  const typed = typedIn(tab, page).filter((each) => message.typed.includes(each));
  chrome.tabs.sendMessage(tab.id, { ...message, typed }).catch(() => {});
  return true;
}

/**
 * A form may lead to a new tab, and a search to another site.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {string} page the address of the tab's page
 */
export function typedIn(tab, page) {
  const held = [tab?.id, tab?.openerTabId].flatMap((id) => [...(tabs.get(id ?? -1)?.values() ?? [])]);
  return held.filter(({ typed, site }) => site === siteOf(page) || typed.kind === "search").map(({ typed }) => typed);
}

/** @param {number} tab */
export const forgetTyped = (tab) => tabs.delete(tab);
