// Keeps the popup's parts showing the current status. `?tab=ID` shows it for another tab than the active one.

import { renewIfOutdated } from "../background/renewal.js";
import { ask } from "./dom.js";
import { linkPart } from "./link.js";
import { pagePart } from "./page.js";
import { sitePart } from "./site.js";

const REFRESH_INTERVAL = 500;

const parts = [sitePart(refresh), pagePart(refresh), linkPart(refresh)];
let shown = "";

async function currentTab() {
  const named = Number(new URLSearchParams(location.search).get("tab"));
  return named ? chrome.tabs.get(named) : (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
}

async function refresh() {
  const { url = "", id: tab = -1 } = (await currentTab()) ?? {};
  /** @type {Status | false} */
  const status = await ask({ type: "status", url, tab, first: !shown });
  if (!status || JSON.stringify(status) === shown) return;
  shown = JSON.stringify(status);
  for (const show of parts) show(status);
}

// Chromium reads this file anew each time, but keeps a background from before an update, which may not renew itself.
if (!navigator.webdriver) renewIfOutdated();
refresh();
setInterval(refresh, REFRESH_INTERVAL);
