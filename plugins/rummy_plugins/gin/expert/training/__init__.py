"""Trains the expert, given the `train` extra. docs/playing/expert.md has the method."""
