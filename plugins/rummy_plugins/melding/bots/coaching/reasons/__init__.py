"""The terms that part two moves, in a player's words. Each kind of table has its own."""
