import pytest

from gametool.catan.analysis.dice import dice_statistics
from gametool.core.rng import Rng

EVERY_THROW = [a + b for a in range(1, 7) for b in range(1, 7)]


def test_no_rolls_say_nothing():
    dice = dice_statistics([])
    assert dice.chance is None
    assert not dice.on_a_streak("hot") + dice.on_a_streak("cold")


def test_every_throw_once_is_just_what_is_expected():
    dice = dice_statistics(EVERY_THROW)
    assert [each.rolled for each in dice.numbers] == pytest.approx(
        [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    )
    assert all(each.expected == pytest.approx(each.rolled) for each in dice.numbers)
    assert dice.chance == pytest.approx(1)


def test_the_chance_agrees_with_the_tables_of_chi_squared():
    # All five 8s come up as 9s: 25/5 + 25/4 = 11.25 on ten degrees of freedom.
    dice = dice_statistics(9 if roll == 8 else roll for roll in EVERY_THROW)
    assert dice.chance == pytest.approx(0.3384, abs=1e-4)
    assert (dice.on_a_streak("hot"), dice.on_a_streak("cold")) == ([9], [8])
    assert not dice.is_suspicious


def test_a_few_rolls_can_be_telling():
    assert dice_statistics([12] * 5).is_suspicious
    assert not dice_statistics([12, 12, 6, 8, 7, 5]).is_suspicious


@pytest.mark.parametrize("rolls", [20, 70])
def test_fair_dice_are_seldom_accused(rolls):
    rng = Rng(rolls)
    games = [[rng.choice(EVERY_THROW) for _ in range(rolls)] for _ in range(500)]
    assert sum(dice_statistics(game).is_suspicious for game in games) <= 0.075 * len(games)
