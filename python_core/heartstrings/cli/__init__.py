"""The `heartstrings` command."""
