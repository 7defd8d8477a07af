// Whether this page is recorded, and the switches for its site and for the pause.

import { ask, byId, write } from "./dom.js";

const WEB = { origins: ["http://*/*", "https://*/*"] };

/** @type {Record<Verdict, string>} */
const REASONS = {
  allowed: "What you type in forms is never recorded.",
  everywhere: "Every site is recorded unless you switch it off.",
  template: "A template switches this address on.",
  elsewhere: "This page is not recorded, but a template switches other pages of this site on.",
  unchosen: "Nothing is recorded here until you switch it on, or add a template for this site.",
  off: "Nothing is recorded on this site until you switch it on.",
  blocked: "This site and its subdomains are never recorded.",
  dashboard: "Pagetrail's own pages are never recorded.",
  "not-web": "Only web pages can be recorded.",
};

/** In place of those that ask for a choice, in a browser that may make none.
 * @type {Partial<Record<Verdict, string>>} */
const RECORDERS_REASONS = {
  everywhere: "Every site is recorded that is not off or blocked.",
  unchosen: "This site is not switched on.",
  off: "This site is switched off.",
};

/** The button that shows as pressed, where it is not Automatic.
 * @type {Partial<Record<Verdict, Protocol.SiteChange["state"]>>} */
const CHOSEN = { allowed: "allow", unchosen: "off", off: "off", blocked: "block" };

/**
 * @param {() => void} refresh
 * @returns {(status: Status) => void}
 */
export function sitePart(refresh) {
  const choices = [...byId("choices").querySelectorAll("button")];
  byId("grant").onclick = () => chrome.permissions.request(WEB).then(showAccess);
  showAccess();

  return (status) => {
    const { site, verdict, recorded, paused, blockedWith } = status;
    write(byId("pause"), paused ? "Resume" : "Pause").classList.toggle("primary", paused);
    byId("pause").onclick = () => ask({ type: "pause", paused: !paused }).then(refresh);
    byId("icon").setAttribute("src", `../icons/${paused ? "paused" : recorded ? "recording" : "off"}-32.png`);

    write(byId("site-name"), site || "This page");
    const state = paused ? "Paused on every site" : recorded ? "Recording" : "Not recording";
    write(byId("site-state"), state).dataset.level = paused ? "waiting" : recorded ? "fine" : "";
    write(byId("site-reason"), reasonFor(status));

    byId("choices").hidden = verdict === "not-web" || verdict === "dashboard" || status.denied.includes("sites");
    const chosen = CHOSEN[verdict] ?? "automatic";
    for (const button of choices) {
      const choice = { site, state: /** @type {Protocol.SiteChange["state"]} */ (button.value) };
      button.hidden = choice.state === "automatic" && !status.recordedUnasked;
      button.ariaPressed = `${choice.state === chosen}`;
      button.disabled = choice.state !== chosen && (Boolean(blockedWith) || status.link === "disconnected");
      button.onclick = () => ask({ type: "choose", choice }).then(refresh);
    }
  };
}

/** @param {Status} status */
function reasonFor({ verdict, blockedWith, denied }) {
  if (denied.includes("sites")) return RECORDERS_REASONS[verdict] ?? REASONS[verdict];
  return blockedWith ? `It is blocked along with ${blockedWith}. Change that on its page.` : REASONS[verdict];
}

/** Browsers let the user withhold an extension's access to sites. */
async function showAccess() {
  byId("grant").hidden = await chrome.permissions.contains(WEB);
}
