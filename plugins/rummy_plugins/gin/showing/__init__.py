"""Gin in a player's words: the table, the moves on offer, and what has happened."""
