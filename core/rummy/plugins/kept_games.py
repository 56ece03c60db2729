"""The folder of games' files that a user has kept, so that their names work everywhere."""

import os
from contextlib import suppress
from pathlib import Path

from rummy.errors import FileError


def kept_folder() -> Path:
    """`RUMMY_GAMES`, or else a folder beside the usual library."""
    if folder := os.environ.get("RUMMY_GAMES"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("rummy-engine", appauthor=False) / "games"


def kept_files() -> dict[Path, int]:
    """Each file, with the time of its last change."""
    found = {}
    with suppress(OSError), os.scandir(kept_folder()) as entries:
        for entry in entries:
            if entry.name.lower().endswith(".toml"):
                found[Path(entry.path)] = entry.stat(follow_symlinks=False).st_mtime_ns
    return dict(sorted(found.items()))


def write_kept(path: Path, text: str) -> None:
    """Replace a kept file in one step, so that no other program reads half of it."""
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(text.encode())
        draft.replace(path)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error
