import gc
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from rummy import installed

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that these tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test that is marked `one_quick_case`, every case but the first is slow."""
    seen = set()
    for item in items:
        if item.get_closest_marker("one_quick_case") and not item.get_closest_marker("slow"):
            if item.function in seen:
                item.add_marker(pytest.mark.slow)
            seen.add(item.function)


def pytest_collection_finish():
    """Spares the garbage collector from walking every imported module, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def own_folder_and_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RUMMY_DB", str(tmp_path / "library.db"))
    monkeypatch.setenv("RUMMY_GAMES", str(tmp_path / "kept"))


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder for `install_plugin`, which this process and its children see."""
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path / "site"
    installed.cache_clear()


@pytest.fixture
def no_coach(monkeypatch):
    """The melding games are left with `hard` as their best, as a stranger's game may be."""
    from rummy_plugins.melding.bots import Expert

    monkeypatch.setattr(Expert, "cannot_play", classmethod(lambda cls, game: "it is away"))
