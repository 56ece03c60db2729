"""What is wrong with a game's rules, and how they play."""
