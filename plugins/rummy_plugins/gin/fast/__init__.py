"""Gin for two, compiled with Numba. It needs the `fast` extra, and is not public API.

docs/building/compiled-table.md describes it. Only `settings` can be imported without the extra.
"""
