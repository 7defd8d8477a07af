// An updated daemon writes a new extension into the paired folder, which a browser reads only when it is told to.

import { webTabs } from "./tabs.js";
import { coalesced } from "./tasks.js";

/** Pages have no recorder for a moment, so this waits until none has had any input for a while. */
const QUIET = 3000;
const PATIENCE = 1000;

export const renewIfOutdated = coalesced(async () => {
  const onDisk = await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" });
  if ((await onDisk.json()).version === chrome.runtime.getManifest().version) return;
  /** @type {Readiness[]} */
  let tabs;
  while ((tabs = await askTabs({ type: "readiness", quiet: QUIET })).some(({ busy }) => busy)) await delay(PATIENCE);
  // Without Developer mode, Chromium would disable the extension. A program loads it so, and only pages can tell.
  const isSafe = "getBrowserInfo" in chrome.runtime || (tabs.length > 0 && !tabs.some(({ driven }) => driven));
  if (!isSafe) return;
  await askTabs({ type: "renewing" });
  chrome.runtime.reload();
});

/**
 * The answers that come in time. A frozen tab gives none.
 * @param {AskReadiness | Renewing} message
 */
async function askTabs(message) {
  const ask = (/** @type {number} */ tab) => chrome.tabs.sendMessage(tab, message, { frameId: 0 }).catch(() => {});
  const answers = (await webTabs()).map(({ id }) => Promise.race([ask(id), delay(PATIENCE)]));
  return (await Promise.all(answers)).filter(Boolean);
}

/** @param {number} milliseconds */
const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
