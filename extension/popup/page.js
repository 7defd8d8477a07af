// What this page gave, and the tools that work on it.
import { counted } from "../background/notices.js";
import { ask, byId, make, write } from "./dom.js";

/**
 * @param {() => void} refresh
 * @returns {(status: Status) => void}
 */
export function pagePart(refresh) {
  let shownFindings = "";
  byId("dashboard").onclick = () => ask({ type: "dashboard" });

  return ({ recorded, link, denied, page: { tab, tool, blocks, summary } }) => {
    byId("dashboard").hidden = link !== "connected" || denied.includes("dashboard");
    byId("picker").hidden = denied.includes("templates");
    byId("findings").hidden = denied.includes("templates");
    byId("page").hidden = !recorded || link !== "connected";
    write(byId("overlay"), tool === "overlay" ? "Hide blocks" : "Show blocks");
    byId("overlay").onclick = () => ask({ type: "use", tab, tool: "overlay" }).then(refresh);
    // The popup would cover the page, unless it is shown in a tab of its own.
    byId("picker").onclick = () => ask({ type: "use", tab, tool: "picker" }).then(() => location.search || close());
    const records = Object.entries(summary?.records ?? {}).map(([concept, count]) =>
      counted(count, `${concept} record`),
    );
    const gave = `${counted(blocks, "block")} and ${records.join(", ") || "no records"}`;
    byId("gave").textContent = summary ? gave : "Reading the page…";
    if (shownFindings === JSON.stringify(summary)) return;
    shownFindings = JSON.stringify(summary);
    byId("findings").replaceChildren(...(summary ? findings(summary, refresh) : []));
  };
}

/**
 * @param {Protocol.PageSummary} summary
 * @param {() => void} refresh
 */
function* findings({ templates, problems, repairs, made_repairs = [] }, refresh) {
  for (const line of templates) yield make("p", `Template ${line}`, "quiet");
  if (!templates.length) yield make("p", "No template is for this site. Point at values to make one.", "quiet");
  for (const problem of problems) yield make("p", problem, "problem");
  for (const { key, summary, diff, values, verdict } of repairs) {
    yield make("p", summary, "problem");
    const line = make("p", verdict, "quiet");
    yield line;
    if (diff.length) yield changeButton("Apply this repair", { type: "repair", key }, line, refresh);
    // These come last, since a popup is cut off at 600 pixels.
    yield* values.map((line) => make("p", line, "quiet"));
    yield* diff.map((line) => make(line.startsWith("-") ? "del" : "ins", line));
  }
  for (const { number, summary } of made_repairs) {
    const line = make("p", summary);
    yield* [line, changeButton("Undo", { type: "undo", number }, line, refresh)];
  }
}

/**
 * @param {string} label
 * @param {ApplyRepair | UndoRepair} message
 * @param {HTMLElement} line Where a failure is told.
 * @param {() => void} refresh
 */
function changeButton(label, message, line, refresh) {
  const button = make("button", label);
  button.onclick = async () => {
    button.toggleAttribute("disabled", true);
    const { error } = await ask(message);
    if (error) Object.assign(line, { textContent: error, className: "problem" });
    button.toggleAttribute("disabled", !error);
    refresh();
  };
  return button;
}
