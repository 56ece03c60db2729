"""The expert as a coach: what a move costs, why, and how hands go on from it."""
