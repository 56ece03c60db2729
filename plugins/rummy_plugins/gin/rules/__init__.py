"""What may be played in gin, and what it scores."""
