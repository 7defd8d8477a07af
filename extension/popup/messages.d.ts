// Messages from the popup to the background, which takes them from the extension's own pages alone.

/** Answered with a Status. The `first` after the popup opens also tries the daemon again. */
interface AskStatus {
  type: "status";
  url: string;
  tab: number;
  first: boolean;
}

interface ChooseForSite {
  type: "choose";
  choice: Protocol.SiteChange;
}

interface SetPause {
  type: "pause";
  paused: boolean;
}

/** Answered with what went wrong, or "". */
interface PairByCode {
  type: "pair";
  code: string;
}

interface UseTool {
  type: "use";
  tab: number;
  tool: Tool;
}

interface UndoRepair {
  type: "undo";
  number: number;
}

interface ApplyRepair {
  type: "repair";
  key: string;
}

interface OpenDashboard {
  type: "dashboard";
}

type PopupToBackground =
  | AskStatus
  | ChooseForSite
  | SetPause
  | PairByCode
  | UseTool
  | ApplyRepair
  | UndoRepair
  | OpenDashboard;

interface PageStatus {
  tab: number;
  tool?: Tool;
  blocks: number;
  summary?: Protocol.PageSummary;
}

/** Commands in `advice` stand between backticks. `detail` is the daemon's own account. */
interface Notice {
  level: "fine" | "waiting" | "problem";
  badge: string;
  title: string;
  advice: string;
  detail?: string;
}

interface Status {
  site: string;
  verdict: Verdict;
  recorded: boolean;
  /** A template or `everywhere` would record some of the site with no choice made for it. */
  recordedUnasked: boolean;
  /** The parent domain whose block takes in this site. */
  blockedWith: string;
  /** What this browser's role may not do. */
  denied: NonNullable<Protocol.Policy["denied"]>;
  paused: boolean;
  link: Link["state"];
  notices: Notice[];
  backlog: Backlog;
  page: PageStatus;
}
