"""Files and arguments as people really make them."""

import resource
import unicodedata
from pathlib import Path

import pytest

from rummy import audit
from tests.support import hand_toml, history_file, log_file, played, rummy, rummy_json

HABITS = {
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "tens and symbols": lambda text: text.replace("Ts", "10♠").replace("Kd", "K♦\ufe0f"),
    "upper case": lambda text: text.upper().replace("ZOË", "Zoë").replace("BOB", "Bob"),
    "stray spaces": lambda text: text.replace(" ", "  ").replace('"', '" ').replace(" ,", ","),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "dotted comment": lambda text: "# " + ". " * 200 + "\n" + text,
    "quoted numbers": lambda text: text.replace("150", '"150"').replace(
        "dealer = 2", 'dealer = "2"'
    ),
}


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_history_reads_the_same_however_it_was_typed(habit):
    hand = hand_toml(
        "p1 take Ts", "p1 knock Kd melds 2s 3s 4s, 6c 6d 6h, 8s 9s Ts", "p2 show layoff Js 5s"
    )
    clean = history_file(hand, players=["Zoë", "Bob"], variants=["oklahoma"], rules={"target": 150})
    Path("typed.toml").write_bytes(habit(clean.read_text(encoding="utf-8")).encode())
    assert audit("typed.toml").record.lines == audit(clean).record.lines


def test_a_log_survives_a_bom_and_crlf():
    record = played()
    Path("game.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(record.lines) + b"\r\n\r\n")
    assert audit("game.jsonl", expect=record.receipt).ok


def test_a_rules_file_comes_before_the_command_line():
    text = '\ufeffvariants = [" Oklahoma "]\r\n[Rules]\r\nTarget = 150\r\nspades_double = "Yes"\r\n'
    text += "gin-bonus = 1\r\n"
    Path("house.toml").write_bytes(text.encode())
    (found,) = rummy_json(
        "rules",
        "gin",
        "--rules",
        "house.toml",
        "--variant",
        "hollywood",
        "--rule",
        "GIN_BONUS = 40",
    )
    assert found["variants"] == ["oklahoma", "hollywood"]
    assert [found["rules"][name] for name in ("target", "spades-double", "gin-bonus")] == [
        150,
        True,
        40,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("target = 150", "below a line that says [rules]"),
        ("[rules]\nvariants = ['classic']", "above the line"),
        ("[rules]\ntraget = 150", "did you mean 'target'"),
        ("[rules]\ntarget = -1", "from 0 to 1000000"),
        ("[rules]\ntarget = true", "whole number"),
        ("variants = [classic]", "line 1"),
    ],
)
def test_a_fault_in_a_rules_file_names_the_file_and_the_cause(text, message):
    Path("house.toml").write_text(text)
    errors = rummy("rules", "gin", "--rules", "house.toml", status=2).stderr
    assert "house.toml" in errors
    assert message in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play gni", "did you mean 'gin'"),
        ("play gin --variant oklahomo", "did you mean 'oklahoma'"),
        ("play gin --vs hrad", "did you mean 'hard'"),
        ("play gin --players Ann,hard", "human:NAME"),
        ("play gin --rule aces=warp", "did you mean 'wrap'"),
        ("play gin --players human,easy,easy", "winner-stays or dealer-sits-out"),
        ("play oklahoma", "gin --variant oklahoma"),
        ("play canasta --players human,easy,easy,easy,easy", "takes 2, 3, 4 or 6 players, not 5"),
        ("play basic --players human", "takes 2 to 6 players, not 1"),
        ("paly gin", "'play'"),
        ("export last --format cvs", "did you mean 'csv'"),
        ("solve As As", "As is given twice"),
        ("solve As --against 2s,3s,5s", "not a meld"),
        ("audit", "--all"),
        ("audit game.jsonl --expect xyz", "hexadecimal"),
        ("simulate gin --players easy", "takes 2 players"),
        ("plugins new 9lives", "starts with a letter"),
    ],
)
def test_a_mistake_is_explained_and_saves_nothing(arguments, message):
    assert message in rummy(*arguments.split(), status=2).stderr
    assert not list(Path().iterdir())


def test_names_cannot_carry_escapes_and_markup_stays_text():
    assert (
        "control characters"
        in rummy("play", "gin", "--players", "human:\x1b[2J,easy", status=2).stderr
    )
    rummy(
        "import",
        history_file(hand_toml("p1 take Ts", "p1 knock Kd"), players=["[red]Ann[/]", "Bob"]),
    )
    for command in (["games"], ["stats"], ["replay", "last"], ["audit", "last"]):
        assert "[red]Ann[/]" in rummy(*command).stdout
    assert "\x1b" not in rummy("audit", history_file(hand_toml("p1 \x1b[2J")), status=2).stdout


ABSURD = {
    "too large": (lambda: b" " * (32 * 2**20 + 1), "32 MiB"),
    "nested arrays": (lambda: b"a = " + b"[" * 10**7, "nested"),
    "nested keys": (lambda: b"a." * 10**7 + b"a = 1", "nested"),
    "nested json": (lambda: b'{"a":' * 10**6, "nested"),
    "many deep keys": (lambda: (b"a." * 95 + b"a = 1\n") * 20_000, "nested"),
    "many values": (lambda: b"a = [" + b"[]," * 10**7 + b"]", "far more"),
    "huge number": (lambda: b"format = 0x" + b"f" * 5000, "far more"),
    "not utf-8": (lambda: "format = 1".encode("utf-16"), "UTF-8"),
}


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("content", "message"), ABSURD.values(), ids=ABSURD)
def test_an_absurd_file_is_refused_within_a_memory_cap(content, message):
    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    (verdict,) = rummy_json("audit", log_file([content()]), status=2, preexec_fn=capped)
    assert message in verdict["problem"]["message"]


def test_solve_answers_each_line_in_order():
    hands = "\ufeffAs 2s 3s 10D\r\n\r\nnonsense\r\n2s,3s,4s,6c,6d,6h,8s,9s,Ts,Kd,4h\r\n"
    small, bad, eleven = rummy_json("solve", "-", typed=hands, status=2)
    assert small == {
        "deadwood": 10,
        "melds": [["As", "2s", "3s"]],
        "loose": ["Td"],
        "discard": None,
        "layoffs": [],
    }
    assert "line 3" in bad["error"]
    assert (eleven["discard"], eleven["deadwood"]) == ("Kd", 4)


def test_shell_completion_offers_variants(monkeypatch):
    for name, value in {
        "_RUMMY_COMPLETE": "complete_bash",
        "COMP_WORDS": "rummy play gin --variant ok",
        "COMP_CWORD": "4",
    }.items():
        monkeypatch.setenv(name, value)
    assert rummy().stdout.split() == ["oklahoma"]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (("dealer = 2", 'dealer = "Bob"'), "dealer = 2"),
        (("[[hands]]", "[hands]"), "[[hands]]"),
        (("format = 1", ""), "format = 1"),
        (('"gin"', "\u201cgin\u201d"), "straight quotes"),
        (("[rules]", "[rules]\ndate = 2026-01-31"), "above the line"),
        (('upcard = "Ts"', ""), "upcard names 0"),
    ],
)
def test_a_slip_in_a_history_gets_advice(slip, advice):
    path = history_file(hand_toml())
    path.write_text(path.read_text().replace(*slip), encoding="utf-8")
    assert advice in audit(path).problem.message
