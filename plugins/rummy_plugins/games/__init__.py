"""The games that are only a file."""

from pathlib import Path

from rummy import hookimpl

__all__: list[str] = []


@hookimpl
def register_games() -> list[Path]:
    """Every file beside this one."""
    return sorted(Path(__file__).parent.glob("*.toml"))
