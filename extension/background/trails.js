// What each tab shows and what led there, in session storage: it outlives the worker, but never reaches the disk.

import { currentPolicy, pausedSince } from "./policy.js";
import { sourceAt } from "./sources.js";

const PREFIX = "trail:";
const FOLLOWING = ["link", "form_submit"];

/**
 * @param {number} tab
 * @returns {Promise<Trail>}
 */
export async function trailOf(tab) {
  return (await chrome.storage.session.get(PREFIX + tab))[PREFIX + tab] ?? {};
}

/**
 * @param {number} tab
 * @param {Trail} trail
 */
export const saveTrail = (tab, trail) => chrome.storage.session.set({ [PREFIX + tab]: trail });

/** @param {number} tab */
export const forgetTrail = (tab) => chrome.storage.session.remove(PREFIX + tab);

/** @param {string} address */
export async function sourceNow(address) {
  return (await pausedSince()) ? undefined : sourceAt(address, (await currentPolicy()).search_words);
}

/** @param {chrome.webNavigation.WebNavigationSourceCallbackDetails} opening */
export async function tabOpened({ tabId, sourceTabId }) {
  await saveTrail(tabId, { opener: (await trailOf(sourceTabId)).here });
}

/**
 * The tab has a new document.
 * @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} navigation
 */
export async function documentChanged({ tabId, url, documentId, transitionType, transitionQualifiers }) {
  const last = await trailOf(tabId);
  const here = await sourceNow(url);
  const traversed = transitionQualifiers.includes("forward_back");
  const followed = traversed || FOLLOWING.includes(transitionType);
  const passedThrough = transitionQualifiers.includes("client_redirect") && !last.here?.visit && !last.here?.search;
  const previous = (passedThrough && last.from) || last.here;
  await saveTrail(tabId, {
    document: documentId,
    here,
    // A tab opened by a script may show about:blank before the page that it was opened for.
    opener: url === "about:blank" ? last.opener : undefined,
    from: here && (last.opener ?? (followed ? previous : undefined)),
    staleReferrer: traversed || transitionType === "reload",
  });
}

/**
 * The document has a new address, as when a search engine answers without loading a page.
 * @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} navigation
 */
export async function addressChanged({ tabId, url }) {
  const trail = await trailOf(tabId);
  const here = await sourceNow(url);
  if (here?.search === trail.here?.search) return;
  await saveTrail(tabId, { ...trail, here: here && { ...trail.here, ...here } });
}

/**
 * What led to a visit that begins now. A referrer is usually cut down to its origin, so the trail comes first.
 * @param {Trail} trail
 * @param {string} referrer
 * @param {string | undefined} documentId
 */
export async function sourceOfVisit(trail, referrer, documentId) {
  const commitNotYetHeard = trail.document && documentId && trail.document !== documentId;
  const known = trail.here?.visit || commitNotYetHeard ? trail.here : (trail.from ?? trail.opener);
  const referred = trail.staleReferrer ? undefined : await sourceNow(referrer);
  return known?.visit || known?.search ? known : referred?.search ? referred : (known ?? referred);
}
