-- `role` is what a key may do or, if it only enrols, the role that it gives. `has_folder` marks the key of a browser
-- that can read the paired folder, and so the secret in it.
ALTER TABLE keys ADD COLUMN role TEXT NOT NULL DEFAULT 'recorder';
ALTER TABLE keys ADD COLUMN has_folder INTEGER NOT NULL DEFAULT 0;

-- Every key could do everything, and how a browser was paired was not noted.
UPDATE keys SET role = 'owner', has_folder = (visitor NOTNULL);
