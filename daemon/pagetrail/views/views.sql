-- Everything here is rebuilt from the facts when this file changes. `page` and `visit` are the facts' numbers.

CREATE TABLE progress (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- What is out of date: see work.py. `time` is of what the task is about, and is 0 unless the priority is the usual one.
CREATE TABLE work (kind TEXT NOT NULL, number INTEGER NOT NULL, priority INTEGER NOT NULL, time INTEGER NOT NULL,
    PRIMARY KEY (kind, number)) WITHOUT ROWID;
CREATE INDEX work_in_order ON work (priority, time);

-- The tasks that failed. `message` is the error's type alone, since its text could quote a page.
CREATE TABLE failures (kind TEXT NOT NULL, number INTEGER NOT NULL, message TEXT NOT NULL, PRIMARY KEY (kind, number))
    WITHOUT ROWID;

-- A page version's blocks and records. `time` is when it was first seen; `fingerprint` is of the templates used.
-- `outcomes` repeats that part of the findings as JSON, which `status` can read without loading a decoder.
CREATE TABLE readings (
    page INTEGER PRIMARY KEY,
    host TEXT NOT NULL,
    address TEXT NOT NULL,
    time INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    outcomes TEXT NOT NULL,
    findings BLOB NOT NULL,
    segmentation BLOB NOT NULL
);
CREATE INDEX readings_by_host ON readings (host);
CREATE INDEX readings_by_address ON readings (address);

CREATE TABLE referrals (address TEXT NOT NULL, referral BLOB NOT NULL, page INTEGER NOT NULL,
    PRIMARY KEY (address, referral, page)) WITHOUT ROWID;
CREATE INDEX referrals_by_page ON referrals (page);

-- What each page version says that its subject is the same as, and the claims that hold.
CREATE TABLE claims (page INTEGER NOT NULL, iri TEXT NOT NULL, canonical TEXT NOT NULL, claim BLOB NOT NULL,
    PRIMARY KEY (page, iri)) WITHOUT ROWID;
CREATE INDEX claims_by_iri ON claims (iri);
CREATE INDEX claims_by_canonical ON claims (canonical) WHERE iri != canonical;
CREATE TABLE aliases (iri TEXT NOT NULL, canonical TEXT NOT NULL, id TEXT, PRIMARY KEY (iri, canonical)) WITHOUT ROWID;
CREATE INDEX aliases_by_canonical ON aliases (canonical);

-- Whether each field of each matching template was found on a page, and its totals.
CREATE TABLE field_outcomes (page INTEGER NOT NULL, field INTEGER NOT NULL, found INTEGER NOT NULL,
    time INTEGER NOT NULL, PRIMARY KEY (page, field)) WITHOUT ROWID;
CREATE INDEX field_outcomes_by_field ON field_outcomes (field, found, time);
CREATE TABLE fields (
    number INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    template TEXT NOT NULL,
    name TEXT NOT NULL,
    pages INTEGER NOT NULL DEFAULT 0,
    found INTEGER NOT NULL DEFAULT 0,
    UNIQUE (file, template, name)
);
CREATE TRIGGER field_tried AFTER INSERT ON field_outcomes BEGIN
    UPDATE fields SET pages = pages + 1, found = found + new.found WHERE number = new.field;
END;
CREATE TRIGGER field_untried AFTER DELETE ON field_outcomes BEGIN
    UPDATE fields SET pages = pages - 1, found = found - old.found WHERE number = old.field;
    DELETE FROM fields WHERE number = old.field AND pages = 0;
END;

-- `drift` is a Drift as JSON.
CREATE TABLE drifts (page INTEGER NOT NULL, key TEXT NOT NULL, time INTEGER NOT NULL, drift TEXT NOT NULL,
    PRIMARY KEY (page, key)) WITHOUT ROWID;
CREATE INDEX drifts_by_key ON drifts (key, time);

-- `fields` is JSON: each attribute's latest Field. `history` is JSON: each attribute's [time, values] at every change.
-- `url` is the record's own page if that was visited, and otherwise the latest page that listed it.
-- `history` has the changes of meaning: another spelling of a price or a time is none.
CREATE TABLE records (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    iri TEXT NOT NULL UNIQUE,
    site TEXT NOT NULL,
    concept TEXT NOT NULL COLLATE NOCASE,
    id TEXT,
    source TEXT NOT NULL,
    url TEXT NOT NULL DEFAULT '',
    opened INTEGER NOT NULL DEFAULT 0,
    first_seen INTEGER NOT NULL DEFAULT 0,
    last_seen INTEGER NOT NULL DEFAULT 0,
    in_view INTEGER NOT NULL DEFAULT 0,
    fields TEXT NOT NULL DEFAULT '{}',
    history TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX records_by_time ON records (last_seen);
CREATE INDEX records_by_concept ON records (concept, last_seen);
CREATE INDEX records_by_view ON records (concept, in_view);

CREATE TABLE concepts (concept TEXT NOT NULL COLLATE NOCASE, site TEXT NOT NULL, source TEXT NOT NULL,
    records INTEGER NOT NULL, PRIMARY KEY (concept, site, source)) WITHOUT ROWID;
CREATE TRIGGER concept_seen AFTER INSERT ON records BEGIN
    INSERT INTO concepts VALUES (new.concept, new.site, new.source, 1) ON CONFLICT DO UPDATE SET records = records + 1;
END;
CREATE TRIGGER concept_respelt AFTER UPDATE OF concept ON records BEGIN
    UPDATE concepts SET records = records - 1 WHERE (concept, site, source) = (old.concept, old.site, old.source);
    DELETE FROM concepts WHERE (concept, site, source, records) = (old.concept, old.site, old.source, 0);
    INSERT INTO concepts VALUES (new.concept, new.site, new.source, 1) ON CONFLICT DO UPDATE SET records = records + 1;
END;
CREATE TRIGGER concept_unseen AFTER DELETE ON records BEGIN
    UPDATE concepts SET records = records - 1 WHERE (concept, site, source) = (old.concept, old.site, old.source);
    DELETE FROM concepts WHERE (concept, site, source, records) = (old.concept, old.site, old.source, 0);
END;

-- What one page version says of a record.
CREATE TABLE sightings (record INTEGER NOT NULL, page INTEGER NOT NULL, statement BLOB NOT NULL,
    PRIMARY KEY (record, page)) WITHOUT ROWID;
CREATE INDEX sightings_by_page ON sightings (page);

-- `last_action` and `last_snapshot` are the facts taken in so far.
CREATE TABLE visit_summaries (
    visit INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    last_time INTEGER NOT NULL,
    present INTEGER NOT NULL,
    last_action INTEGER NOT NULL,
    last_snapshot INTEGER NOT NULL
);

-- The log. `arrival` counts rows as they are written; `number` is the action that gave the entry.
CREATE TABLE entries (
    arrival INTEGER PRIMARY KEY AUTOINCREMENT,
    visit INTEGER NOT NULL,
    visitor TEXT NOT NULL,
    site TEXT NOT NULL,
    id TEXT NOT NULL,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    url TEXT NOT NULL,
    action TEXT NOT NULL,
    text TEXT NOT NULL,
    page INTEGER,
    element INTEGER,
    block_id TEXT,
    block_name TEXT,
    record TEXT,
    label TEXT NOT NULL,
    form TEXT NOT NULL,
    quote TEXT NOT NULL,
    prefix TEXT NOT NULL,
    suffix TEXT NOT NULL,
    unanswered INTEGER NOT NULL,
    previous TEXT,
    within TEXT NOT NULL,
    UNIQUE (visit, id)
);
CREATE INDEX entries_by_time ON entries (time, visitor, number);
CREATE INDEX entries_by_site ON entries (site, time);
CREATE INDEX entries_by_previous ON entries (previous) WHERE previous NOTNULL;

-- What the report counts: see activity/tallies.py. An item lasts only as long as a visit has a tally of it.
CREATE TABLE items (number INTEGER PRIMARY KEY, site TEXT NOT NULL, page_group TEXT NOT NULL, kind TEXT NOT NULL,
    place TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (kind, site, page_group, place, text));
CREATE TABLE tallies (visit INTEGER, item INTEGER, visitor TEXT, time INTEGER, page INTEGER, times INTEGER,
    in_view INTEGER, attention INTEGER, interest INTEGER, actions INTEGER, clicks INTEGER, PRIMARY KEY (visit, item))
    WITHOUT ROWID;
CREATE INDEX tallies_by_item ON tallies (item, time);
-- `seen` counts the visits with a second in view, and `low`, `medium` and `high` those with at least that interest.
CREATE TABLE tally_totals (item INTEGER, visitor TEXT, times INTEGER, seen INTEGER, in_view INTEGER, attention INTEGER,
    low INTEGER, medium INTEGER, high INTEGER, actions INTEGER, clicks INTEGER, PRIMARY KEY (item, visitor))
    WITHOUT ROWID;
CREATE TRIGGER tally_added AFTER INSERT ON tallies BEGIN
    INSERT INTO tally_totals VALUES (new.item, new.visitor, new.times, new.in_view >= 1000, new.in_view, new.attention,
        new.interest > 0, new.interest > 1, new.interest > 2, new.actions, new.clicks)
    ON CONFLICT DO UPDATE SET times = times + excluded.times, seen = seen + excluded.seen,
        in_view = in_view + excluded.in_view, attention = attention + excluded.attention, low = low + excluded.low,
        medium = medium + excluded.medium, high = high + excluded.high, actions = actions + excluded.actions,
        clicks = clicks + excluded.clicks;
END;
CREATE TRIGGER tally_removed AFTER DELETE ON tallies BEGIN
    UPDATE tally_totals SET times = times - old.times, seen = seen - (old.in_view >= 1000),
        in_view = in_view - old.in_view, attention = attention - old.attention, low = low - (old.interest > 0),
        medium = medium - (old.interest > 1), high = high - (old.interest > 2), actions = actions - old.actions,
        clicks = clicks - old.clicks
    WHERE item = old.item AND visitor = old.visitor;
    DELETE FROM tally_totals WHERE item = old.item AND visitor = old.visitor AND times = 0;
    DELETE FROM items WHERE number = old.item AND NOT EXISTS (SELECT 1 FROM tally_totals WHERE item = old.item);
END;

-- Milliseconds, for the records that came into view.
CREATE TABLE record_attention (visit INTEGER NOT NULL, record TEXT NOT NULL, in_view INTEGER NOT NULL,
    PRIMARY KEY (visit, record)) WITHOUT ROWID;
CREATE INDEX record_attention_by_record ON record_attention (record);
CREATE TRIGGER record_viewed AFTER INSERT ON record_attention BEGIN
    UPDATE records SET in_view = in_view + new.in_view WHERE iri = new.record;
END;
CREATE TRIGGER record_unviewed AFTER DELETE ON record_attention BEGIN
    UPDATE records SET in_view = in_view - old.in_view WHERE iri = old.record;
END;
CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    UPDATE records SET in_view = (SELECT total(in_view) FROM record_attention WHERE record = new.iri)
    WHERE number = new.number;
END;

-- A block's or a selection's text in Zstandard, stored once however many pages repeat it. `key` is from its hash.
CREATE TABLE passages (number INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL UNIQUE, text BLOB NOT NULL);
-- A row is deleted by giving its words again, so a change to `index_words` needs these views rebuilt.
CREATE VIRTUAL TABLE passage_words USING fts5 (words, content = '', columnsize = 0,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
CREATE TABLE block_passages (passage INTEGER NOT NULL, page INTEGER NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (passage, page)) WITHOUT ROWID;
CREATE INDEX block_passages_by_page ON block_passages (page);
CREATE TABLE selection_passages (passage INTEGER NOT NULL, visit INTEGER NOT NULL, entry TEXT NOT NULL,
    PRIMARY KEY (passage, visit, entry)) WITHOUT ROWID;
CREATE INDEX selection_passages_by_visit ON selection_passages (visit);

-- The files of the rdf folder, a named graph each. A rewritten graph gets a new `change`, so a reader can follow.
CREATE TABLE graphs (
    change INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    owner NOT NULL,
    iri TEXT NOT NULL,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    digest TEXT NOT NULL,
    UNIQUE (kind, owner)
);
CREATE TABLE graph_removals (number INTEGER PRIMARY KEY AUTOINCREMENT, iri TEXT NOT NULL);
CREATE TABLE rdf_sizes (folder TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER graph_written AFTER INSERT ON graphs BEGIN
    INSERT INTO rdf_sizes VALUES (substr(new.path, 1, instr(new.path, '/') - 1), new.size)
    ON CONFLICT DO UPDATE SET size = size + new.size;
END;
CREATE TRIGGER graph_removed AFTER DELETE ON graphs BEGIN
    UPDATE rdf_sizes SET size = size - old.size WHERE folder = substr(old.path, 1, instr(old.path, '/') - 1);
    DELETE FROM rdf_sizes WHERE folder = substr(old.path, 1, instr(old.path, '/') - 1) AND size = 0;
END;

-- The files of the activity folder. `day` counts local days since 1970; `size` is of both of its files.
CREATE TABLE days (day INTEGER PRIMARY KEY, size INTEGER NOT NULL, last_time INTEGER NOT NULL,
    last_arrival INTEGER NOT NULL);

-- The names that the activity files use.
CREATE TABLE visitor_names (id TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
