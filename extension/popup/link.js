// The link to the daemon: its state, what waits for it, and pairing.

import { counted } from "../background/notices.js";
import { ask, byId, make, write } from "./dom.js";

/**
 * @param {() => void} refresh
 * @returns {(status: Status) => void}
 */
export function linkPart(refresh) {
  const pairing = /** @type {HTMLDetailsElement} */ (byId("pairing"));
  const code = /** @type {HTMLInputElement} */ (byId("code"));
  let shownNotices = "";

  byId("reload").onclick = () => chrome.runtime.reload();
  byId("pairing-form").onsubmit = async (event) => {
    event.preventDefault();
    const problem = await ask({ type: "pair", code: code.value });
    write(byId("pairing-error"), problem);
    code.ariaInvalid = `${Boolean(problem)}`;
    if (!problem) code.value = "";
    refresh();
  };

  return ({ link, notices, backlog, denied }) => {
    byId("role").hidden = !denied.length;
    const waiting = `${counted(backlog.action, "action")} and ${counted(backlog.snapshot, "snapshot")}`;
    const megabytes = Math.max(backlog.bytes / 2 ** 20, 0.1).toFixed(1);
    write(byId("backlog"), backlog.bytes ? `Waiting: ${waiting} (${megabytes} MB).` : "Nothing is waiting to be sent.");
    if (shownNotices === JSON.stringify(notices)) return;
    shownNotices = JSON.stringify(notices);
    byId("notices").replaceChildren(...notices.map(noticeElement));
    byId("reload").hidden = link !== "mismatch";
    pairing.hidden = link === "connected" || link === "connecting";
    pairing.open = link === "unpaired" || link === "disconnected";
  };
}

/** @param {Notice} notice */
function noticeElement({ level, title, advice, detail }) {
  const element = make("div", "", "notice");
  element.dataset.level = level;
  element.append(make("strong", title), write(make("p"), advice), make("p", detail, "quiet"));
  return element;
}
