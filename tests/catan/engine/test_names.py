from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gametool.catan.engine import names
from gametool.catan.engine.board import deal
from gametool.catan.engine.resources import ANY, BRICK, LUMBER, ROCK, SHEEP, WHEAT
from gametool.core.errors import InputError
from gametool.core.rng import Rng
from tests.catan.boards import BOARD


def test_resources_go_by_all_their_names():
    words = [" Wood", "CLAY", "wool", "grain", "ore", "g", "o"]
    assert [names.parse_resource(word) for word in words] == [
        LUMBER,
        BRICK,
        SHEEP,
        WHEAT,
        ROCK,
        WHEAT,
        ROCK,
    ]


def test_ports_go_by_all_their_names():
    words = ["any", "Desert", "3:1", "3 : 1", "03:01:00", "2:1 ore", "Wool 2:1"]
    assert [names.parse_port_kind(word) for word in words] == [ANY] * 5 + [ROCK, SHEEP]


@pytest.mark.parametrize(
    ("word", "message"),
    [("w", "wood, wheat or wool"), ("shep", "Did you mean 'sheep'"), ("desert", "Choose from")],
)
def test_an_unknown_resource_gets_a_hint(word, message):
    with pytest.raises(InputError, match=message):
        names.parse_resource(word)


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("8", 8), ("54", 54), ("10-8-3", 8), ("3-10-8", 8), ("1083", 8), ("5L-9-10", 24),
        ("10b8ore3", 8), ("1176", 3), ("11-7-6", 3),
        ("5-10", 54),  # and not 24, which has a 9 too
    ],
)  # fmt: skip
def test_a_corner_goes_by_its_id_or_its_numbers(text, corner):
    assert names.parse_corner(text, BOARD) + 1 == corner


def test_a_name_that_fits_several_corners_lists_them_unless_only_one_is_legal():
    with pytest.raises(InputError, match=r"fits 2 corners\n.* 1 \(9l-3s-11b\), 7 \(10b-9l-3s\)"):
        names.parse_corner("9-3", BOARD)
    assert names.parse_corner("9-3", BOARD, among=[6, 30]) == 6


@pytest.mark.parametrize("text", ["0", "55", "", "1-2-3", "2-12", "5-9-10-3", "²", "5x-9"])
def test_what_names_no_corner_is_refused(text):
    with pytest.raises(InputError):
        names.parse_corner(text, BOARD)


def test_a_tile_goes_by_its_place_or_its_number_and_resource():
    texts = ["t1", "T19", "6r", "6brick", "12", "7", "desert"]
    assert [names.parse_tile(text, BOARD) + 1 for text in texts] == [1, 19, 8, 15, 16, 11, 11]
    assert names.parse_tile("5", BOARD, among=[13]) == 13
    with pytest.raises(InputError, match=r"t1 \(5l\), t14 \(5l\)"):
        names.parse_tile("5l", BOARD)


@pytest.mark.parametrize("seed", range(3))
def test_every_name_that_is_shown_can_be_typed_back(seed):
    board = deal(Rng(seed))
    for corner in range(54):
        assert corner in names.corners_named(names.corner_name(corner, board), board)
    for tile in range(19):
        assert names.parse_tile(names.tile_name(tile, board), board, among=[tile]) == tile


@pytest.mark.parametrize("name", ["Bank", "12", "roll", " ", "x" * 41])
def test_some_names_are_not_for_players(name):
    with pytest.raises(InputError):
        names.check_player_name(name)


@given(st.text("0123456789-/tlbsgrwdx ²") | st.text())
def test_any_text_names_a_place_or_is_refused(text):
    with suppress(InputError):
        assert names.parse_corner(text, BOARD) in range(54)
    with suppress(InputError):
        assert names.parse_tile(text, BOARD) in range(19)
