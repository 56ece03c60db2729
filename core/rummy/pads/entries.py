"""Reads what is typed for one hand: first about the whole table, and then about each player."""

from collections.abc import Sequence

from rummy.errors import NotationError
from rummy.model.options import normal_name
from rummy.model.scorekeeping import PadEntry, Question, Scorekeeper
from rummy.pads.tokens import Token, tokens

REJOIN = Question("rejoin", "Rejoins", "tick", ("rejoined",))

_END = Token("stop", "")


class EntryReader:
    """Reads one typed entry as it is made.

    `row` has any numbers that came before the first name, and `entry` all the rest.
    """

    def __init__(self, text: str, names: Sequence[str], keeper: Scorekeeper) -> None:
        self._keeper = keeper
        self._questions = [*keeper.questions(), REJOIN]
        self._tokens = tokens(text, names, self._questions)
        self.entry = PadEntry()
        self.row = list[Token]()
        self._read_the_head()
        while self._tokens:
            self._read_a_player()

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[ahead] if ahead < len(self._tokens) else _END

    def _read_the_head(self) -> None:
        while self._tokens and self._peek().kind != "name":
            token = self._tokens.pop(0)
            if token.kind == "number":
                self.row.append(token)
            elif token.question and token.question.kind in ("tick", "win", "ending"):
                self._tick(token.question, self._listed_seats())
            elif token.kind not in ("stop", "and", "whole"):
                raise NotationError(f"say whose {token.text!r} is: put a player's name before it")

    def _listed_seats(self) -> list[int]:
        """The names after a word, as in `down Ann, Bob`, as far as nothing else is said of them."""
        seats = []
        while self._peek().kind == "name":
            starts_a_list = self._peek(1).kind == "word" and self._peek(2).kind == "name"
            if self._peek(1).kind not in ("stop", "and") and not starts_a_list:
                break
            seats.append(self._tokens.pop(0).number)
            while self._tokens and self._peek().kind in ("stop", "and"):
                self._tokens.pop(0)
        return seats

    def _tick(self, question: Question, seats: Sequence[int]) -> None:
        entry = self.entry
        if question.kind == "tick":
            entry.ticks.setdefault(question.word, set()).update(seats)
            return
        outcome = normal_name(question.word)
        # `Ann out concealed` names one way to win twice, the second time more closely.
        usual = next((normal_name(each.word) for each in self._questions if each.kind == "win"), "")
        is_closer = question.kind == "win" and entry.out and usual in (entry.outcome, outcome)
        if entry.outcome not in ("", outcome) and not is_closer:
            raise NotationError(f"a hand ends in one way, not by {entry.outcome} and {outcome}")
        if not entry.outcome or outcome != usual:
            entry.outcome = outcome
        if question.kind == "win" and seats:
            if len({*seats, entry.out or seats[0]}) > 1:
                raise NotationError("only one player can win a hand, so name one")
            entry.out = seats[0]

    def _read_a_player(self) -> None:
        seats = [self._tokens.pop(0).number]
        while self._peek().kind == "and" and self._peek(1).kind == "name":
            seats.append(self._peek(1).number)
            del self._tokens[:2]
        said = []
        while self._tokens and self._peek().kind != "name":
            said.append(self._tokens.pop(0))
        if all(token.kind in ("stop", "and") for token in said):
            name = self._keeper.voice.name(seats[0])
            raise NotationError(f"say what {name} scored, as in '{self._keeper.examples()[0][0]}'")
        # Partners who are named together share what is said, and others each have it.
        partners = self._keeper.game.partners_of
        for at, seat in enumerate(seats):
            if not any(other in partners(seat) for other in seats[:at]):
                self._read_what_is_said(seat, list(said))

    def _read_what_is_said(self, seat: int, said: list[Token]) -> None:
        loose: list[Token] = []
        while said:
            token = said.pop(0)
            if token.kind in ("number", "card"):
                loose.append(token)
            elif token.kind == "times":
                self.entry.times = token.number
            elif token.kind == "whole":
                self.entry.is_whole = True
            elif token.question and token.question.kind in ("tick", "win", "ending"):
                self._tick(token.question, [seat])
            elif token.question:
                self._note(seat, token.question, self._amount(token.question, loose, said))
        self._read_loose(seat, loose)

    def _read_loose(self, seat: int, loose: list[Token]) -> None:
        """What no word has claimed: one number is the seat's score, and all else its cards."""
        if len(loose) == 1 and loose[0].kind == "number":
            if self.entry.scores.setdefault(seat, loose[0].number) != loose[0].number:
                raise NotationError(f"{self._keeper.voice.name(seat)} is given two scores")
        elif loose:
            cards = next((each for each in self._questions if each.kind == "cards"), None)
            if cards is None:
                raise NotationError(f"give one number for {self._keeper.voice.name(seat)}")
            self._note(seat, cards, self._points_of(loose))

    def _amount(self, question: Question, before: list[Token], after: list[Token]) -> int:
        """The number that goes with a word: that before it, if there is one, or else that after."""
        if question.kind == "cards":
            found = before.copy() or self._cards_from(after)
            before.clear()
        elif before:
            found = [before.pop()]
        else:
            found = [after.pop(0)] if after else []
        if len(found) == 1 and found[0].kind == "number":
            if found[0].number < 0:
                raise NotationError(f"write {question.word} without a minus sign")
            return found[0].number
        if found and question.kind == "cards":
            return self._points_of(found)
        raise NotationError(f"{question.word} needs a number, as in '{question.word} 2'")

    def _cards_from(self, said: list[Token]) -> list[Token]:
        """Take the cards from the front. After a comma, a number before a word is the word's."""
        cards: list[Token] = []
        while said and (self._may_be_a_card(said[0]) or said[0].kind in ("stop", "and")):
            if said[0].kind == "stop" and [token.kind for token in said[1:3]] == ["number", "word"]:
                break
            token = said.pop(0)
            if self._may_be_a_card(token):
                cards.append(token)
        return cards

    def _may_be_a_card(self, token: Token) -> bool:
        """A word such as `wild` may stand for a card as well as for a kind of book."""
        is_both = token.kind == "word" and self._keeper.worth(token.text) is not None
        return is_both or token.kind in ("number", "card")

    def _points_of(self, cards: Sequence[Token]) -> int:
        points = [self._keeper.worth(token.text) for token in cards]
        if None in points:
            raise NotationError(
                f"{cards[points.index(None)].text} is no card of this game; "
                "give one number, or else the cards"
            )
        return sum(filter(None, points))

    def _note(self, seat: int, question: Question, amount: int) -> None:
        amounts = self.entry.amounts.setdefault(question.word, {})
        if seat in amounts:
            raise NotationError(
                f"{question.word} is given twice for {self._keeper.voice.name(seat)}"
            )
        amounts[seat] = amount
