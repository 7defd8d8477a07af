// Keeps the part of a screen that is marked `data-live` up to date, without moving the focus or a selection.
const INTERVAL = 1500;
const live = document.querySelector("[data-live]");

/** @param {Element} part */
async function refresh(part) {
  const isInUse = part.contains(document.activeElement) || getSelection()?.toString();
  if (document.hidden || isInUse) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const selector of ["[data-live]", "#notices"]) {
    const [shown, latest] = [document.querySelector(selector), page.querySelector(selector)];
    if (latest && !latest.isEqualNode(shown)) shown?.replaceChildren(...latest.childNodes);
  }
}

while (live) {
  await new Promise((resolve) => setTimeout(resolve, INTERVAL));
  // The daemon may be restarting.
  await refresh(live).catch(() => {});
}

export {};
