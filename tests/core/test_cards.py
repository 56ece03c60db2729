import pytest

from rummy import JOKER, PACK, NotationError, format_melds, parse_card, parse_cards, parse_melds


def test_every_card_reads_back():
    assert [parse_card(str(card)) for card in (*PACK, JOKER)] == [*PACK, JOKER]


@pytest.mark.parametrize("text", ["Td", "10d", "tD", " 10D ", "10♦", "T♢", "10♦\ufe0f"])
def test_spellings_of_a_card(text):
    assert str(parse_card(text)) == "Td"


@pytest.mark.parametrize("text", ["1s", "Tx", "??", "AsKs", "11d"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(NotationError, match="is not a card"):
        parse_cards(f"As {text}")


@pytest.mark.parametrize(
    "text",
    ["2s 3s 4s, 6c 6d 6h", "2s 3s 4s,6c 6d 6h,", "2s,3s,4s 6c,6d,6h", "2s, 3s, 4s; 6c, 6d, 6h"],
)
def test_ways_to_separate_melds(text):
    assert format_melds(parse_melds(text)) == "2s 3s 4s, 6c 6d 6h"
