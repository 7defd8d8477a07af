// Answers the popup.

import { ConnectionError, pair } from "./connection.js";
import { notices } from "./notices.js";
import { backlog } from "./outbox.js";
import { answerOf, openDashboard, pageStatus, useTool } from "./page.js";
import { chooseForSite, currentPolicy, isRecorded, pausedSince, setPaused, verdictOn } from "./policy.js";
import { blockingRules, hostOf, patternsFor, siteOf } from "./sites.js";
import { currentLink, syncNow, syncSoon } from "./sync.js";

const CODE = /^(\d{1,5})-([0-9a-z]+)$/;

/** @param {PopupToBackground} message */
export function answerPopup(message) {
  switch (message.type) {
    case "status":
      if (message.first) syncSoon();
      return status(message);
    case "use":
      return useTool(message);
    case "repair":
      return answerOf(`/api/repairs/${encodeURIComponent(message.key)}`, {});
    case "undo":
      return answerOf(`/api/undo/${message.number}`, {});
    case "dashboard":
      return openDashboard();
    case "choose":
      return chooseForSite(message.choice);
    case "pause":
      return setPaused(message.paused);
    case "pair":
      return pairByCode(message.code);
  }
}

/**
 * @param {AskStatus} question
 * @returns {Promise<Status>}
 */
async function status({ url, tab }) {
  const [policy, waiting] = await Promise.all([currentPolicy(), backlog()]);
  const site = siteOf(url);
  return {
    site,
    verdict: await verdictOn(url),
    recorded: await isRecorded(url),
    recordedUnasked: policy.everywhere || patternsFor(policy, site).length > 0,
    blockedWith: blockingRules(policy, site).find((rule) => hostOf(rule) !== hostOf(site)) ?? "",
    denied: policy.denied ?? [],
    paused: Boolean(await pausedSince()),
    link: currentLink().state,
    notices: notices(currentLink(), waiting),
    backlog: waiting,
    page: await pageStatus(tab),
  };
}

/**
 * @param {string} code
 * @returns {Promise<string>} What went wrong, if anything.
 */
async function pairByCode(code) {
  const [, port, secret] =
    CODE.exec(
      code
        .replace(/\s/g, "")
        .replace(/\p{Pd}/gu, "-")
        .toLowerCase(),
    ) ?? [];
  if (!port) return "Enter the whole code, which is a number, a hyphen, and then letters and digits.";
  try {
    await pair({ port: Number(port), secret });
  } catch (error) {
    const trouble = error instanceof ConnectionError ? error.trouble : "failing";
    if (trouble === "unpaired") return "That code is wrong, used or too old. Run `pagetrail pair` for a new one.";
    if (trouble === "away" || trouble === "stranger")
      return `No daemon answers on port ${port}. Run \`pagetrail start\`.`;
    if (trouble === "mismatch") return "The extension's and the daemon's versions differ. Update the older one.";
    return "The daemon could not store the pairing. Run `pagetrail status` to see why.";
  }
  await syncNow();
  return "";
}
