// Talks to the background.

const PIECE_LENGTH = 131_072;
const ATTEMPTS = 5;

/** `crypto.randomUUID` is missing on plain HTTP. */
function newId() {
  const parts = crypto.getRandomValues(new Uint32Array(3));
  return Date.now().toString(36) + Array.from(parts, (part) => part.toString(36)).join("");
}

/** The answer, or false if the background stopped meanwhile or this script has outlived its extension.
 * @param {ContentToBackground} message @returns {Promise<any>} */
async function tell(message) {
  try {
    return (await chrome.runtime.sendMessage(message)) ?? false;
  } catch {
    return false;
  }
}

/** For messages whose repetition is harmless. @param {ContentToBackground} message */
async function insist(message) {
  let answer = false;
  for (let attempt = 0; attempt < ATTEMPTS && !answer; attempt++) answer = await tell(message);
  return /** @type {any} */ (answer);
}

/** Actions that the background has yet to confirm. @type {Map<SendActions | SendUnasked, Promise<unknown>>} */
const unconfirmed = new Map();

/** @param {SendActions | SendUnasked} message */
function sendActions(message) {
  unconfirmed.set(
    message,
    insist(message).then(() => unconfirmed.delete(message)),
  );
}

/** Call as the page goes; see background/last-words.js. The background ends a visit by itself. */
function leaveLastWords() {
  /** @type {LastWordsPrefix} */
  const prefix = "last-words:";
  const messages = [...unconfirmed.keys()];
  if (messages.every(({ actions }) => actions.every(({ kind }) => kind === "leave" || kind === "view"))) return;
  chrome.storage?.session?.set({ [prefix + newId()]: messages }).catch(() => {});
}

/** Sends without waiting for answers, since the page may be about to go.
 * @param {Omit<SendSnapshot, "piece" | "last" | "json">} head @param {string[]} pieces @returns {Generator<void>} */
function* sendPieces(head, pieces) {
  const messages = pieces.map((json, piece) => ({ ...head, piece, last: piece === pieces.length - 1, json }));
  const answers = [];
  for (const message of messages) {
    answers.push(tell(message));
    yield;
  }
  Promise.all(answers).then(async (kept) => {
    for (let attempt = 0; attempt < ATTEMPTS && !kept.every(Boolean); attempt++) {
      for (const message of messages) kept[message.piece] = await tell(message);
    }
  });
}
