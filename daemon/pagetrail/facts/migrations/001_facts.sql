-- Times are milliseconds since 1970 UTC. Numbers are never reused, so views can refer to them.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE sites (site TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE visitors (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    browser TEXT NOT NULL DEFAULT '',
    group_name TEXT NOT NULL DEFAULT '',
    last_contact INTEGER
) WITHOUT ROWID;

-- A key without a visitor can only enrol one; if it expires, it does so once.
CREATE TABLE keys (
    id TEXT PRIMARY KEY,
    secret TEXT NOT NULL,
    visitor TEXT,
    expires INTEGER,
    disconnected INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE visits (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    visitor TEXT NOT NULL,
    site TEXT NOT NULL,
    url TEXT NOT NULL,
    time INTEGER NOT NULL
);
CREATE INDEX visits_by_time ON visits (time);
CREATE INDEX visits_by_site ON visits (site, time);

-- `message` is the protocol's Action, as JSON.
CREATE TABLE actions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    visit INTEGER NOT NULL,
    time INTEGER NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX actions_by_visit ON actions (visit);

CREATE TABLE snapshots (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    visit INTEGER NOT NULL,
    time INTEGER NOT NULL,
    page INTEGER NOT NULL
);
CREATE INDEX snapshots_by_visit ON snapshots (visit, time);
CREATE INDEX snapshots_by_page ON snapshots (page, time);

-- A page version: what one or more snapshots hold. `digest` is the SHA-256 of its JSON, and `content` is that
-- JSON in Zstandard, with the JSON of `base` as the dictionary. `depth` counts the bases below it.
-- When the content is dropped to save space, `kept` holds what had been read from it.
CREATE TABLE pages (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    site TEXT NOT NULL,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    base INTEGER,
    depth INTEGER NOT NULL DEFAULT 0,
    kept BLOB,
    content BLOB
);
CREATE INDEX pages_by_site ON pages (site, depth);
CREATE INDEX pages_by_url ON pages (url);
CREATE INDEX pages_by_base ON pages (base) WHERE base IS NOT NULL;

-- Kept by triggers, so that showing sizes reads no visits.
CREATE TABLE site_totals (site TEXT PRIMARY KEY, visits INTEGER NOT NULL DEFAULT 0,
    snapshot_bytes INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TRIGGER visit_added AFTER INSERT ON visits BEGIN
    INSERT INTO site_totals (site, visits) VALUES (new.site, 1) ON CONFLICT DO UPDATE SET visits = visits + 1;
END;
CREATE TRIGGER visit_erased AFTER DELETE ON visits BEGIN
    UPDATE site_totals SET visits = visits - 1 WHERE site = old.site;
    DELETE FROM site_totals WHERE site = old.site AND visits = 0;
END;
CREATE TRIGGER page_added AFTER INSERT ON pages BEGIN
    UPDATE site_totals SET snapshot_bytes = snapshot_bytes + coalesce(length(new.content), 0) WHERE site = new.site;
END;
CREATE TRIGGER page_packed AFTER UPDATE OF content ON pages BEGIN
    UPDATE site_totals SET snapshot_bytes = snapshot_bytes + coalesce(length(new.content), 0)
        - coalesce(length(old.content), 0) WHERE site = new.site;
END;

-- Each version of a file that came into force. A null `content` takes the file out of force.
CREATE TABLE template_versions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    host TEXT NOT NULL,
    time INTEGER NOT NULL,
    content BLOB
);
CREATE INDEX template_versions_by_host ON template_versions (host);

-- The folder as last seen. `version` is the one in force, which is an earlier one while the file is broken.
CREATE TABLE template_files (
    file TEXT PRIMARY KEY,
    version INTEGER,
    broken INTEGER NOT NULL,
    problems TEXT NOT NULL
) WITHOUT ROWID;

-- What a selector without <evidence> matched on a page, by which drift is noticed. `key` stands for the selector.
CREATE TABLE samples (site TEXT NOT NULL, key TEXT NOT NULL, page INTEGER NOT NULL, time INTEGER NOT NULL,
    evidence TEXT NOT NULL, PRIMARY KEY (site, key, page)) WITHOUT ROWID;
CREATE INDEX samples_by_page ON samples (page);
CREATE TRIGGER page_erased AFTER DELETE ON pages BEGIN
    DELETE FROM samples WHERE page = old.number;
END;

-- The graphs sent to each Graph Store. An empty digest marks one that may or may not have arrived.
CREATE TABLE published (store TEXT NOT NULL, iri TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (store, iri))
    WITHOUT ROWID;

-- What was erased, so that a late message is not stored again. Sites and visitors are salted hashes.
CREATE TABLE erasures (salt BLOB NOT NULL, site TEXT, visitor TEXT, since INTEGER NOT NULL, until INTEGER NOT NULL);

-- The visits and page versions that lost facts, so that their views follow even after a crash.
CREATE TABLE revisions (number INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, owner INTEGER NOT NULL);
