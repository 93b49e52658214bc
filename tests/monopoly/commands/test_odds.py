import csv

import pytest

from tests.monopoly.schemas import SAMPLES, VILLAGE


def test_json_lists_the_squares_in_order_and_jail_apart(gametool):
    short = gametool("monopoly", "odds", "--json").json
    long = gametool("monopoly", "odds", "--jail", "long", "--json").json
    assert short["squares"][24] == {"name": "Illinois Avenue", "percent": pytest.approx(3.185766)}
    assert (short["in_jail"], long["in_jail"]) == pytest.approx((3.949976, 9.385517))
    assert sum(each["percent"] for each in long["squares"]) + long["in_jail"] == pytest.approx(100)


def test_rent_and_pay_back_follow_from_the_chances(gametool):
    groups = gametool("monopoly", "odds", "--json").json["groups"]
    levels = {(each["group"], each["level"]): each for each in groups}
    park_place, boardwalk = 0.02186398, 0.02625963
    assert len(levels) == 8 * 6 + 4 + 2
    assert levels["Dark Blue", 0]["rent_per_roll"] == pytest.approx(
        70 * park_place + 100 * boardwalk
    )
    hotels = 1500 * park_place + 2000 * boardwalk
    assert levels["Dark Blue", 5]["rolls_to_pay_back"] == pytest.approx((750 + 2000) / hotels)
    assert levels["railroad", 4]["rent_per_roll"] == pytest.approx(
        32 * levels["railroad", 1]["rent_per_roll"]
    )


def test_a_deed_that_nobody_reaches_never_pays_back(gametool):
    arguments = ("monopoly", "odds", "--schema", VILLAGE, "--set", "dice=[[10]]")
    assert {
        each["rolls_to_pay_back"] for each in gametool(*arguments, "--json").json["groups"]
    } == {None}
    assert gametool(*arguments).status == 0


def test_a_novelty_changes_the_odds(gametool):
    squares = gametool("monopoly", "odds", "--novelty", SAMPLES / "novelty-v1.yaml", "--json").json
    assert max(squares["squares"], key=lambda each: each["percent"])["name"] == "Income Tax"


def test_tables_fit_eighty_columns_and_csv_has_either_list(gametool):
    shown = gametool("monopoly", "odds").stdout
    assert "3.186%" in shown
    assert max(map(len, shown.splitlines())) <= 80
    for flags, rows in (([], 41), (["--rents"], 54)):
        text = gametool("monopoly", "odds", "--format", "csv", *flags).stdout
        assert len(list(csv.DictReader(text.splitlines()))) == rows


def test_a_long_name_takes_its_room_from_the_bars(gametool):
    shown = gametool("monopoly", "odds", "--set", f"Park Place.name={'Promenade ' * 4}End").stdout
    assert max(map(len, shown.splitlines())) <= 80
