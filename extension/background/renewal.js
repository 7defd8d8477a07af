// An updated daemon writes a new extension into the paired folder, which a browser reads only when it is told to.

import { webTabs } from "./tabs.js";
import { coalesced } from "./tasks.js";

/** Pages have no recorder for a moment, so this waits until none has had a key or a press for a while. */
const QUIET = 3000;
const PATIENCE = 1000;

export const renewIfOutdated = coalesced(async () => {
  const onDisk = await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" });
  if ((await onDisk.json()).version === chrome.runtime.getManifest().version) return;
  while (!(await everyTab({ type: "quiet", duration: QUIET }))) await delay(PATIENCE);
  await everyTab({ type: "renewing" });
  chrome.runtime.reload();
});

/**
 * Whether no tab answers `false`. A frozen one does not answer at all.
 * @param {AskQuiet | Renewing} message
 */
async function everyTab(message) {
  const ask = (/** @type {{id: number}} */ { id }) => chrome.tabs.sendMessage(id, message, { frameId: 0 });
  const answers = (await webTabs()).map((tab) => Promise.race([ask(tab).catch(() => true), delay(PATIENCE)]));
  return !(await Promise.all(answers)).includes(false);
}

/** @param {number} milliseconds */
const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
