"""SQLite, and the files written for users. Facts are never changed; views can be rebuilt from them."""
