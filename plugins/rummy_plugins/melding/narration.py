"""The events of a game with melds on the table, in words."""

from collections.abc import Mapping

from rummy import HIDDEN, Event, GameEnded, Shuffled, Voice, by_rank
from rummy_plugins.melding import events
from rummy_plugins.melding.stated import SCORED

ENDINGS = {
    "out": "{player} went out.",
    "rummy": "{player} went out in one turn.",
    "concealed": "{player} went out concealed.",
    "stock": "The stock has run out.",
    "stalled": "Nobody has drawn or laid a card for too long, so the hand ends.",
    "dead": "The hand is dead. Nobody scores.",
}


def narrate(event: Event, voice: Voice, endings: Mapping[str, str]) -> list[str]:
    match event:
        case events.Drew(seat, card, replacing):
            named = "" if card == HIDDEN else f" {voice.card(card)}"
            source = (
                "a replacement"
                if replacing and not named
                else "in its place"
                if replacing
                else "from the stock"
            )
            return [f"{voice.name(seat)} drew{named} {source}."]
        case events.Took(seat, cards):
            return [f"{voice.name(seat)} took {voice.cards(cards)} from the pile."]
        case events.Laid(seat, cards, _, meld) if len(cards) == len(meld.cards):
            return [f"{voice.name(seat)} melded {voice.cards(meld.cards)}."]
        case events.Laid(seat, cards, _, meld):
            return [
                f"{voice.name(seat)} laid off {voice.cards(cards)}, "
                f"making {voice.cards(meld.cards)}."
            ]
        case events.Retrieved(seat, card, _, meld, _):
            left = voice.cards(meld.cards)
            return [f"{voice.name(seat)} took {voice.card(card)} from a meld, leaving {left}."]
        case events.Rearranged(seat, cards, using, melds):
            remade = "a meld" if len(using) == 1 else f"{len(using)} melds"
            deed = f"played {voice.cards(cards)}, remaking {remade} as" if using else "melded"
            return [f"{voice.name(seat)} {deed} {voice.melds(meld.cards for meld in melds)}."]
        case events.Cut(card):
            return [f"{voice.card(card)} was cut, and is out of play."]
        case events.ShowedWrongly(seat, cards):
            shown = voice.cards(by_rank(cards))
            return [f"That was a wrong show, with {shown}. {voice.name(seat)} left the hand."]
        case events.TookFoot(seat, cards):
            named = "" if HIDDEN in cards else f": {voice.cards(by_rank(cards))}"
            return [f"{voice.name(seat)} picked up the foot{named}."]
        case events.ShowedFoot(seat):
            return [f"{voice.name(seat)} never reached the foot, so its cards count too."]
        case events.WentOut(seat):
            return [f"{voice.name(seat)} is out. Each of the others has one more turn."]
        case events.Advanced(seats):
            return [f"On to the next contract: {', '.join(map(voice.name, seats))}."]
        case events.Discarded(seat, card):
            return [f"{voice.name(seat)} discarded {voice.card(card)}."]
        case events.Passed(seat):
            return [f"{voice.name(seat)} left the pile."]
        case events.SetAside(seat, card):
            return [f"{voice.name(seat)} put {voice.card(card)} on the table."]
        case Shuffled():
            return ["The pile was shuffled, under its top card, to make a new stock."]
        case events.TurnedOver():
            return ["The pile was turned over to make a new stock."]
        case events.Stopped(outcome, seat):
            return _ending(outcome, voice.name(seat) if seat else "", endings)
        case events.Showed(seat, cards):
            return [f"  {voice.name(seat)} had {voice.cards(by_rank(cards))} left."]
        case events.Counted(seats, items):
            working = ", ".join(f"{label} {points}" for label, points in items) or "nothing"
            return [f"{' and '.join(map(voice.name, seats))} scored {event.points} ({working})."]
        case events.Entered(points):
            return [f"Scored: {voice.scores(points)}."]
        case events.Tallied(scores):
            return [f"Score: {voice.scores(scores)}."]
        case GameEnded(totals, winners):
            names = " and ".join(map(voice.name, winners))
            return [f"{names} won the game. Totals: {voice.scores(totals)}."]
    return []


def _ending(outcome: str, winner: str, endings: Mapping[str, str]) -> list[str]:
    """Nothing is said of a stated score that does not tell who went out."""
    plain = f"{'{player} won the hand' if winner else 'The hand ended'}: {outcome}."
    said = {**ENDINGS, **endings}.get(outcome, plain.replace("-", " "))
    if outcome == SCORED or ("{player}" in said and not winner):
        return []
    return [said.replace("{player}", winner)]
