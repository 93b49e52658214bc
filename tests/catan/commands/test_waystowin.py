import pytest

from gametool.catan.formats.game_file import write_game
from tests.catan.tracked import opened, unopened

WAYS = ("catan", "waystowin")


def test_json_keeps_the_contract(gametool):
    ways = gametool(*WAYS, "--json").json["ways"]
    assert len(ways) == 142
    assert (
        ways[0].items()
        >= {
            "settlements": 3,
            "cities": 0,
            "point_cards": 5,
            "longest_road": True,
            "largest_army": False,
            "points": 10,
            "cost": {"lumber": 4, "brick": 4, "sheep": 6, "wheat": 6, "rock": 5},
            "chance": 1 / 53130,  # 25 choose 5
        }.items()
    )


def test_filters_combine(gametool):
    flags = ["--no-longest-road", "--no-largest-army", "--point-cards", 0, "--cities", "3-4"]
    ways = gametool(*WAYS, *flags, "--json").json["ways"]
    assert [(way["settlements"], way["cities"]) for way in ways] == [(2, 4), (4, 3)]


def test_another_target_and_the_first_few(gametool):
    ways = gametool(*WAYS, "--target", 3, "--top", 2, "--json").json["ways"]
    assert [(way["points"], way["total_cost"]) for way in ways] == [(3, 3), (3, 5)]


def test_the_table_has_a_bar_that_reads_without_colour(gametool):
    lines = gametool(*WAYS).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[4].split()[-1] == "llbbsssgggrrr"


def test_from_a_game_gives_the_cards_needed_and_the_rolls(gametool, tmp_path):
    write_game(tmp_path / "game.yaml", opened("blue gain 2 rock", target=6))
    flags = ["--from", "game.yaml", "--player", "blue"]
    data = gametool(*WAYS, *flags, "--json").json
    rolls = [way["rolls"] for way in data["ways"]]
    assert (data["target"], rolls) == (6, sorted(rolls))
    assert all(way["needed"]["rock"] == max(0, way["cost"]["rock"] - 2) for way in data["ways"])
    screen = gametool(*WAYS, *flags).stdout
    assert "to 6 points for blue" in screen
    assert max(map(len, screen.splitlines())) <= 80


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--cities", "3-1"], "a range such as 0-2"),
        (["--player", "red"], "Add --from"),
        (["--from", "game.yaml", "--player", "red"], "the opening is not over"),
        (["--from", "game.yaml", "--player", "green"], "green"),
    ],
)
def test_wrong_flags_are_refused(gametool, tmp_path, flags, message):
    write_game(tmp_path / "game.yaml", unopened())
    outcome = gametool(*WAYS, *flags)
    assert outcome.status == 2
    assert message in outcome.stderr


def test_an_empty_list_says_why(gametool):
    assert gametool("catan", "waystowin", "--cities", 9).stdout.splitlines() == [
        "0 of 142 ways to 10 points  cheapest first, at their least cost",
        "None passes these filters.",
    ]
