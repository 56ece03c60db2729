"""Writes files so that nothing is lost."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rummy import FileError


def write_whole(path: Path, fill: Callable[[BinaryIO], None], overwrite: bool) -> None:
    """Let `fill` write a file, which appears at `path` only once all of it is on the disk."""
    with drafted(path, overwrite) as draft, draft.open("xb") as file:
        fill(file)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def drafted(path: Path, overwrite: bool) -> Iterator[Path]:
    """A place to write a file, so that it appears at `path` whole or not at all."""
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not a file; name one")
    refuse_overwrite(path, overwrite)
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        yield draft
        refuse_overwrite(path, overwrite)
        draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_overwrite(path: Path, overwrite: bool) -> None:
    """Raise a `FileError` if the file exists and --force was not given."""
    if not overwrite and path.exists():
        raise FileError(f"{path} exists; pass --force to replace it")
