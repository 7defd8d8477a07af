// Wires the browser's events to the background. Listeners are added at once, or a stopped worker would miss them.

import { answerPopup } from "./controls.js";
import { show, showAllTabs, showNotice } from "./icon.js";
import { permission, takeActions, takeBegin, takeEntered, takeSnapshotPiece } from "./intake.js";
import { hearLastWords } from "./last-words.js";
import { outboxChanged } from "./outbox.js";
import { previewOf, renameBlock, summaryOf } from "./page.js";
import { policyChanged } from "./policy.js";
import { blockedSitesDropped } from "./blocked.js";
import { renewIfOutdated } from "./renewal.js";
import { linkChanged, refreshPolicy, syncNow, syncSoon } from "./sync.js";
import { announcePermissionChange, askChild, passToParent, reachOpenTabs } from "./tabs.js";
import { line } from "./tasks.js";
import { addressChanged, documentChanged, forgetTrail, tabOpened, trailOf } from "./trails.js";
import { forgetTyped, takeTyped } from "./typing.js";
import { endAbandonedVisits, endSwitchedOffVisits, endVisit } from "./visits.js";

/** How long a page that is gone has to send its own Leave. */
const LAST_WORDS = 1000;

/** Keeps messages and navigations in the order in which they came. */
const inOrder = line();
/** A page must learn of what was entered before it, but need not wait for an earlier page's snapshots. */
const afterEntered = line();

/**
 * @param {string} url
 * @param {chrome.runtime.MessageSender} sender
 */
const permitted = (url, sender) => refreshPolicy().then(() => afterEntered(() => permission(url, sender)));

/**
 * @param {ContentToBackground} message
 * @param {chrome.runtime.MessageSender} sender
 */
function answerPage(message, sender) {
  switch (message.type) {
    case "permission":
      return permitted(message.url, sender);
    case "unasked":
      // Only a top frame sends this. Once in the back/forward cache, it no longer has the top frame's id.
      return inOrder(
        async () => (await permitted(message.url, { ...sender, frameId: 0 })).record && takeActions(message),
      ).finally(syncSoon);
    case "entered":
      return afterEntered(() => takeEntered(message));
    case "typed":
      return takeTyped(message, sender);
    case "to-parent":
      return inOrder(() => passToParent(message, sender));
    case "to-child":
      return askChild(message, sender);
    case "summary":
      return summaryOf(message.snapshot);
    case "pointing":
      return inOrder(async () => {}).then(() => previewOf(message.pointing));
    case "renaming":
      return renameBlock(message.renaming);
    case "begin":
      renewIfOutdated();
      return inOrder(() => takeBegin(message, sender)).finally(syncSoon);
    case "actions":
      return inOrder(() => takeActions(message)).finally(syncSoon);
    case "snapshot":
      return inOrder(() => takeSnapshotPiece(message)).finally(() => message.last && syncSoon());
  }
}

/** @param {number} tab */
async function pageGone(tab) {
  const [time, { here }] = [Date.now(), await trailOf(tab)];
  if (here?.visit) setTimeout(() => inOrder(() => endVisit(here.visit, time)).finally(syncSoon), LAST_WORDS);
}

/** @param {number} tab */
function tabGone(tab) {
  forgetTyped(tab);
  inOrder(() => pageGone(tab).then(() => forgetTrail(tab)));
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const fromPopup = sender.url?.startsWith(chrome.runtime.getURL("popup/"));
  const answer = (fromPopup && answerPopup(message)) || answerPage(message, sender);
  answer?.then(respond, () => respond(false));
  return answer !== undefined;
});

hearLastWords(async (message) => answerPage(message, {}));

// This starts a stopped worker while the page loads, so that the page has its permission sooner.
chrome.webNavigation.onBeforeNavigate.addListener(({ frameId }) => frameId === 0 && refreshPolicy());
chrome.webNavigation.onCreatedNavigationTarget.addListener((opening) => inOrder(() => tabOpened(opening)));
chrome.webNavigation.onCommitted.addListener((navigation) => {
  if (navigation.frameId !== 0) return;
  inOrder(async () => {
    if (navigation.documentId && navigation.documentId === (await trailOf(navigation.tabId)).document) return;
    await pageGone(navigation.tabId);
    await documentChanged(navigation);
  });
});
chrome.webNavigation.onHistoryStateUpdated.addListener((navigation) => {
  if (navigation.frameId === 0) inOrder(() => addressChanged(navigation));
});
chrome.tabs.onRemoved.addListener(tabGone);
// Browsers reset a tab's icon when it navigates.
chrome.tabs.onUpdated.addListener((tab, change, { url = "" }) => {
  if (change.url || change.status) show(tab, url);
  if (change.discarded) tabGone(tab);
});

chrome.alarms.onAlarm.addListener(syncSoon);
chrome.runtime.onStartup.addListener(syncSoon);

policyChanged.listen(() => {
  announcePermissionChange();
  showAllTabs();
  inOrder(() => endSwitchedOffVisits().then(blockedSitesDropped)).finally(syncSoon);
});
linkChanged.listen(showNotice);
// The daemon writes the folder as it starts.
linkChanged.listen(renewIfOutdated);
outboxChanged.listen(showNotice);

inOrder(endAbandonedVisits).finally(syncNow);
reachOpenTabs();
