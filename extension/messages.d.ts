// Messages inside the extension, named by direction. Those that reach the daemon are in protocol.d.ts.

/** Asks whether this frame, at this address, is recorded. Answered with a Permission. */
interface AskPermission {
  type: "permission";
  url: string;
}

/** A frame is recorded only if its tab's page is too. `entered` are the digests that NoteEntered gave. */
interface Permission {
  record: boolean;
  pageRecorded: boolean;
  searchWords: boolean;
  entered: string[];
  typed: Typed[];
}

/**
 * What was typed into one field. It goes to the tab's frames and next pages, and never to the outbox.
 * A `secret` is a payment detail, a password or a one-time code. `spells` are the periods in which what the page draws
 * is a prompt answer to it. What is drawn from `sentAt` on is the page's own; at 0, so is all that was drawn before.
 * Once a search `isSearched`, only its suggestions are still withheld. `postponedAt` is when Preview or Next was
 * last pressed. It `isMirrored` once the page has drawn an echo of it, and `isTried` after a press that may send it.
 */
interface Typed {
  id: string;
  kind: "text" | "search" | "secret";
  values: string[];
  spells: [number, number][];
  sentAt?: number;
  isSearched?: boolean;
  postponedAt?: number;
  isMirrored?: boolean;
  isTried?: boolean;
}

/** The background hands it on to every frame of the tab. */
interface ShareTyped {
  type: "typed";
  typed: Typed[];
  fromTop: boolean;
}

/**
 * The top frame begins a visit. The background knows where the tab came from, and makes the Arrive or
 * Navigate. `referrer` is `document.referrer`, of which the background keeps the host and search words alone.
 */
interface BeginVisit {
  type: "begin";
  visit: string;
  time: number;
  offset: number;
  url: string;
  title: string;
  referrer: string;
}

/** Answered with `true` once the actions are in the outbox. */
interface SendActions {
  type: "actions";
  actions: Protocol.AnyAction[];
}

/**
 * One piece of a snapshot's JSON, small enough not to stall the page. The pieces of one `id` are sent in order.
 * Answered with `true` once kept, or with `false` if earlier pieces were lost and all must be sent again.
 */
interface SendSnapshot {
  type: "snapshot";
  id: string;
  visit: string;
  time: number;
  url: string;
  piece: number;
  last: boolean;
  json: string;
}

/** The policy or the pause changed: ask for permission again. */
interface PermissionChanged {
  type: "permission-changed";
}

/** Digests of the parameters that a form is about to put in an address. */
interface NoteEntered {
  type: "entered";
  digests: string[];
}

type Without<Union, Keys extends PropertyKey> = Union extends unknown ? Omit<Union, Keys> : never;

/** An action as any frame can describe it. The top frame adds the visit. */
type Draft = Without<Protocol.AnyAction, "visit" | "offset" | "url">;
type DraftDetails = Without<Draft, "id" | "time"> & { time?: number };

/** How many pixels of the window each element of a snapshot takes. */
interface Sight {
  snapshot: string;
  elements: number[];
  areas: number[];
}

/** `index` is the frame's among its parent's, or -1. */
interface FrameSnapshot {
  kind: "snapshot";
  id: string;
  index: number;
  json: string;
}

type FrameReport =
  | FrameSnapshot
  | { kind: "actions"; drafts: Draft[] }
  | { kind: "sight"; sight: Sight }
  | { kind: "input" }
  | { kind: "gone" };

/** The background hands it on as a FromFrame. */
interface ToParent {
  type: "to-parent";
  report: FrameReport;
}

interface FromFrame {
  type: "from-frame";
  frame: number;
  report: FrameReport;
}

/** Names an element for as long as its document lasts. One in a frame is `FRAME/ELEMENT`. */
type Handle = string;

interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Scrolling {
  kind: "scroll";
  x: number;
  y: number;
  left: number;
  top: number;
}

/** What the tools ask a frame; see content/tools/reach.js. Points and numbers are the frame's own. */
type FrameQuestion =
  | Scrolling
  | { kind: "handle"; x: number; y: number }
  | { kind: "boxes"; handles: Handle[] }
  | { kind: "numbers"; snapshot: string; handles: Handle[] }
  | { kind: "handles"; snapshot: string; numbers: number[] };

/** The background hands it on as a FromParent, and gives back the answer. */
interface ToChild {
  type: "to-child";
  frame: number;
  question: FrameQuestion;
}

interface FromParent {
  type: "from-parent";
  question: FrameQuestion;
}

type Tool = "overlay" | "picker";

/** The daemon's reply, or else a sentence for the visitor. */
interface Answer<Reply> {
  reply?: Reply;
  error?: string;
}

interface AskSummary {
  type: "summary";
  snapshot: string;
}

interface AskPreview {
  type: "pointing";
  pointing: Protocol.Pointing;
}

interface RenameBlock {
  type: "renaming";
  renaming: Protocol.Renaming;
}

/** Answered with a PageState. */
interface AskState {
  type: "state";
}

interface ToggleTool {
  type: "toggle";
  tool: Tool;
}

interface PageState {
  snapshot?: string;
  tool?: Tool;
  hasTools: boolean;
}

/** A whole visit, from a page that was left before it had its Permission. */
interface SendUnasked {
  type: "unasked";
  url: string;
  actions: Protocol.AnyAction[];
}

/** Begins the key under which a page leaves its unanswered SendActions and SendUnasked in session storage. */
type LastWordsPrefix = "last-words:";

interface AskReadiness {
  type: "readiness";
  quiet: number;
}

/** A page is `busy` if it has had input in the last `quiet` milliseconds, and `driven` if a program runs its browser. */
interface Readiness {
  busy: boolean;
  driven: boolean;
}

/** The extension is about to be loaded anew. Answered once the page's actions are in the outbox. */
interface Renewing {
  type: "renewing";
}

type Recorded = SendUnasked | BeginVisit | SendActions | SendSnapshot | NoteEntered | ToParent;
type ContentToBackground = AskPermission | ShareTyped | Recorded | AskSummary | AskPreview | RenameBlock | ToChild;
type FromRelative = FromFrame | FromParent | ShareTyped;
type BackgroundToContent = PermissionChanged | FromRelative | AskState | ToggleTool | AskReadiness | Renewing;
