// Reaching the content scripts of open tabs.

/** @type {PermissionChanged} */
const PERMISSION_CHANGED = { type: "permission-changed" };

export async function webTabs() {
  const tabs = await chrome.tabs.query({ url: ["http://*/*", "https://*/*"] });
  return tabs.flatMap(({ id, url, incognito }) => (id === undefined || !url || incognito ? [] : [{ id, url }]));
}

/**
 * Resolves to whether a content script was there to hear. A frozen tab answers only when it wakes.
 * @param {number} tab
 */
const tell = (tab) =>
  chrome.tabs.sendMessage(tab, PERMISSION_CHANGED).then(
    () => true,
    () => false,
  );

export async function announcePermissionChange() {
  for (const { id } of await webTabs()) tell(id);
}

/** Chromium gives no content scripts to pages that were open when the extension was installed, updated or enabled. */
export async function reachOpenTabs() {
  const { reached } = await chrome.storage.session.get("reached");
  if (reached || "getBrowserInfo" in chrome.runtime) return;
  await chrome.storage.session.set({ reached: true });
  for (const { id } of await webTabs()) tell(id).then((heard) => (heard ? undefined : inject(id)));
}

/** @param {number} tabId */
async function inject(tabId) {
  for (const { js: files = [], all_frames: allFrames } of chrome.runtime.getManifest().content_scripts ?? []) {
    // Error pages and the browser's own store refuse scripts, and the tab may have closed.
    await chrome.scripting
      .executeScript({ target: { tabId, allFrames }, files, injectImmediately: true })
      .catch(() => {});
  }
}

/**
 * @param {ToParent} message
 * @param {chrome.runtime.MessageSender} sender
 */
export async function passToParent({ report }, { tab, frameId = 0 }) {
  const tabId = tab?.id ?? -1;
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId });
  /** @type {FromFrame} */
  const message = { type: "from-frame", frame: frameId, report };
  // Not awaited, since a parent that is busy must hold up no other tab.
  if (frame) chrome.tabs.sendMessage(tabId, message, { frameId: frame.parentFrameId }).catch(() => {});
  return true;
}

/**
 * @param {ToChild} message
 * @param {chrome.runtime.MessageSender} sender
 */
export function askChild({ frame, question }, { tab }) {
  /** @type {FromParent} */
  const message = { type: "from-parent", question };
  return chrome.tabs.sendMessage(tab?.id ?? -1, message, { frameId: frame });
}
