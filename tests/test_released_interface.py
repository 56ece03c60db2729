"""What a release offered must keep working. Never regenerate these lists."""

import json
import shutil

import pytest

from tests.interface import interface
from tests.serving import App, Visitor
from tests.support import ROOT, rummy_json

FROZEN = ROOT / "tests/frozen"


def still_accepts(old, new):
    """Whether every call that fitted the old parameters fits the new."""
    old, new = ([each for each in (text or "").split(", ") if each] for text in (old, new))
    in_order = [each.rstrip("?") for each in old if each[0] != "*"]
    named = {each.strip("*?") for each in new}
    needed = {each.lstrip("*") for each in new if not each.endswith("?")}
    return (
        [each.rstrip("?") for each in new[: len(in_order)]] == in_order
        and {each.strip("*?") for each in old} <= named
        and needed <= {each.lstrip("*") for each in old}
    )


@pytest.mark.parametrize("path", sorted(FROZEN.glob("interface-*.json")), ids=lambda p: p.name)
def test_every_name_signature_flag_and_route_is_still_offered(path):
    released, now = json.loads(path.read_text()), interface()
    assert [name for name in released if name not in now] == []
    assert [name for name, old in released.items() if not still_accepts(old, now[name])] == []


def test_a_change_of_signature_is_noticed():
    assert still_accepts("a, b?, *c?", "a, b?, d?, *c?, *e?")
    for new in ("a", "b?, a, *c?", "a, b, *c?", "a, b?, *c?, *d", "a, *b?, *c?"):
        assert not still_accepts("a, b?, *c?", new)


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, path)}
    pairs = value.items() if isinstance(value, dict) else ()
    return {path}.union(*(key_paths(each, f"{path}.{key}") for key, each in pairs))


@pytest.mark.one_quick_case
@pytest.mark.parametrize("path", sorted(FROZEN.glob("json-keys-*.json")), ids=lambda p: p.name)
def test_every_json_key_is_still_given(path):
    released = json.loads(path.read_text())
    shutil.copy(FROZEN / "web-library-1.db", "library.db")
    shutil.copy(FROZEN / "log-1.jsonl", "game.jsonl")
    with App() as app:
        zoe = Visitor(app)
        zoe.post("login", username="Zoë", password="1234")
        finished = zoe.get("home")["tables"][-1]["id"]
        for asked, keys in released.items():
            if asked.startswith("/"):
                answer = zoe.get(asked[1:].format(finished))
            else:
                answer = rummy_json(*asked.split())
            assert set(keys.split()) <= key_paths(answer), asked
