"""A judge for each kind of table. It values a move as a sum of named terms."""
