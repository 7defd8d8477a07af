-- The template folder is read once more, which notes the hosts that it switches on.
UPDATE settings SET value = 'null' WHERE name = 'templates_mark';
