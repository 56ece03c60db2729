"""Whatever is done to a saved game, the outcome is a verdict or a clear error."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy import PluginError, audit
from rummy.records import log
from rummy_plugins.exports import Csv
from rummy_plugins.gin import Gin
from tests.fuzz import open_in_every_way
from tests.support import as_dicts, forged, log_file, played, rummy

RECORD = played(rules={"target": 20}, variants=["oklahoma"], phrase="words")
LOG = b"\n".join(RECORD.lines)
HISTORY = RECORD.as_history()

scalars = st.sampled_from(
    [None, True, -1, 0, 1, 2, 3, 10**30, 1.5, "", "As", "Jk", "??", "p1 pass", "\x1b[2J"]
)
values = st.one_of(scalars, st.lists(scalars, max_size=3), st.just({}), st.just([[]]))


def test_a_crash_is_not_taken_for_a_refusal(monkeypatch):
    monkeypatch.setattr(Csv, "write", lambda self, record: 1 // 0)
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        open_in_every_way(log_file(RECORD.lines))
    monkeypatch.setattr(Gin, "decide", lambda self, state, move: 1 // 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        open_in_every_way("game.jsonl")
    report = rummy("audit", "game.jsonl", status=2).stdout
    assert "a plugin is at fault" in report
    assert "UNREADABLE" not in report


def test_a_crash_of_the_engine_has_a_status_of_its_own(monkeypatch):
    monkeypatch.setattr(log, "whole_lines", lambda lines: 1 // 0)
    assert "not in your input" in rummy("audit", log_file(RECORD.lines), status=70).stderr


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_string_of_several_lines_hides_no_deep_key(quotes):
    Path("game").write_text(f"x = [{quotes}\n{quotes}, {{{'a.' * 20}a=1}}]")
    assert "nested too deeply" in audit("game").problem.message


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([LOG, HISTORY.encode()]), st.data())
def test_changed_bytes(original, data):
    at = data.draw(st.integers(0, len(original)))
    changed = (
        original[:at]
        + data.draw(st.binary(max_size=3))
        + original[at + data.draw(st.integers(0, 40)) :]
    )
    Path("game").write_bytes(changed)
    verdict = open_in_every_way("game")
    if original == LOG and verdict.ok:
        assert verdict.record.lines == RECORD.lines[: len(verdict.record.lines)]


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@pytest.mark.slow
@settings(max_examples=600)
@given(st.data())
def test_changed_values_under_good_hashes(data):
    lines = as_dicts(RECORD)
    index = data.draw(st.sampled_from([0, 0, 0, 2, 2, *range(len(lines))]))
    holder, key = data.draw(st.sampled_from(list(slots(lines[index]["event"]))))
    before, holder[key] = holder[key], data.draw(values)
    verdict = open_in_every_way(log_file(forged(lines)))
    assert index == 0 or before == holder[key] or not verdict.ok


@pytest.mark.slow
@settings(max_examples=400)
@given(st.data())
def test_changed_words_in_a_history(data):
    words = re.split(r'(\s+|[",\[\]])', HISTORY)
    others = [
        "0",
        "-1",
        "99999999999999999999",
        "true",
        "1.5",
        "inf",
        "2026-13-01",
        "{}",
        "Jk",
        "p9",
        "melds",
        "",
    ]
    at = data.draw(st.sampled_from([at for at, word in enumerate(words) if word.strip()]))
    words[at] = data.draw(st.one_of(st.sampled_from(others), st.sampled_from(words)))
    Path("game").write_text("".join(words))
    open_in_every_way("game")
