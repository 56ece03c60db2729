"""Plays a history through the rules, which both audits it and writes its log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import Any

from rummy.auditing.unseen_hand import UnseenHand
from rummy.auditing.verdict import Check, FaultError, Verdict, conclude
from rummy.auditing.written_moves import (
    after_any_passes,
    cards_held,
    check_deal,
    check_drawn,
    check_feet,
    check_seats,
    check_shown,
    dealt_by,
    drawn_by,
    located,
    written_cards,
)
from rummy.cards import Card, check_in_pack, parse_cards
from rummy.errors import FileError, IllegalMoveError, NotationError, blame
from rummy.model.events import Stated, to_json
from rummy.model.game import Game
from rummy.model.header_parts import Component, Player
from rummy.model.notes import now
from rummy.model.options import normal_name
from rummy.play.leaving import absence_step, resignation
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.plugins.registry import Registry
from rummy.records import log
from rummy.records.history import Hand, History
from rummy.records.log_writer import entries_of, new_header
from rummy.records.record import Record
from rummy.records.recorded_moves import parse_recorded
from rummy.text import clean_name


def audit_history(
    history: History,
    registry: Registry,
    secret: bytes | None = None,
    game: Game[Any, Any] | None = None,
    players: Sequence[Player] = (),
) -> Verdict:
    """Audit a history. With a `secret`, its log is a new game that can be played on.

    It is played by today's rules, unless it was made from a log, which gives `game` and `players`.
    """
    seats = len(history.players)
    named = game.reference if game else history.game_in(registry)
    for key in history.rules.keys() & set(History.__struct_fields__):
        if key not in registry.new_game(named, history.variants).rules:
            raise FileError(f"{key} goes above the line that says [rules]")
    game = game or registry.new_game(named, history.variants, history.rules, seats)
    players = players or _players(history, game, registry)
    steps: list[Step] = []
    match = Match(game, secret, steps.extend)
    problem = None
    people = [seat for seat, each in enumerate(players, 1) if not each.bot]
    try:
        for hand in history.hands:
            is_over = hand.points is not None or bool(hand.outcome) or hand is not history.hands[-1]
            play_hand(match, hand, history.players, is_over, people)
        if history.resigned is not None:
            with located(match.hand):
                match.apply(resignation(match, history.resigned))
    except FaultError as fault:
        problem = fault.problem
    with blame(f"the game {game.name!r}"):
        entries = [entry for step in steps for entry in entries_of(game, step)]
        # The header's hash is the game's id, so it must differ whenever the play does.
        origin = sha256(to_json(entries)).hexdigest()
    header = new_header(
        registry,
        game,
        players,
        secret,
        time=_time_of(history, secret),
        supplied_hands=len(history.hands),
        origin=origin,
        fork=history.fork,
    )
    lines = log.continue_chain([], [log.Entry(header), *entries])
    checks = {
        "chain": Check("unchecked", "a history has no hash chain"),
        "rules": Check("passed", "every move is legal, and every score follows from the rules"),
        "deals": Check("unchecked", "a history has no secret"),
        "bots": Check("unchecked", "a history has no secret, which gives bots their chance"),
    }
    return conclude(match, Record(lines, registry, history.notes), problem, checks)


def _time_of(history: History, secret: bytes | None) -> str | None:
    """A game that is played on keeps its time, by which its copies are known."""
    return (history.time or now()) if secret else history.time


def _players(history: History, game: Game[Any, Any], registry: Registry) -> list[Player]:
    known = registry.of_kind("bot", game)
    players = []
    for name, bot in zip(history.players, history.bots or [""] * game.rules.seats, strict=True):
        if not (bot := normal_name(bot)):
            players.append(Player(clean_name(name)))
        elif bot in known:
            players.append(Player(clean_name(name), registry.component(known[bot])))
        else:
            players.append(
                Player(clean_name(name), Component(clean_name(bot), "unknown", "unknown"))
            )
    return players


def play_hand(
    match: Match, hand: Hand, names: Sequence[str], is_over: bool, people: Sequence[int] = ()
) -> None:
    """Deal and play a hand as it is written, or raise `FaultError`."""
    with located(match.hand + 1):
        check_seats(hand, len(names))
        if hand.rejoin:
            match.apply(match.next_rejoining(hand.rejoin))
        if hand.has_unseen_cards or _leaves_out_feet(match, hand):
            if hand.absences:
                raise IllegalMoveError("absences are listed only where every card is known")
            UnseenHand(match, hand, names).play(is_over)
        else:
            _play_known_hand(match, hand, names, is_over, people)
        _check_result(match, hand)


def _leaves_out_feet(match: Match, hand: Hand) -> bool:
    """Feet that a history does not list were not seen."""
    return not hand.feet and bool(dealt_by(match.next_deal(match.game.pack, hand.dealer)).feet)


def _play_known_hand(
    match: Match, hand: Hand, names: Sequence[str], is_over: bool, people: Sequence[int]
) -> None:
    def leave_after(moves: int) -> None:
        for absence in hand.absences:
            if absence.after == moves:
                match.apply(absence_step(match, absence.as_event(), people))

    if any(not 0 <= absence.after <= len(hand.moves) for absence in hand.absences):
        raise IllegalMoveError(f"an absence comes after 0 to {len(hand.moves)} of its moves")
    _deal(match, hand, names)
    leave_after(0)
    for number, text in enumerate(hand.moves, 1):
        match.reorder = partial(_stacked, match, hand.moves[number:], names)
        with located(match.hand, number, text):
            seat, move = parse_recorded(match.game, text, names)
            step = after_any_passes(match, seat, move)
            check_drawn(move, drawn_by(match, step))
            match.apply(step)
        leave_after(number)
    left_out = match.game.default_move if is_over else match.game.automatic
    while match.turn and (forced := left_out(match.state)):
        step = match.next_move(match.turn, forced)
        # A history that stops before an automatic draw leaves that card open.
        if drawn_by(match, step):
            break
        match.apply(step)
    for seat, cards in enumerate(hand.shown, 1):
        check_shown(seat, parse_cards(cards), cards_held(match, seat))


def _deal(match: Match, hand: Hand, names: Sequence[str]) -> None:
    """Stack a deck so that it gives the cards the history names, and deal it."""
    game = match.game
    hands = [sorted(written_cards(cards)) for cards in hand.dealt or ()]
    upcards = written_cards(hand.upcard)
    deck = [*chain(*hands), *upcards]
    feet = [sorted(written_cards(cards)) for cards in hand.feet]
    left = check_in_pack([*deck, *chain(*feet)], game.pack)
    for card in _cards_drawn(game, hand.moves, names):
        if not left[card]:
            break
        left[card] -= 1
        deck.append(card)
    unseen = sorted(left.elements())
    deck += match.shuffled(unseen) if match.secret else unseen
    step = match.next_deal([*deck, *chain(*feet)], hand.dealer)
    check_feet(dealt_by(step), feet)
    check_deal(dealt_by(step), hand.dealer, hands, upcards)
    match.apply(step)


def _stacked(
    match: Match, later: Sequence[str], names: Sequence[str], cards: Sequence[Card]
) -> list[Card]:
    """A new stock that gives the cards which the later moves draw."""
    left = list(cards)
    top = []
    for card in _cards_drawn(match.game, later, names):
        if card not in left:
            break
        left.remove(card)
        top.append(card)
    return top + (match.reshuffled(left) if match.secret else sorted(left))


def _cards_drawn(
    game: Game[Any, Any], moves: Sequence[str], names: Sequence[str]
) -> Iterable[Card]:
    # An unreadable move is reported when play reaches it, after any earlier fault.
    with suppress(NotationError):
        for text in moves:
            _, move = parse_recorded(game, text, names)
            yield from move.drawn


def _check_result(match: Match, hand: Hand) -> None:
    is_stated = any(isinstance(event, Stated) for event in match.events[match.hand_start :])
    if hand.down is not None and not is_stated:
        raise IllegalMoveError("down goes only with points that the moves do not settle")
    if hand.out is not None and (match.turn or hand.out not in match.results[-1].winners):
        raise IllegalMoveError(f"out is {hand.out}, but that seat did not win the hand")
    if hand.points is None and not hand.outcome:
        return
    if match.turn:
        stated = "an outcome is" if hand.points is None else "points are"
        raise IllegalMoveError(
            f"{stated} stated, but the hand is not over: it is p{match.turn}'s move"
        )
    due = match.results[-1]
    if hand.points is not None and tuple(hand.points) != due.points:
        raise IllegalMoveError(f"the hand scores {list(due.points)}, not {hand.points[:20]}")
    if hand.outcome and normal_name(hand.outcome) != due.outcome:
        raise IllegalMoveError(f"the hand's outcome is {due.outcome}, not {hand.outcome!r:.40}")
