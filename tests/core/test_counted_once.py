"""One game is one game, whatever is done with its copies."""

import shutil
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rummy import (
    IllegalMoveError,
    Library,
    ScorePad,
    StaleGameError,
    audit,
    load,
    resume,
    start,
)
from tests.support import ROOT, log_file, rummy, rummy_json

FROZEN = ROOT / "tests/frozen"
PAGE = 4096


def a_pad(*entries, db="library.db", names=("Ann", "Bob")):
    pad = ScorePad("gin", names, db=db)
    for entry in entries:
        pad.add(entry)
    return pad


def a_game(until_hand=3, seed=3, db="library.db"):
    session = start("gin", ["human:Ann", "normal"], rules={"target": 500}, seed=seed, db=db)
    while session.hand < until_hand:
        session.play(1, session.moves(1)[0])
    session.play(1, session.moves(1)[0])
    return session


def hands_of(player, library=None):
    found = (library or Library()).stats(player=player)
    return sum(each.hands for each in found if not each.opponent and not each.practice)


@pytest.mark.parametrize("game", ["", "-basic", "-rummy500", "-canasta", "-indian", "-contract"])
def test_the_history_that_a_release_exported_is_known_for_its_log(game):
    (stored,) = rummy_json("import", FROZEN / f"log-1{game}.jsonl")
    (again,) = rummy_json("import", FROZEN / f"history-1{game}.toml")
    assert (again["status"], again["id"]) == ("skipped", stored["id"])


def test_a_corrected_history_is_recognised_and_the_user_chooses():
    old = a_pad("Ann 12", "Bob 51", "Ann 7").record
    Path("old.toml").write_text(old.as_history())
    Path("new.toml").write_text(old.as_history().replace("[0, 51]", "[0, 15]"))
    refusal = rummy("import", "new.toml", status=1).stderr
    assert f"has this game as {old.id}, but it differs in hand 2" in refusal
    assert "corrects a stored game" in rummy("import", "new.toml", "--replace").stdout
    assert [each.totals for each in Library().games()] == [[19, 15]]
    assert "corrected from Ann 0, Bob 51 to Ann 0, Bob 15" in rummy("audit", old.id).stdout
    for name in ("old.toml", "new.toml"):
        assert "skipped" in rummy("import", name).stdout
    assert hands_of("Ann") == 3


def test_two_games_that_look_alike_can_both_be_kept_with_no_more_said():
    text = a_pad("Ann 12", "Bob 51").record.as_history()
    Path("other.toml").write_text(text.replace("[0, 51]", "[0, 15]"))
    done = rummy("import", "other.toml", "--keep-both")
    assert (len(Library().games()), done.stderr, Library().doubles()) == (2, "", [])
    assert "skipped" in rummy("import", "other.toml").stdout


def test_two_sheets_of_one_day_are_two_games():
    for number, points in enumerate(("[12, 0]", "[0, 9]")):
        hands = f'[[hands]]\noutcome = "knock"\npoints = {points}\n' * 3
        heading = 'format = 1\ngame = "gin"\nplayers = ["Ann", "Bob"]\ndate = 2025-03-01\n'
        Path(f"{number}.toml").write_text(heading + hands)
        assert Library().add(f"{number}.toml").status == "imported"


def test_resuming_an_earlier_copy_is_practice_and_counts_no_hand_again():
    a_game().close()
    rummy("export", "last", "-o", "mid.toml")
    assert "practice game" in rummy("resume", "mid.toml").stderr
    assert hands_of("Ann") == 2
    assert not any(each.seen for each in Library().games())


def test_a_finished_log_that_is_cut_short_goes_on_unrated():
    session = a_game(db=None)
    session.resign(1)
    assert "unrated" in rummy("resume", log_file(session.record.lines[:8])).stderr
    with resume(db="library.db") as resumed:
        resumed.resign(1)
    assert Library().standings("gin") == []
    assert "shows hidden cards, so the game is unrated" in rummy("audit", "last").stdout
    assert Library().add(session.record).status == "extended"
    assert (hands_of("Ann"), Library().standings("gin")) == (2, [])


