"""A table as front ends get it: its groups of cards, its moves in words, and its prompt."""
