-- The template that a version repaired, for as long as that can be undone.
ALTER TABLE template_versions ADD COLUMN repaired TEXT;
