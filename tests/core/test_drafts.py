"""Melds that are held back until the turn goes on."""

import pytest

import rummy
from rummy import IllegalMoveError
from tests.screens import advice

GAMES = ["gin", "basic", "rummy500", "canasta", "indian", "contract", "manipulation"]


def new_game(game, seed=2):
    seats = rummy.installed().new_game(game).rules.seats
    return rummy.start(game, ["human", *["normal"] * (seats - 1)], seed=seed, paced=True)


def moves_of(session):
    return [entry.move for entry in session.record.entries if entry.move]


def turns(session):
    """Yields whenever the person must move in the first hand."""
    while session.stage in ("phrase", "play"):
        if not session.advance():
            yield


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", GAMES)
def test_hinted_moves_can_be_drafted_and_undone_and_come_to_the_same_game(game):
    drafted, held_back = new_game(game, seed=6), 0
    for _ in turns(drafted):
        hint = drafted.hint(1)
        table, seq, seen = drafted.table(1), drafted.seq, drafted.table(2)
        drafted.play(1, hint.action.move, draft=True)
        if drafted.seq == seq:
            held_back += 1
            assert (drafted.table(2), drafted.table(1).actions[-1].move) == (seen, "undo")
            drafted.play(1, "undo")
            assert drafted.table(1) == table
            drafted.play(1, hint.action.move, draft=True)
    assert bool(held_back) == (game in ("basic", "rummy500", "canasta", "contract"))
    assert rummy.audit(drafted.record).ok
    scene = drafted.scene(1)
    sums = tuple(map(sum, zip(*(row.points for row in scene.working), strict=True)))
    assert sums == scene.result.points


def first_meld(session):
    for _ in turns(session):
        if str(move := advice(session)).startswith("meld"):
            break
        session.play(1, move)
    return move


def test_a_hint_is_logged_after_the_draft_that_it_follows():
    session = new_game("rummy500")
    session.play(1, meld := first_meld(session), draft=True)
    session.play(1, hinted := session.hint(1).move)
    session.resign(1)
    decisions = [each for each in rummy.review(session.record).decisions if each.seat == 1]
    assert [(each.played, each.hinted) for each in decisions[-2:]] == [
        (str(meld), False),
        (str(hinted), True),
    ]


def test_a_refused_move_leaves_the_draft_and_a_discard_commits_it():
    session = new_game("rummy500")
    meld = first_meld(session)
    before = moves_of(session)
    session.play(1, meld, draft=True)
    with pytest.raises(IllegalMoveError):
        session.play(1, "draw")
    assert moves_of(session) == before
    discard = session.moves(1)[-1]
    session.play(1, discard)
    assert moves_of(session) == [*before, f"p1 {meld}", f"p1 {discard}"]


def test_a_host_may_commit_to_its_secret_first():
    session = rummy.start("gin", ["easy", "easy"], secret=bytes(32), rules={"target": 1})
    assert (session.record.secret, session.record.header.seeded) == (bytes(32), False)
    for wrong in ({"secret": b"short"}, {"secret": bytes(32), "seed": 1}):
        with pytest.raises(rummy.SetupError, match="32 random bytes"):
            rummy.start("gin", ["easy", "easy"], **wrong)
