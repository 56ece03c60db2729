"""The expert's move in words, built from what separates it from another."""
