"""The expert at the compiled table, for rollouts and training. It needs the `fast` extra."""
