"""The options that every melding game takes, and what they come to at one table."""
