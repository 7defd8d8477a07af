// What the icon and the popup say about the link to the daemon and the outbox.

/** @type {Record<Link["state"], Notice>} */
const LINK_NOTICES = {
  connecting: { level: "fine", badge: "", title: "Connecting…", advice: "" },
  connected: { level: "fine", badge: "", title: "Connected", advice: "" },
  away: {
    level: "waiting",
    badge: "…",
    title: "The daemon is not running",
    advice: "Run `pagetrail start`. Until then, what is recorded waits here.",
  },
  stranger: {
    level: "waiting",
    badge: "…",
    title: "Another program has the daemon's port",
    advice: "It gets nothing. Stop it and run `pagetrail start`. Until then, what is recorded waits here.",
  },
  failing: {
    level: "problem",
    badge: "!",
    title: "Nothing can be stored",
    advice: "Run `pagetrail status` to see why. Until then, what is recorded waits here.",
  },
  mismatch: {
    level: "problem",
    badge: "!",
    title: "The extension's and the daemon's versions differ",
    advice: "Update the older one and reload the extension. Until then, what is recorded waits here.",
  },
  unpaired: {
    level: "problem",
    badge: "?",
    title: "Not paired with a daemon",
    advice: "With the daemon running, run `pagetrail pair` and enter its code.",
  },
  disconnected: {
    level: "problem",
    badge: "?",
    title: "This browser was disconnected",
    advice: "Nothing is recorded. To connect it again, run `pagetrail pair` and enter its code.",
  },
};

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The most pressing comes first.
 * @param {Link} link
 * @param {Backlog} backlog
 * @returns {Notice[]}
 */
export function notices({ state, detail }, { givenUp }) {
  const ofLink = { ...LINK_NOTICES[state], detail };
  if (!givenUp.snapshot && !givenUp.action) return [ofLink];
  const advice = givenUp.action
    ? `It has given up ${counted(givenUp.snapshot, "snapshot")} and turned away ${counted(givenUp.action, "action")}.`
    : `It has given up ${counted(givenUp.snapshot, "snapshot")}, and kept every action.`;
  return [{ level: "problem", badge: "FULL", title: "The outbox is full", advice }, ofLink];
}
