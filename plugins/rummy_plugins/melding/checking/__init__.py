"""What a rulebook tells `rummy check`: doubts about a table, and what a hand may hold."""
