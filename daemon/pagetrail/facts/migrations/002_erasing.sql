-- A mark is a short salted hash of a site's name. This is the salt of all that are made from now on.
CREATE TABLE salt (salt BLOB NOT NULL);
INSERT INTO salt VALUES (randomblob(16));

-- `made` is when the erasure was made by the clock of that moment, and `uptime` is the same moment by the clock that
-- cannot be set. `corrected` is when it turned out to have been made. `host` marks the site without its port.
ALTER TABLE erasures ADD COLUMN host TEXT;
ALTER TABLE erasures ADD COLUMN made INTEGER;
ALTER TABLE erasures ADD COLUMN uptime INTEGER;
ALTER TABLE erasures ADD COLUMN corrected INTEGER;
UPDATE erasures SET host = site, until = min(until, 1000 * (1 + strftime('%s', 'now')));

-- Visits that were erased whole, since their tabs may still be open. `id` is a hash, and `host` a mark.
-- `closed` is the time of the visit's Leave, once it has one.
CREATE TABLE erased_visits (id BLOB PRIMARY KEY, host TEXT NOT NULL, closed INTEGER) WITHOUT ROWID;
CREATE INDEX erased_visits_by_host ON erased_visits (host, closed);

-- Hashes of the erased actions that a clock had dated after their erasure, so that a retry is known all the same.
CREATE TABLE erased_actions (id BLOB PRIMARY KEY) WITHOUT ROWID;

-- The elements from `start` up to `end` of a page version are a frame's. `marks` has a mark for each name that takes
-- in the frame's site, and is empty if that is not known. The row stays when the frame is `emptied`.
CREATE TABLE frames (
    page INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    marks TEXT NOT NULL,
    emptied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (page, start, end, marks)
) WITHOUT ROWID;

-- The page versions whose frames have yet to be listed.
CREATE TABLE unlisted_pages (page INTEGER PRIMARY KEY);
INSERT INTO unlisted_pages SELECT number FROM pages;

CREATE TRIGGER framing_page_erased AFTER DELETE ON pages BEGIN
    DELETE FROM frames WHERE page = old.number;
    DELETE FROM unlisted_pages WHERE page = old.number;
END;
