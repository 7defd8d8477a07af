// Has the daemon try a template's text as it is typed, and shows its errors, pages and records.
const PAUSE = 250;
const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const lineNumbers = /** @type {HTMLElement} */ (document.getElementById("line-numbers"));
const state = /** @type {HTMLElement} */ (document.getElementById("state"));

let savedText = form.hasAttribute("data-unsaved") ? null : text.value;
let shownPage = "";
let timer = 0;
// One request at a time, so that no answer overtakes a later one.
let requests = Promise.resolve();

/** @param {() => Promise<void>} request */
function inTurn(request) {
  requests = requests.then(request).catch(() => {
    state.textContent = "The daemon does not answer, or the text is over 5 MB. Your text is still here.";
  });
  return requests;
}

/** @param {Record<string, string>} values */
async function tryText(values = {}) {
  const body = new URLSearchParams({ file: form.file.value, text: text.value, page: shownPage, ...values });
  const response = await fetch(form.dataset.preview ?? "", { method: "POST", body });
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Document} answer */
function show(answer) {
  for (const part of document.querySelectorAll("[data-part]")) {
    const latest = answer.getElementById(part.id);
    if (latest && !latest.isEqualNode(part)) part.replaceChildren(...latest.childNodes);
  }
  state.textContent = text.value === savedText ? "" : "Not saved yet";
  numberLines();
}

function refresh() {
  return inTurn(async () => show(await tryText()));
}

function numberLines() {
  const faulty = new Set([...form.querySelectorAll("[data-line]")].map((each) => each.getAttribute("data-line")));
  const numbers = text.value.split("\n").map((_, index) => `${faulty.has(`${index + 1}`) ? "● " : ""}${index + 1}`);
  // The last lines leave room for the text's scroll bar.
  lineNumbers.textContent = `${numbers.join("\n")}\n\n\n`;
  lineNumbers.scrollTop = text.scrollTop;
}

/** @param {number} number */
function goToLine(number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  text.scrollTop = (number - 1) * parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 2;
}

text.addEventListener("input", () => {
  numberLines();
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
});
text.addEventListener("scroll", () => (lineNumbers.scrollTop = text.scrollTop));
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.line) goToLine(Number(target.dataset.line));
  if (!target.dataset.page) return;
  shownPage = target.dataset.page;
  await refresh();
  document.getElementById("records")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // Leaving for a daemon that has stopped would lose the text.
  await inTurn(async () => {
    await tryText();
    savedText = text.value;
    if (event.submitter instanceof HTMLButtonElement && event.submitter.name) form.stamp.value = event.submitter.value;
    form.submit();
  });
});
addEventListener("beforeunload", (event) => {
  if (text.value !== savedText) event.preventDefault();
});
numberLines();

export {};
