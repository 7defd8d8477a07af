// Has the daemon try a template's text as it is typed, and shows its errors, pages and records.
// The text is what is saved: each of the plain controls only has the daemon change it.
const PAUSE = 250;
const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const lineNumbers = /** @type {HTMLElement} */ (document.getElementById("line-numbers"));
const state = /** @type {HTMLElement} */ (document.getElementById("state"));
const controls = /** @type {HTMLElement} */ (document.getElementById("controls"));

let savedText = form.hasAttribute("data-unsaved") ? null : text.value;
let shownPage = "";
let timer = 0;
/** @type {(() => void) | undefined} */
let postponed;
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

/**
 * Drawing the controls anew would cost what is being typed in one, so it is done only where they are out of date.
 * @param {Document} answer
 * @param {{withControls: boolean}} options
 */
function show(answer, { withControls }) {
  // Were they taken away at each half-typed tag, the text would jump under the caret.
  controls.inert = !answer.getElementById("controls")?.childElementCount;
  const redrawn = withControls && !controls.inert ? ["controls"] : [];
  for (const id of ["problems", "results", "gist", "refusal", ...redrawn]) {
    const [part, latest] = [document.getElementById(id), answer.getElementById(id)];
    if (latest && !latest.isEqualNode(part)) part?.replaceChildren(...latest.childNodes);
  }
  state.textContent = text.value === savedText ? "" : "Not saved yet";
  numberLines();
}

/** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} control */
function applyControl(control) {
  const { what = "", position = "" } = control.dataset;
  return inTurn(async () => {
    // Once the controls are drawn anew, its position may be another field's.
    if (!control.isConnected) return;
    const sent = text.value;
    const answer = await tryText({ what, position, value: control.value });
    if (text.value !== sent) return;
    text.value = answer.getElementById("text")?.textContent ?? sent;
    control.setCustomValidity(answer.getElementById("refusal")?.textContent ?? "");
    show(answer, { withControls: what === "removal" });
  });
}

/** @param {() => void} [work] Done after a pause in the typing, or at the next call without any. */
function postpone(work) {
  clearTimeout(timer);
  if (work) timer = setTimeout(() => postpone(), PAUSE);
  else postponed?.();
  postponed = work;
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
  postpone(() => inTurn(async () => show(await tryText(), { withControls: true })));
});
controls.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) postpone(() => applyControl(target));
});
controls.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) applyControl(target);
});
controls.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) applyControl(target);
});
form.addEventListener("focusout", () => postpone());
text.addEventListener("scroll", () => (lineNumbers.scrollTop = text.scrollTop));
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.line) goToLine(Number(target.dataset.line));
  if (!target.dataset.page) return;
  shownPage = target.dataset.page;
  await inTurn(async () => show(await tryText(), { withControls: false }));
  document.getElementById("records")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("save")?.focus();
  form.requestSubmit();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  postpone();
  // Leaving for a daemon that has stopped would lose the text.
  await inTurn(async () => {
    await tryText();
    if (!form.reportValidity()) return;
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
