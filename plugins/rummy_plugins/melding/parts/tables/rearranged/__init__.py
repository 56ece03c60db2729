"""A table that any turn may take apart and put together again."""
