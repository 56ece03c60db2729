"""Trains the expert's weights. It needs the `train` extra; docs/expert.md has the method."""
