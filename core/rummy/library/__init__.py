"""The library: one SQLite file of saved games. docs/library.md describes its tables."""
