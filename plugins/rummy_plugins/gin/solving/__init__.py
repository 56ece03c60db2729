"""Hands as bit masks, and their best melds."""
