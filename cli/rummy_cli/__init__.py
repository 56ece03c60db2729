"""The `rummy` command. Nothing in this package is public API."""