@pytest.mark.parametrize("way", ["take-back", "analyse", "replay --reveal", "export --reveal", ""])
def test_a_game_whose_cards_could_have_been_seen_is_marked_and_unrated(way):
    session = a_game(until_hand=1)
    if way == "take-back":
        session.take_back().close()
    else:
        rummy(*(way or "replay").split(), session.id)
    with resume(session.id, db="library.db") as resumed:
        resumed.resign(1)
    assert ("unrated" in rummy("audit", session.id).stdout) == bool(way)
    assert len(Library().standings("gin")) == (0 if way else 2)


def test_a_void_game_is_kept_and_counts_nowhere():
    a_pad("Ann 60", "Ann 60")
    rummy("void", "last")
    assert (rummy_json("stats"), rummy_json("standings", "gin")) == ([], [])
    assert Library().rows("SELECT * FROM game_results, hand_results") == []
    assert rummy("export", "--all", "--format", "csv").stdout.count("\n") == 1
    assert "(void)" in rummy("games").stdout
    assert "already void" in rummy("void", "last", status=2).stderr
    rummy("void", "last", "--undo")
    assert hands_of("Ann") == 2
    assert "made void" in rummy("audit", "last").stdout


def test_names_that_differ_in_case_or_spacing_are_one_person_and_others_can_be_merged():
    for names in (("Mary Ann", "Bob"), ("maryann", "Rob"), ("Mary Ann", "Cy")):
        a_pad("p1 5", names=names)
    assert [(each["player"], each["games"]) for each in rummy_json("players")][2] == ("Mary Ann", 3)
    assert "merge the two" in rummy("players", "--rename", "Rob", "bob", status=2).stderr
    assert "not one person" in rummy("players", "--merge", "Cy", "Mary Ann", status=2).stderr
    rummy("players", "--merge", "Rob", "bob")
    rummy("players", "--rename", "BOB", "Robert")
    assert (hands_of("Robert"), hands_of("Bob")) == (2, 0)
    assert "Rob was renamed Bob" in rummy("audit", "--all").stdout
    rummy("rebuild")
    assert hands_of("Robert") == 2


def test_a_partner_is_not_an_opponent():
    ScorePad("canasta", ["Ann", "Bob", "Cy", "Di"], db="library.db").add("1250 430")
    assert [each.opponent for each in Library().stats(player="Ann")] == [None, "Bob, Di"]


@pytest.mark.parametrize("way", ["log", "history", "backup", "salvage"])
def test_every_kind_of_note_survives(way):
    a_pad("Ann 12", "Bob 51").amend(2, "Bob 15")
    rummy("void", "last")
    a_game(until_hand=2).take_back().close()
    rummy("players", "--rename", "Ann", "Zoë")
    before = {record.notes for record in Library()}
    if way == "backup":
        rummy("backup", "new.db")
    else:
        if way == "salvage":
            Library().backup("whole.db")
            Path("damaged.db").write_bytes(bytes(PAGE) + Path("whole.db").read_bytes()[PAGE:])
        source = ["--db", "damaged.db"] if way == "salvage" else []
        kind = "history" if way == "history" else "log"
        rummy("export", "--all", "--format", kind, "-o", "out", *source)
        rummy("import", "out", "--db", "new.db")
    with Library("new.db") as new:
        assert {record.notes for record in new} == before
        assert sorted((each.players[0], each.void, each.seen) for each in new.games()) == [
            ("Zoë", False, False),
            ("Zoë", False, True),
            ("Zoë", True, False),
        ]


def test_a_note_that_was_changed_is_refused():
    pad = a_pad("Ann 12")
    Path("log.jsonl").write_text(Library().void("last").as_log().replace("voided", "restored"))
    assert "a note was changed" in audit("log.jsonl").problem.message
    assert audit(pad.record).ok


def test_a_library_of_release_0_2_is_told_of_its_doubles_and_mended():
    shutil.copy(FROZEN / "library-0.2-doubles.db", "library.db")
    before = {each.id for each in Library().games()}
    assert "counts 4 games more than once" in rummy("stats").stderr
    assert "--mend" in rummy("doubles").stdout
    assert "Every game is counted once" in rummy("doubles", "--mend").stdout
    assert len(Library().games()) == len(before) - 4
    assert [each.totals for each in Library().games(game="gin", player="Bob")] == [[19, 15]]
    assert all(audit(Library().load(game_id)).ok for game_id in before)
    assert rummy("stats").stderr == ""


