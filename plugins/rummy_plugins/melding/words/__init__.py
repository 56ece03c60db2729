"""A rulebook in words, so that what a player reads is what is played."""
