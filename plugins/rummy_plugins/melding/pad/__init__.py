"""Hands that are played with real cards: what the pad takes, and what results can be."""
