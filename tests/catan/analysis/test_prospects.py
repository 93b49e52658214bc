from gametool.catan.analysis.prospects import held_way, prospects, rolls_to_earn
from gametool.catan.analysis.ways import Way
from tests.catan.tracked import opened


def test_after_the_opening_every_way_with_room_is_open_nearest_first():
    found = prospects(opened().position, 0, 10)
    assert 100 < len(found) <= 142
    assert [each.rolls for each in found] == sorted(each.rolls for each in found)
    assert all(each.needed == each.purchases.cost for each in found)


def test_a_way_that_needs_lucky_draws_is_cheap_but_far_off():
    found = {each.way: each for each in prospects(opened().position, 3, 10)}
    lucky, steady = found[Way(3, 0, 5, True)], found[Way(2, 2, 0, True, True)]
    assert sum(lucky.needed) < sum(steady.needed)
    assert lucky.rolls > steady.rolls


def test_what_is_built_and_held_is_not_paid_for_again():
    script = "orange roll 12; orange gain 3 wheat 6 rock 1 sheep; orange city 8; orange buy point"
    position = opened(script).position
    assert held_way(position, 0) == Way(1, 1, 1)
    found = {each.way: each for each in prospects(position, 0, 10)}
    assert all(way.cities >= 1 and way.point_cards >= 1 for way in found)
    plan = found[Way(0, 2, 4, False, True)]
    assert (plan.purchases.cost, plan.needed) == ((0, 0, 6, 8, 9), (0, 0, 6, 8, 7))


def test_a_rivals_cards_and_road_close_ways_or_make_them_dearer():
    script = (
        "orange roll 12; black roll 12; black gain 5 lumber 5 brick 2 sheep 2 wheat 2 rock;"
        "black buy point; black buy point; black road 6 5; black road 5 4; black road 4 3;"
        "black road 3 2; black road 2 1"
    )
    before, after = (prospects(opened(each).position, 0, 10) for each in ("", script))
    assert max(each.way.point_cards for each in after) == 3

    def fewest_roads(found):
        return min(each.purchases.roads for each in found if each.way.longest_road)

    assert (fewest_roads(before), fewest_roads(after)) == (4, 6)


def test_rolls_count_the_hand_the_dice_and_the_ports():
    cost, nothing, bank = (2, 0, 0, 0, 1), (0,) * 5, (4,) * 5
    lumber = (6, 0, 0, 0, 0)  # a card every six rolls
    assert rolls_to_earn(cost, nothing, lumber, bank) == 6 * (2 + 4)
    assert rolls_to_earn(cost, nothing, lumber, (2, 4, 4, 4, 4)) == 6 * (2 + 2)
    assert rolls_to_earn(cost, (0, 0, 0, 0, 1), lumber, bank) == 6 * 2
    assert rolls_to_earn(cost, (2, 4, 0, 0, 0), nothing, bank) == 0
