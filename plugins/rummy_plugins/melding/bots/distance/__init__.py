"""How far a hand is from going out, and the cards that bring it nearer."""
