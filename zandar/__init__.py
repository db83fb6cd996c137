"""The `zandar` command: one small module for each subcommand."""
