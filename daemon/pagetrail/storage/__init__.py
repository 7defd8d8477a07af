"""SQLite, files, locks and disk space, as both facts and views use them."""
