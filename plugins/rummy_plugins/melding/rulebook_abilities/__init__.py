"""The kit's abilities, with all that a rulebook lets them add."""
