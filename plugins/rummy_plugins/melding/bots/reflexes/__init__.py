"""Play by rules of thumb, for rollouts, where speed counts for more than finesse."""
