// Messages inside the extension, named by direction. Those that reach the daemon are in protocol.d.ts.

/** Asks whether this frame, at this address, is recorded. Answered with a Permission. */
interface AskPermission {
  type: "permission";
  url: string;
}

/** A frame is recorded only if its tab's page is too. */
interface Permission {
  record: boolean;
  searchWords: boolean;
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

type ContentToBackground = AskPermission | BeginVisit | SendActions | SendSnapshot;
type BackgroundToContent = PermissionChanged;
