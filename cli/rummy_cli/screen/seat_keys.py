"""The fixed keys of a seat at the table, and the help that lists them."""

from textual.binding import Binding, BindingType

SEAT_BINDINGS: list[BindingType] = [
    Binding("h,H", "hint", "Hint"),
    Binding("a,A", "list_moves", "All moves"),
    Binding("colon", "type_move", "Type"),
    Binding("s,S", "sort", "Sort"),
    Binding("c,C", "colours", "Colours"),
    Binding("r,R", "rules", "Rules"),
    Binding("question_mark", "help", "Help"),
    Binding("q,Q", "app.quit", "Quit"),
    Binding("left", "step(-1)", show=False),
    Binding("right", "step(1)", show=False),
    Binding("less_than_sign,shift+left", "shift(-1)", show=False),
    Binding("greater_than_sign,shift+right", "shift(1)", show=False),
    Binding("slash", "split", show=False),
    Binding("exclamation_mark", "resign", show=False),
    Binding("escape", "cancel", show=False),
    Binding("backspace", "take_back", show=False),
    *(Binding(str(rank), f"seek({rank})", show=False) for rank in range(2, 10)),
]

SEAT_HELP = """\
← →            Move along your hand. 2 to 9 jump to a card of that rank.
Enter          Play the card at the cursor. So does a second click on it.
Space          Pick a card, where melds go on the table. So does a click.
               Then meld the cards picked, or click the meld that they join.
Stock, pile    Click to draw or take.
a              List every move on offer.
:              Type a move.
h              Get a hint. The log records that you asked.
Backspace      Take back your last move. The game goes on as a practice game.
< >, /         Move the card at the cursor; open or close a gap before it.
               A knock can then show your groups as its melds.
s, c           Sort by melds, suit or rank; switch the four-colour deck.
PgUp, PgDn     Scroll the moves, and a table that is too full.
!              Resign.
q              Leave. Every move is already saved."""
