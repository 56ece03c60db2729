"""A hint during play, from a game's strongest bot."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy.cards import Card
from rummy.display.scenes import describe
from rummy.errors import SetupError, blame
from rummy.model.abilities.presenter import Presenter
from rummy.model.bots import LEVELS, Bot, Coach
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.model.table import Action, Voice
from rummy.play.match import Match
from rummy.plugins.registry import Registry, installed
from rummy.text import sentence


def strongest_bot(game: Game[Any, Any], registry: Registry, *, or_any: bool = False) -> Bot:
    """Of the bots made for a game that can play its rules: a coach, or else the highest level."""
    able = [registry.of_kind("bot", game)[name] for name in registry.bot_names(game)]
    own = [bot for bot in able if bot.game]
    if or_any and not own:
        own = able
    if not own:
        raise SetupError(f"hints and reviews need a bot made for {game.name}; none is installed")

    def standing(bot: type[Bot]) -> tuple[bool, int]:
        return issubclass(bot, Coach), LEVELS.index(bot.name) if bot.name in LEVELS else -1

    return registry.new_bot(max(own, key=standing).name, game)


class Hint(Struct, frozen=True):
    """The move that a bot advises, as `Session.hint` gives it.

    `move` is in notation, and `text` is the hint in words. `cards` are those that it plays.
    `action` is the very same move, for a button. `lesson` has the rules to tell a newcomer first.
    """

    move: str
    text: str
    bot: str
    cards: tuple[Card, ...] = ()
    action: Action | None = None
    lesson: tuple[str, ...] = ()


def as_offered(match: Match, move: Move) -> Move:
    """The move as the table lists it, since a bot may have another way to write it."""
    turn = match.question()
    alike = [each for each in turn.moves() if type(each) is type(move)]
    effect = match.effect_of(move)
    return next((each for each in alike if match.effect_of(each) == effect), move)


def find_hint(match: Match, voice: Voice) -> Hint:
    """The strongest bot's move for the seat on turn, with its reason and the rules behind it."""
    bot = strongest_bot(match.game, installed())
    with blame(f"the bot {bot.title!r}"):
        move = as_offered(match, match.ask(bot))
        reason = bot.reason(match.question(), voice) if isinstance(bot, Coach) else ""
    why = f" {sentence(reason)}" if reason else ""
    action = _as_action(match, move, voice)
    text = f"Hint from {bot.name}: {action.label[:1].lower()}{action.label[1:]}.{why}"
    with blame(match.culprit):
        lesson = tuple(Presenter.of(match.game).lessons(match.view(match.turn), move))
    cards = action.cards if action.zone in ("", "hand") else ()
    return Hint(str(move), text, bot.name, cards, action, lesson)


def _as_action(match: Match, move: Move, voice: Voice) -> Action:
    """The listed action, or one made from it if the move says more, as a knock's layout does."""
    text = str(move)
    actions = describe(match.game, match.state, match.turn, voice).actions
    listed = (each for each in actions if f"{text} ".startswith(f"{each.move} "))
    action = max(listed, key=lambda each: len(each.move), default=Action("", ""))
    if action.move == text:
        return action
    with blame(match.culprit):
        if told := Presenter.of(match.game).action_for(match.view(match.turn), move, voice):
            return replace(told, key=told.key or action.key)
    return replace(action, move=text, label=text[0].upper() + voice.move(text)[1:])
