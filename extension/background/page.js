// Asks the daemon about the page that a tab is showing, for the popup, the overlay and the picker.
import { askDaemon, Refused } from "./connection.js";
import { syncNow } from "./sync.js";

const TOOL_SCRIPTS = "canvas controls own-input renamer overlay draft field-line page-list panel picker main"
  .split(" ")
  .map((name) => `/content/tools/${name}.js`);

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer<any>>}
 */
export async function answerOf(path, body) {
  try {
    return { reply: await askDaemon(path, body) };
  } catch (error) {
    const text = error instanceof Refused ? error.message : "the daemon does not answer. Run `pagetrail start`";
    return { error: `${text[0].toUpperCase()}${text.slice(1)}.` };
  }
}

/** @param {string} snapshot */
export const summaryOf = (snapshot) => answerOf(`/api/snapshots/${encodeURIComponent(snapshot)}`);

/** Its snapshot may still be in the outbox. @param {Protocol.Pointing} pointing */
export const previewOf = (pointing) => syncNow().then(() => answerOf("/api/pointing", pointing));

/** @param {Protocol.Renaming} renaming */
export const renameBlock = (renaming) => answerOf("/api/block-names", renaming);

/**
 * @param {number} tab
 * @param {AskState | ToggleTool} message
 * @returns {Promise<PageState | undefined>}
 */
const askTab = (tab, message) => chrome.tabs.sendMessage(tab, message, { frameId: 0 }).catch(() => undefined);

/**
 * @param {number} tab
 * @returns {Promise<PageStatus>}
 */
export async function pageStatus(tab) {
  const state = await askTab(tab, { type: "state" });
  /** @type {Protocol.PageSummary | undefined} */
  const summary = state?.snapshot ? (await summaryOf(state.snapshot)).reply : undefined;
  const blocks = summary?.marks.filter(({ level }) => level).length ?? 0;
  return { tab, tool: state?.tool, blocks, summary: summary && { ...summary, marks: [] } };
}

/** @param {UseTool} message */
export async function useTool({ tab, tool }) {
  if (!(await askTab(tab, { type: "state" }))?.hasTools) {
    await chrome.scripting.executeScript({ target: { tabId: tab }, files: TOOL_SCRIPTS });
  }
  return askTab(tab, { type: "toggle", tool });
}

export async function openDashboard() {
  /** @type {Answer<Protocol.Entrance>} */
  const { reply } = await answerOf("/api/dashboard", {});
  if (reply) await chrome.tabs.create({ url: reply.url });
}
