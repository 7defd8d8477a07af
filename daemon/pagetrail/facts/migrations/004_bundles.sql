-- Under which name a visitor goes in study bundles. `disguise` is the key that replaces their ids; it opens nothing.
-- Both are null until they are worked out from this home's secret. `restored` marks one that came in a backup.
CREATE TABLE pseudonyms (
    visitor TEXT PRIMARY KEY,
    pseudonym TEXT,
    disguise TEXT,
    restored INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
-- These may have made bundles already, so none of them may take over another's pseudonym.
INSERT INTO pseudonyms (visitor) SELECT id FROM visitors WHERE browser != '' OR id IN (SELECT visitor FROM keys);

-- When the bundle was made from which a visit was imported. A visit that is not stored was left out of that bundle.
CREATE TABLE editions (visit TEXT PRIMARY KEY, visitor TEXT NOT NULL, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX editions_by_visitor ON editions (visitor);

CREATE TRIGGER bundled_visit_erased AFTER DELETE ON visits BEGIN
    DELETE FROM editions WHERE visit = old.id;
END;
-- A paired browser goes on recording, as the same participant.
CREATE TRIGGER participant_erased AFTER DELETE ON visitors BEGIN
    DELETE FROM editions WHERE visitor = old.id;
    DELETE FROM pseudonyms WHERE visitor = old.id
        AND NOT EXISTS (SELECT 1 FROM keys WHERE visitor = old.id AND NOT disconnected);
END;

CREATE INDEX pages_kept ON pages (number) WHERE kept NOTNULL;
