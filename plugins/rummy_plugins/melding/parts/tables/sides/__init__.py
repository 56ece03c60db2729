"""A table at which each side has its own melds, one of a rank, and builds canastas."""
