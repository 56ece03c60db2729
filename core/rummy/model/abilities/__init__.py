"""What a game may do beyond its rules. Each ability is optional, and has a module of its own."""
