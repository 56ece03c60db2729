"""What the pad takes for a hand under one rulebook, and examples of it."""

from collections.abc import Iterator, Sequence

from rummy import Question
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import PLURALS

LEFT = Question("left", "Cards left", "cards", ("in hand", "cards left", "held", "holding"))
MELDED = Question("melded", "Points melded", "points", ("meld", "played", "on the table"))
RED_THREES = Question("red threes", "Red threes", "count", ("red three", "red 3", "red", "three"))
DOWN = Question("down", "Made the contract", "tick")
DROP = Question("drop", "First drop", "tick", ("dropped", "first drop"))
MIDDLE_DROP = Question("middle drop", "Middle drop", "tick", ("middle",))
WRONG_SHOW = Question("wrong show", "Wrong show", "tick")
NO_PURE = Question("no pure", "No pure sequence", "tick", ("no pure sequence",))
NO_TURN = Question("no turn", "Had no turn", "tick")

_WINS = {
    "out": Question("out", "Went out", "win", ("goes out",)),
    "rummy": Question("rummy", "Out in one turn", "win"),
    "concealed": Question("concealed", "Out concealed", "win"),
    "declared": Question("declared", "Declared", "win", ("declare", "out", "goes out", "show")),
    "last-in": Question("last in", "Last one in", "win"),
    "blocked": Question("blocked", "Lowest hand, with play blocked", "win"),
}
_OTHER_NAMES = {
    "natural": ("natural", "clean", "pure"),
    "mixed": ("mixed", "dirty"),
    "wild": ("wild",),
    "run": ("samba", "run"),
}


def ways_to_end(book: Rulebook, outcomes: Sequence[str]) -> Iterator[Question]:
    """The game's outcomes, and then those with no winner."""
    for outcome in outcomes:
        word = outcome.replace("-", " ")
        yield _WINS.get(outcome, Question(word, word.capitalize(), "win"))
    if book.unfinished == "counted" and book.scoring != "winner":
        yield Question("stock", "Nobody went out", "ending", ("stalled", "nobody out"))
    yield Question("dead", "Dead hand", "ending")


def about_the_table(book: Rulebook) -> Iterator[Question]:
    """What a score is worked out from."""
    if book.scoring == "melds":
        if book.table == "sides":
            yield from canastas(book)
            if book.red_threes:
                yield RED_THREES
        yield MELDED
    yield LEFT
    wanted = {
        DROP: book.drops,
        MIDDLE_DROP: book.drops,
        WRONG_SHOW: book.wrong_show,
        NO_PURE: book.no_pure_sequence,
        NO_TURN: book.deal_show == "half",
    }
    yield from (question for question, is_wanted in wanted.items() if is_wanted)


def canastas(book: Rulebook) -> dict[Question, tuple[str, int]]:
    """A question for each kind of canasta that the table has, with that kind and any rank."""
    found = {}
    nouns = ("", " canasta", " book")
    for kind, names in _OTHER_NAMES.items():
        is_possible = {"wild": book.wild_canasta, "run": book.runs != "none"}.get(kind, True)
        if is_possible:
            called = book.canasta_called(kind)
            others = [name + noun for name in names for noun in nouns]
            word = called if kind == "wild" else called.split()[0]
            found[Question(word, f"{called}s".capitalize(), "count", tuple(others))] = kind, 0
    for rank, _ in book.special_canastas:
        label = f"{book.canasta_name}s of {PLURALS[rank]}".capitalize()
        found[Question(PLURALS[rank], label, "count")] = "special", rank
    return found


def examples(
    book: Rulebook, sides: Sequence[Sequence[str]], counts_the_table: bool
) -> Iterator[tuple[str, str]]:
    """Entries that the pad takes, each with what it means.

    `sides` has the names of the players of each side that is dealt in.
    """
    first, *others = (names[0] for names in sides)
    if book.scoring == "winner":
        entry = f"{first} 25 down" if book.has_own_contracts else f"{first} 25"
        yield entry, f"{first} went out, and scored 25."
    else:
        down = f" down {first}" if book.has_own_contracts else ""
        whose = "side" if book.partners != "none" else "player"
        in_full = ", ".join(" and ".join(names) for names in sides)
        yield _row(book, len(others)) + down, f"Each {whose}'s score: {in_full}."
    if not counts_the_table:
        return
    if book.scoring != "melds":
        cards = ", ".join(
            f"{name} {'K Q 7' if name == others[0] else 'left 20'}" for name in others
        )
        yield f"{first} out, {cards}", "The cards left in each hand, or their points."
    else:
        rest = "".join(f", {name} melded 60 left 20" for name in others)
        yield f"{first} out {_enough_to_go_out(book)}melded 300{rest}", "Bonuses are added for you."
    if book.drops:
        yield f"{first} out, {' and '.join(others)} drop", "Or middle drop, for a later one."


def _row(book: Rulebook, others: int) -> str:
    if book.scoring == "penalty":
        return " ".join([str(-book.going_out_points), *["20"] * others])
    if book.scoring == "transfer":
        return " ".join([str(20 * others + book.going_out_points), *["-20"] * others])
    if book.table == "sides":
        return " ".join(["1,250", *["430"] * others])
    return " ".join(["85", *["20"] * others])


def _enough_to_go_out(book: Rulebook) -> str:
    if book.table != "sides":
        return ""
    due = book.canastas_due
    due["natural"] = due.get("natural", 0) + due.pop("", 0)
    counts = []
    for question, (kind, _) in canastas(book).items():
        if count := due.pop(kind, 0):
            counts.append(f"{count} {question.word} ")
    return "".join(counts)
