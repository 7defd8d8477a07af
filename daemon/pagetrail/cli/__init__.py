"""The `pagetrail` command: a module a subcommand."""
