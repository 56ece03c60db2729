"""What a game on the kit can do beyond its rules. These serve one that has no rulebook too."""
