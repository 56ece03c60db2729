"""The one authority on melds: what is one, what may join it, and the best layout of a hand."""
