"""What separates a knock from playing on, or from another knock."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean, median, median_low

from rummy import Voice, counted
from rummy_plugins.gin.expert.endgame import points_of_knock
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import SURE, numbers_in
from rummy_plugins.gin.expert.imagining import their_hands
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.plans import TurnPlan
from rummy_plugins.gin.expert.reasons.facts import DECISIVE, Fact, Price, Teller, percent

_HANDS = 100
# In per cent: a chance that is worth a word, and one that is more likely than not.
_NOTICED, _LIKELY = 10, 50
_GOOD_CHANCE_OF_GIN = 6
_SMALL_WIN, _UNDERCUTTING_DEADWOOD = 15, 6
_DRAWS_AHEAD, _LATE_STOCK = 4, 10
# What an opponent usually still holds when gin comes.
_LATE_DEADWOOD = 10
_ANY = 1000


def _share_of(results: list[int], least: float, most: float = _ANY) -> int:
    """To the nearest five per cent, and short of a certainty that a sample cannot give."""
    share = fmean(least <= points <= most for points in results)
    return min(5 * round(20 * share), 95)


class Knocking(Teller):
    """One knock, tried against some hands that the opponent is likely to hold."""

    def __init__(self, judgement: Judgement, voice: Voice, knock: TurnPlan) -> None:
        super().__init__(judgement, voice)
        self.option, self.shown = knock.option, knock.melds or ()
        self.loose = knock.option.kept - sum(self.shown)
        self.deadwood = self.solver.points(self.loose)
        self.knock = f"a knock with {self.deadwood}"

    @cached_property
    def _hands(self) -> list[int]:
        return their_hands(self.judgement, _HANDS, 0)

    @cached_property
    def _points(self) -> list[int]:
        return self._points_of(self.shown, self.deadwood)

    def _points_of(self, melds: Sequence[int], deadwood: int) -> list[int]:
        return [
            points_of_knock(self.observation, self.solver, melds, deadwood, hand)
            for hand in self._hands
        ]

    def _share(self, least: float, most: float = _ANY) -> int:
        return _share_of(self._points, least, most)

    @property
    def _usual_win(self) -> int:
        return round(fmean([points for points in self._points if points > 0] or [0]))

    @property
    def _their_deadwood(self) -> int:
        """What the opponent is likely to be left with, once they have laid off."""
        left = [self.solver.defence(hand, self.shown).deadwood for hand in self._hands]
        return round(median(left))

    def over_playing_on(self, other: Option) -> Iterator[Fact | Price]:
        """Why to knock."""
        wins, undercuts, need = self._share(1), self._share(-_ANY, -1), self.observation.own_need
        if (wins_the_game := self._share(need)) >= _LIKELY:
            words = f"{self.knock} ends the game at once about {wins_the_game}% of the time"
            yield Fact(DECISIVE, f"you need only {counted(need, 'point')}, and {words}")
        elif wins >= _LIKELY:
            words = f"{self.knock} wins about {wins}% of the time, by {self._usual_win} on average"
            theirs = f"the opponent probably still has about {self._their_deadwood} deadwood"
            yield Fact(self._usual_win, f"{theirs}, so {words}", leads=True)
        elif self.observation.stock <= _LATE_STOCK and not self.view.board.dying:
            left = f"only {self.observation.stock} cards are left in the stock"
            yield Fact(1, f"{left}, and {self.knock} still wins about {wins}% of the time")
        if undercuts > _NOTICED:
            yield Price(undercuts / _NOTICED, f"the risk of an undercut (about {undercuts}%)")
        if self.view.board.dying:
            yield Fact(DECISIVE, "this is the hand's last turn, and a dead hand scores nothing")
            return
        yield from self._gin_given_up(max(other, self.option, key=lambda each: each.gin_chance))
        if (threat := self.threat()) >= _NOTICED:
            words = (
                f"waiting lets the opponent go out first, as about {threat}% of their draws allow"
            )
            yield Fact(threat / _NOTICED, words)

    def _gin_given_up(self, other: Option) -> Iterator[Fact | Price]:
        outs, gin = other.gin_outs & self.view.unseen, percent(other.gin_chance)
        if not self.draws_left(other):
            yield Fact(3, "the stock is too short for you to draw again", leads=True)
        elif gin >= _NOTICED:
            yield Price(gin / _NOTICED, f"the chance of gin ({gin}% on the next draw)")
        elif outs:
            words = f"only {self.live(outs)} would give gin"
            yield Fact(3, f"{words}, and each turn of waiting lets their deadwood fall", leads=True)
        else:
            yield Fact(3, "no live card would give gin, so there is little to wait for", leads=True)

    def under_playing_on(self, ours: Option) -> Iterator[Fact | Price]:
        """Why to wait."""
        yield from self._undercut()
        if (ends_it := self._share(self.observation.own_need)) >= _LIKELY:
            words = f"a knock now, which ends the game at once about {ends_it}% of the time"
            yield Price(DECISIVE, words, self._can_still_knock(ours))
        elif (wins := self._share(1)) >= _LIKELY:
            points = counted(self._usual_win, "point")
            is_small = self._usual_win <= _SMALL_WIN and not self._share(self.observation.own_need)
            words = f"{'only ' if is_small else ''}about {points}"
            words = f"a knock now, which wins {words}, about {wins}% of the time"
            yield Price(DECISIVE, words, self._can_still_knock(ours))
        if self.view.board.dying:
            yield Fact(0.5, "a dead hand costs nothing", leads=True)
            return
        yield from self._gin_ahead(ours)
        yield from self._lower_knock_ahead(ours)
        if ours.deadwood <= min(_UNDERCUTTING_DEADWOOD, self.observation.limit):
            words = f"if the opponent knocks first, your {ours.deadwood} may well undercut them"
            bonus = self.observation.undercut_bonus
            yield Fact(3, f"{words} for a bonus of {bonus}" if bonus else words)
        if self.draws_left(ours) and (threat := self.threat()) <= _NOTICED:
            few = f"only about {threat}%" if threat else "hardly any"
            yield Fact(4, f"there is no hurry, as {few} of the opponent's draws let them knock")

    def _can_still_knock(self, ours: Option) -> str:
        if not (self.draws_left(ours) and ours.can_knock):
            return ""
        return "unless they go out, you can still knock later"

    def average(self) -> float:
        """The points that the knock gains, with undercuts counted against it."""
        return fmean(self._points)

    def _undercut(self) -> Iterator[Fact]:
        undercuts, bonus = self._share(-_ANY, -1), self.observation.undercut_bonus
        is_fatal = self.observation.their_need <= bonus
        if undercuts < (1 if is_fatal else _NOTICED):
            return
        cost = "loses the game" if is_fatal else f"costs {bonus} or more"
        words = f"{self.knock} is undercut about {undercuts}% of the time, which {cost}"
        if undercuts >= 2 * _NOTICED:
            left = f"about {self._their_deadwood}" if self._their_deadwood else "no"
            theirs = f"{left} deadwood after layoffs"
            words = f"by now the opponent probably has {theirs}, so {words}"
        weight = undercuts / 100 * (bonus + 5)
        yield Fact(2 * weight if is_fatal else weight, words, leads=is_fatal)

    def _gin_ahead(self, ours: Option) -> Iterator[Fact]:
        draws, gin = min(_DRAWS_AHEAD, self.draws_left(ours)), percent(ours.gin_chance)
        if not (draws and gin):
            return
        soon = round(100 * (1 - (1 - ours.gin_chance / SURE) ** draws))
        chance = f"about {soon}% in {draws} draws" if draws > 1 else f"{gin}% on the next draw"
        prize = f"all their deadwood and a bonus of {self.observation.gin_bonus}"
        words = f"{self.live(ours.gin_outs)} would give gin ({chance}), which scores {prize}"
        if self._only_gin_ends_the_game():
            words += f"; it should also bring the {self.observation.own_need} that you need"
        yield Fact(3 * gin / 100 * self.observation.gin_bonus, words, leads=True)

    def _lower_knock_ahead(self, ours: Option) -> Iterator[Fact]:
        """What the other draws would do, where few of them give gin."""
        if percent(ours.gin_chance) >= _GOOD_CHANCE_OF_GIN or not self.draws_left(ours):
            return
        after, now = self.deadwood_by_draw(ours), min(self.deadwood, ours.deadwood)
        if lower := {card: left for card, left in after.items() if left < now}:
            cards = sum(1 << card for card in lower)
            words = f"{self.live(cards)}, or {self.chance_to_draw(cards)}% of your draws,"
            left, typical = median_low((left, card) for card, left in lower.items())
            words += f" would cut your deadwood to about {left}"
            yield Fact(2, f"{words}, {self._gain_from(ours.kept | 1 << typical)}", leads=True)

    def _gain_from(self, hand: int) -> str:
        """How a knock from this `hand`, after its best discard, would beat a knock now."""
        throws = self.solver.best_discards(hand, hand)[1]
        layout = self.solver.layout(hand ^ 1 << numbers_in(throws)[0])
        later, need = self._points_of(layout.melds, layout.deadwood), self.observation.own_need
        if (ends_it := _share_of(later, need)) >= self._share(need) + _NOTICED:
            figures = f"{ends_it}% of the time, not {self._share(need)}%"
            return f"for a knock that ends the game about {figures}"
        gain = round(fmean(later) - self.average())
        if gain > 1:
            return f"for a knock worth about {gain} more, or on the way to gin"
        return "on the way to gin"

    def _only_gin_ends_the_game(self) -> bool:
        need = self.observation.own_need
        return self._share(need) < _LIKELY and need <= self.observation.gin_bonus + _LATE_DEADWOOD

    def over_knock(self, other: "Knocking") -> Iterator[Fact | Price]:
        """Why to knock in this way."""
        own, theirs = self.deadwood, other.deadwood
        figures = f"({own} against {theirs})"
        if own < theirs:
            words = f"it shows {theirs - own} less deadwood {figures}"
            if missed := [meld for meld in self.shown if meld & other.loose]:
                words += f", as it melds {self.melds(missed)}"
            yield Fact(theirs - own, f"{words}, which scores more and is harder to undercut")
        elif own > theirs:
            yield Price(own - theirs, f"{own - theirs} more deadwood {figures}")
        if closed := other._open_cards() & ~self._open_cards():
            yield Fact(1, f"the opponent cannot lay off {self.named(closed)} on it")

    def _open_cards(self) -> int:
        return self.solver.open_to(self.shown) & (self.view.unseen | self.observation.theirs)
