// What the background keeps.

/** Why a page is recorded (`allowed`, `everywhere`, `template`), or why not. Templates record its site only
 * `elsewhere`, or nothing records it and it is `unchosen`. */
type Verdict =
  | ("allowed" | "everywhere" | "template")
  | ("elsewhere" | "unchosen" | "off" | "blocked" | "dashboard" | "not-web");

/** Why nothing can be delivered. A `stranger` holds the daemon's port, and a `failing` daemon cannot store. */
type Trouble = "unpaired" | "away" | "stranger" | "failing" | "mismatch" | "disconnected";

interface Link {
  state: "connecting" | "connected" | Trouble;
  detail: string;
}

/** What the outbox holds, and what it has given up since it was last empty. */
interface Backlog {
  action: number;
  snapshot: number;
  bytes: number;
  givenUp: { action: number; snapshot: number };
}

/** `cameFrom` is the site that led to an Arrive or a Navigate. */
interface NewActionEntry {
  kind: "action";
  sites: string[];
  cameFrom?: string;
  action: Protocol.AnyAction;
}

interface NewSnapshotEntry {
  kind: "snapshot";
  sites: string[];
  id: string;
  visit: string;
  time: number;
}

interface Queued {
  key: number;
  bytes: number;
}

type NewEntry = NewActionEntry | NewSnapshotEntry;
type ActionEntry = NewActionEntry & Queued;
type SnapshotEntry = NewSnapshotEntry & Queued;
type Entry = ActionEntry | SnapshotEntry;

interface OpenVisit {
  id: string;
  tab: number;
  url: string;
  offset: number;
  began: number;
  lastSeen: number;
}

/** A page that may lead to another. It has a `visit` if it is recorded. */
interface Source {
  site: string;
  search: string;
  visit?: string;
}

/** A tab shows `here`, which was reached from `from`. A new tab has only its `opener`. */
interface Trail {
  document?: string;
  here?: Source;
  from?: Source;
  opener?: Source;
  /** `document.referrer` tells of an earlier arrival, as after a reload. */
  staleReferrer?: boolean;
}
