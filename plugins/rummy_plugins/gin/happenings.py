"""The moves and scores that a hand of gin may have, for `rummy check`."""

from collections.abc import Sequence

from rummy import Event, Rules
from rummy_plugins.gin.rules.events import Drew, Scored, Showed, Tallied, Took


def happenings(rules: Rules, events: Sequence[Event]) -> dict[str, bool]:
    """Whether each came about in a hand. The ways to win are gin's `outcomes`."""
    found = {
        "drew from the stock": any(isinstance(event, Drew) for event in events),
        "took a discard": any(isinstance(event, Took) for event in events),
        "laid off": any(isinstance(event, Showed) and event.layoffs for event in events),
    }
    if rules["shutout"] != "none":
        sheets = [event.sheet for event in events if isinstance(event, Tallied)]
        bonuses = [bonus for sheet in sheets for each in sheet.columns for bonus in each.bonuses]
        found["earned a shutout"] = any(bonus.label == "shutout" for bonus in bonuses)
    scores = [event for event in events if isinstance(event, Scored)]
    adjusters = {adjustment.variant for score in scores for adjustment in score.adjustments}
    for variant in rules.variants:
        if hasattr(variant, "hand_score"):
            found[f"had a score changed by {variant.name}"] = variant.name in adjusters
    return found
