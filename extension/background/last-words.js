// Chromium drops a message whose page goes while the worker is still starting. So a page that goes with messages
// unanswered leaves them in session storage, which needs no worker and never reaches the disk.

/** @type {LastWordsPrefix} */
const PREFIX = "last-words:";

/** @param {(message: SendActions | SendUnasked) => Promise<unknown>} take is harmless for a message that did arrive */
export function hearLastWords(take) {
  const { session } = chrome.storage;
  /** @param {string[]} keys */
  async function collect(keys) {
    for (const key of keys.filter((each) => each.startsWith(PREFIX))) {
      const messages = /** @type {(SendActions | SendUnasked)[] | undefined} */ ((await session.get(key))[key]);
      for (const message of messages ?? []) await take(message);
      if (messages) await session.remove(key);
    }
  }
  // Firefox has no such setting, and delivers the messages themselves.
  session.setAccessLevel?.({ accessLevel: "TRUSTED_AND_UNTRUSTED_CONTEXTS" });
  session.onChanged.addListener((changes) => collect(Object.keys(changes)));
  session.getKeys().then(collect);
}