class Evening(RuleBasedStateMachine):
    """Ann keeps a sheet and Gil plays a bot. Files of both come and go, and so does the library."""

    def __init__(self):
        super().__init__()
        self.folder, self.numbers = Path(mkdtemp(dir=".")), count()
        self.library = Library(self.new_path("db"))
        self.pads = [ScorePad("gin", ["Ann", "Bob"], running=True, db=self.library)]
        self.pads[0].save()
        self.points, self.files = [], []
        with start("gin", ["human:Gil", "easy"], rules={"target": 9999}, seed=1, db=self.library):
            self.played = 0

    def teardown(self):
        self.library.close()

    def new_path(self, suffix):
        return self.folder / f"{next(self.numbers)}.{suffix}"

    def id_of(self, player):
        (game,) = [each for each in self.library.games(player=player) if not each.practice]
        return game.id

    def write(self, writer, deed):
        """The second writer may have an old copy, and then has to try again."""
        if writer == len(self.pads):
            self.pads.append(ScorePad(self.library.load(self.id_of("Ann")), db=self.library))
        pad = self.pads[writer]
        if pad.record.lines != self.library.load(self.id_of("Ann")).lines:
            with pytest.raises(StaleGameError):
                pad.add("Bob 1")
        deed(pad)

    @rule(writer=st.integers(0, 1), points=st.integers(1, 40))
    def add(self, writer, points):
        self.write(writer, lambda pad: pad.add(f"Ann {points}"))
        self.points.append(points)

    @precondition(lambda self: self.points)
    @rule(writer=st.integers(0, 1), hand=st.integers(0, 9), points=st.integers(1, 40))
    def amend(self, writer, hand, points):
        hand %= len(self.points)
        self.write(writer, lambda pad: pad.amend(hand + 1, f"Ann {points}"))
        self.points[hand] = points

    @precondition(lambda self: self.points)
    @rule(writer=st.integers(0, 1))
    def undo(self, writer):
        self.write(writer, ScorePad.undo)
        self.points.pop()

    @rule(moves=st.integers(1, 25))
    def play(self, moves):
        with resume(self.id_of("Gil"), db=self.library) as session:
            for _ in range(moves):
                session.play(1, session.moves(1)[0])
            self.played = session.hand - 1

    @rule()
    def take_back(self):
        with resume(self.id_of("Gil"), db=self.library) as session:
            try:
                session.take_back().close()
            except IllegalMoveError:
                assert not any("p1" in (each.move or "") for each in session.record.entries[-2:])

    @rule(player=st.sampled_from(["Ann", "Gil"]), kind=st.sampled_from(["log", "history"]))
    def export(self, player, kind):
        record = self.library.load(self.id_of(player)).concealed()
        self.files.append(self.new_path("txt"))
        self.files[-1].write_text(record.export(kind))

    @precondition(lambda self: self.files)
    @rule(which=st.integers(0, 9))
    def bring_back(self, which):
        assert self.library.add(self.files[which % len(self.files)]).status == "skipped"

    @precondition(lambda self: self.files)
    @rule(which=st.integers(0, 9))
    def resume_a_file(self, which):
        record = load(self.files[which % len(self.files)])
        if record.header.names[0] == "Gil":
            resume(record, db=self.library).close()

    @rule(is_damaged=st.booleans())
    def move_house(self, is_damaged):
        """Every old file goes into the new library first, and then the old library's games."""
        self.library.backup(path := self.new_path("db"))
        self.library.close()
        if is_damaged:
            path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
        self.library = Library(self.new_path("db"))
        with Library(path) as old:
            old.is_damaged()
            games = [old.load(game_id, reveal=True) for game_id in old.ids()]
        for source in (*self.files, *games):
            assert self.library.add(source).status != "refused"
        self.pads = [ScorePad(self.library.load(self.id_of("Ann")), db=self.library)]

    @invariant()
    def every_hand_is_counted_once(self):
        query = "SELECT points FROM hand_results WHERE player = 'Ann' ORDER BY hand"
        assert [points for (points,) in self.library.rows(query)] == self.points
        assert hands_of("Gil", self.library) == self.played
        assert self.library.doubles() == []


TestEvening = Evening.TestCase
TestEvening.settings = settings(settings.default, max_examples=20, stateful_step_count=25)
TestEvening.pytestmark = [pytest.mark.slow]
