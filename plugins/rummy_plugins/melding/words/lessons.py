"""The rules to tell a newcomer, each before the first move that needs it."""

from rummy import Move
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board
from rummy_plugins.melding.words.primer import primer
from rummy_plugins.melding.words.sentences import card_values_in_words


def lessons(book: Rulebook, board: Board, move: Move) -> list[str]:
    """All that bear on a move, in the order to tell them."""
    aim, start, melding, finish = primer(book)
    told = [aim, melding, start]
    if board.phase == "play" or (not book.has_pile and board.melds):
        told.append(finish)
        if (values := card_values_in_words(book)) not in melding:
            told.append(values)
    # Help that quotes notation is for those who type their moves.
    if isinstance(move, OwnMove) and move.help and "`" not in move.help:
        told.append(f"{move.verb.replace('-', ' ').capitalize()}: {move.help}")
    return told
