"""The rules to tell a newcomer, each before the first move that needs it."""

from rummy import Move, Rules
from rummy_plugins.gin.rules.moves import BigGin, Knock
from rummy_plugins.gin.rules.state import View

_ACES = {"low": "Aces are low.", "high-low": "An ace may be low or high in a run."}


def lessons(rules: Rules, view: View, move: Move, can_knock: bool, has_wild: bool) -> list[str]:
    """The rules that bear on a move, in the order to tell them."""
    aces = _ACES.get(rules["aces"], "A run may go round the corner, from king to ace to two.")
    wild = " A wild card stands for any other." if has_wild else ""
    melds = "Turn your cards into melds: sets such as 7c 7d 7h, and runs such as 4s 5s 6s."
    told = [f"{melds} {aces}{wild}"]
    match view.board.phase:
        case "offer":
            told.append("The first card turned up is offered to each of you. Take it, or pass.")
        case "draw" | "stock":
            told.append("A turn starts with one card: the top discard, or one from the stock.")
        case "last-card":
            told.append("The stock is closed. You may take the last discard only to knock.")
        case _:
            told.append(
                "End your turn with a discard. Cards outside melds are deadwood: court cards count "
                f"10, an ace {rules['ace-value']}, and the rest their number. Keep it low."
            )
    if can_knock:
        told.append(_knocking(rules, view.board.knock_limit))
    if isinstance(move, BigGin):
        told.append(
            f"With every card melded and no discard, big gin earns {rules['big-gin-bonus']}."
        )
    elif can_knock and not isinstance(move, Knock):
        told.append("A knock is never forced. You may play on for gin, or for an undercut.")
    return told


def _knocking(rules: Rules, limit: int) -> str:
    gin = f"With no deadwood it is gin, which earns {rules['gin-bonus']} more."
    if not limit:
        return f"Only a hand with every card melded may end this one, and it scores. {gin}"
    return (
        f"With {limit} deadwood or less you may knock, which ends the hand. Your opponent lays "
        "cards off on your melds, and the lower deadwood scores the difference. If that is theirs, "
        f"they undercut you, for {rules['undercut-bonus']} more. {gin}"
    )
