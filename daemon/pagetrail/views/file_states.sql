-- More tables of the views. They are added to views that lack them, whereas a change to views.sql rebuilds all.

-- The CRC-32 of each file in the activity folder.
CREATE TABLE IF NOT EXISTS day_checksums (day INTEGER PRIMARY KEY, text_file INTEGER NOT NULL,
    json_file INTEGER NOT NULL);

-- The graphs, by kind and owner, and the days whose files could not be written. `path` is within the data folder.
-- A graph's `content` waits here, so that answers are whole meanwhile.
CREATE TABLE IF NOT EXISTS unwritten (kind TEXT NOT NULL, owner NOT NULL, path TEXT NOT NULL, reason TEXT NOT NULL,
    content BLOB, PRIMARY KEY (kind, owner));
