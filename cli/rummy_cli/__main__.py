"""Lets `python -m rummy_cli` do what `rummy` does."""

from rummy_cli.app import main

main()
