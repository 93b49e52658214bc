"""Buying, auctions, building, mortgages and trades."""

import pytest

from gametool.monopoly import BANK, Action
from gametool.monopoly.engine.events import Bid, OfferLapsed
from gametool.monopoly.engine.rules import Lifting
from tests.monopoly.helpers import BLUE, BROWN, ORANGE, Rigged, Script, deed, position_of

PARK, BOARDWALK = map(deed, BLUE)
ACCEPT = Action.accept_trade_offer()


def build(*names):
    return [Action.improve_property(deed(name)) for name in names]


def sell(*names):
    return [Action.sell_house_hotel(deed(name)) for name in names]


@pytest.mark.parametrize("buyer", [{"buy": True}, {"post": [Action.buy_property(BOARDWALK)]}])
def test_a_deed_costs_its_price_however_late_the_yes(buyer):
    game = Rigged(Script(**buyer)).player(0, cash=400).heading_for("Boardwalk").step()
    assert (game.owner("Boardwalk"), game.cash[0]) == (0, 0)


def test_a_yes_without_the_cash_is_refused_and_the_deed_auctioned():
    game = Rigged(Script(buy=True), Script(bids=[7])).player(0, cash=399)
    game.heading_for("Boardwalk").step()
    assert (game.refusals, game.owner("Boardwalk")) == (["there is not enough cash"], 1)


def test_bidding_goes_round_from_the_left_and_whoever_declined_may_win():
    game = Rigged(Script(bids=[20, 90]), Script(bids=[10, 30, 90]), Script())
    game.heading_for("Boardwalk").step()
    bids = [(bid.seat, bid.amount) for bid in game.of(Bid)]
    assert bids == [(1, 10), (2, 0), (0, 20), (1, 30), (0, 90), (1, 0)]
    assert (game.owner("Boardwalk"), game.cash) == (0, [1410, 1500, 1500])


@pytest.mark.parametrize(("bids", "auctions"), [([], True), ([1501], True), ([5], False)])
def test_the_bank_keeps_a_deed_without_a_good_bid(bids, auctions):
    game = Rigged(Script(), Script(bids=bids), auctions=auctions).heading_for("Boardwalk").step()
    assert (game.owner("Boardwalk"), game.cash) == (BANK, [1500, 1500])


def test_a_bidder_may_mortgage_to_pay():
    game = Rigged(Script(), Script(bids=[1675])).give(1, "Park Place").heading_for("Boardwalk")
    game.step()
    assert (game.owner("Boardwalk"), game.cash[1], game.view.is_mortgaged(PARK)) == (1, 0, True)


def test_every_street_of_a_colour_reaches_its_hotel_with_exactly_enough_cash():
    game = Rigged(Script(pre=build(*ORANGE) * 5)).give(0, *ORANGE).step()
    assert (game.levels(ORANGE), game.cash[0]) == ([5, 5, 5], 0)
    assert (game.view.houses_left, game.view.hotels_left) == (32, 9)


def test_the_stock_is_32_houses_and_the_first_to_ask_gets_the_last():
    game = Rigged(Script(pre=build(*BROWN)), Script(out=build(*ORANGE)))
    game.give(0, *BROWN, level=3).give(1, *ORANGE, level=3).give(1, *BLUE, level=4)
    game.give(1, "Oriental Avenue", "Vermont Avenue", "Connecticut Avenue", level=2).step()
    assert (game.levels(BROWN), game.levels(ORANGE)) == ([4, 4], [4, 3, 3])
    assert game.refusals == ["the bank has no houses left"] * 2


def test_the_stock_is_12_hotels():
    game = Rigged(Script(pre=build(*BROWN))).give(0, *BROWN, level=4)
    streets = [d.name for d in game.board.deeds if d.color and d.cell > 20]
    game.give(1, *streets, level=5).step()
    assert (game.levels(BROWN), game.refusals) == ([5, 4], ["the bank has no hotels left"])


def test_buildings_sell_for_half_and_a_hotel_steps_down_to_houses():
    game = Rigged(Script(pre=sell(BLUE[0], BLUE[1]))).give(0, BLUE[0], level=5)
    game.give(0, BLUE[1], level=4).step()
    assert (game.levels(BLUE), game.cash[0], game.view.houses_left) == ([4, 3], 1700, 25)


@pytest.mark.parametrize(("even_building", "levels"), [(True, [1, 1, 0]), (False, [2, 5, 5])])
def test_in_a_shortage_hotels_come_down_to_the_houses_that_there_are(even_building, levels):
    game = Rigged(Script(pre=sell(ORANGE[0])), houses=2, even_building=even_building)
    game.give(0, *ORANGE, level=5).step()
    assert (game.levels(ORANGE), game.view.houses_left) == (levels, 0)
    assert game.cash[0] == 1500 + 50 * (15 - sum(levels))


def test_mortgaging_lifting_and_mortgaging_again_leaves_one_mortgaged_deed():
    mortgage, lift = Action.mortgage_property(PARK), Action.free_mortgage(PARK)
    game = Rigged(Script(pre=[mortgage, lift, mortgage, *build(BLUE[0])])).give(0, *BLUE).step()
    assert game.cash[0] == 1500 + 175 - 193 + 175
    assert game.view.deeds() == [PARK, BOARDWALK]
    assert game.refusals == ["a street of that colour is mortgaged"]


@pytest.mark.parametrize(
    ("lifting", "cost"),
    [(Lifting.DEED, 220), (Lifting.INTEREST_ON_TOTAL, 238), (Lifting.TOTAL, 413)],
)
def test_lifting_costs_what_the_rule_says(lifting, cost):
    game = Rigged(Script(pre=[Action.free_mortgage(BOARDWALK)]), mortgage_lifting=lifting)
    assert game.give(0, *BLUE, mortgaged=True).step().cash[0] == 1500 - cost


@pytest.mark.parametrize(("mortgaged", "price"), [(False, 200), (True, 0)])
def test_under_gnomes_rules_the_bank_buys_deeds(mortgaged, price):
    game = Rigged(Script(pre=[Action.sell_property(BOARDWALK)]), preset="gnome")
    game.give(0, "Boardwalk", mortgaged=mortgaged).step()
    assert (game.owner("Boardwalk"), game.cash[0]) == (BANK, 1500 + price)
    assert not game.view.is_mortgaged(BOARDWALK)


def test_a_trade_may_mix_deeds_cash_and_cards():
    game = Rigged(card="get_out_of_jail_free").heading_for(22).give(0, *BROWN).give(1, *BLUE)
    game.step(2)
    offer = Action.make_trade_offer(
        0, 1, deeds_offered=map(deed, BROWN), cards_offered=1, cash_offered=500, deeds_wanted=[PARK]
    )
    game.agents[0].plans["pre_roll"], game.agents[1].plans["out_of_turn"] = [offer], [ACCEPT]
    game.player(0, cell=0).step()
    assert [game.owner(name) for name in BROWN + BLUE] == [1, 1, 0, 1]
    assert (game.cash, game.view.jail_cards(0), game.view.jail_cards(1)) == ([1000, 2000], 0, 1)


@pytest.mark.parametrize(("when", "paid"), [("out", 20 + 200), ("pre", 20 + 220)])
def test_a_mortgaged_deed_costs_a_tenth_at_once_and_again_if_lifted_later(when, paid):
    plans = {"out": [Action.accept_sell_property_offer()], "pre": []}
    plans[when].append(Action.free_mortgage(BOARDWALK))
    seller = Script(pre=[Action.make_sell_property_offer(0, 1, BOARDWALK, 100)])
    game = Rigged(seller, Script(**plans)).give(0, "Boardwalk", mortgaged=True).step(2)
    assert game.cash == [1600, 1400 - paid]


def test_an_offer_lapses_when_its_recipient_ends_a_phase():
    seller = Script(pre=[Action.make_sell_property_offer(0, 1, BOARDWALK, 100)])
    game = Rigged(seller, Script(pre=[ACCEPT])).give(0, "Boardwalk").step(2)
    assert (len(game.of(OfferLapsed)), game.refusals) == (1, ["no offer is waiting"])


def test_an_offer_is_checked_again_when_it_is_accepted():
    offer = Action.make_trade_offer(0, 1, deeds_wanted=[BOARDWALK], cash_offered=1500)
    game = Rigged(Script(pre=[offer, *build(BROWN[0])]), Script(out=[ACCEPT]))
    game.give(0, *BROWN).give(1, "Boardwalk").step()
    assert "not enough cash" in game.refusals[0]
    assert game.owner("Boardwalk") == 1


@pytest.mark.parametrize(("preset", "owner", "houses"), [("official", 1, 1), ("gnome", 0, 0)])
def test_deals_after_the_throw_are_open_but_under_gnomes_rules(preset, owner, houses):
    plan = [Action.make_sell_property_offer(0, 1, BOARDWALK, 1), *build(BROWN[0])]
    buyer = Script(out=[lambda game: None, ACCEPT])
    game = Rigged(Script(post=plan), buyer, preset=preset).give(0, "Boardwalk", *BROWN).step()
    assert (game.owner("Boardwalk"), game.levels(BROWN)[0]) == (owner, houses)


def offer(to=1, **terms):
    for side in ("deeds_offered", "deeds_wanted"):
        terms[side] = map(deed, terms.get(side, ()))
    return Action.make_trade_offer(0, to, **terms)


ILLEGAL = [
    (Action.improve_property(deed("Short Line")), "only streets"),
    (Action.improve_property(PARK), "whole colour"),
    (Action.improve_property(deed(ORANGE[0])), "evenly"),
    (Action.improve_property(deed(ORANGE[1])), "not enough cash"),
    (Action.improve_property(deed(BROWN[0])), "already has a hotel"),
    (Action.improve_property(BOARDWALK), "does not own"),
    (Action.improve_property(deed("Go")), "needs a deed"),
    (Action.sell_house_hotel(deed(ORANGE[1])), "no building"),
    (Action.sell_house_hotel(deed(BROWN[1])), "evenly"),
    (Action.mortgage_property(deed(ORANGE[1])), "must be sold first"),
    (Action.mortgage_property(PARK), "already mortgaged"),
    (Action.free_mortgage(PARK), "not enough cash"),
    (Action.free_mortgage(deed("Short Line")), "not mortgaged"),
    (Action.sell_property(deed("Short Line")), "does not buy deeds"),
    (Action.buy_property(deed("Water Works")), "just landed on"),
    (Action.pay_jail_fine(), "not in jail"),
    (Action.concluded_actions(), "is skip_turn"),
    (ACCEPT, "no offer"),
    (offer(deeds_offered=ORANGE[1:2]), "with buildings"),
    (offer(deeds_offered=["Boardwalk"]), "not owned"),
    (offer(deeds_offered=["Short Line"] * 2), "twice"),
    (offer(deeds_wanted=["Boardwalk"], cash_offered=100), "not enough cash"),
    (offer(deeds_offered=["Short Line"], cash_wanted=1501), "not enough cash"),
    (offer(deeds_offered=["Park Place"], cash_wanted=1500), "counting interest"),
    (offer(deeds_offered=["Short Line"], cash_offered=-5), "negative"),
    (offer(cash_wanted=10), "needs a deed or a card"),
    (offer(cards_offered=1), "not held"),
    (offer(0, deeds_offered=["Short Line"]), "another player"),
    (offer(-1, deeds_offered=["Short Line"]), "another player"),
    (Action.make_sell_property_offer(1, 0, BOARDWALK, 1), "own seat"),
]


@pytest.mark.parametrize(("action", "reason"), ILLEGAL)
def test_an_illegal_action_is_refused_with_its_reason_and_changes_nothing(action, reason):
    seen = []

    def look(game):
        seen.append((position_of(game), game.refusal))
        return action if len(seen) == 1 else None

    game = Rigged(Script(pre=[look, look])).player(0, cash=99).give(1, "Boardwalk")
    game.give(0, *ORANGE[1:], "Reading Railroad", "Pennsylvania Railroad", "B&O Railroad")
    game.give(0, "Short Line").give(0, ORANGE[0], level=1).give(0, BLUE[0], mortgaged=True)
    game.give(0, BROWN[0], level=5).give(0, BROWN[1], level=4).step()
    (before, _), (after, refusal) = seen
    assert before == after
    assert reason in refusal
    assert game.refusals == [refusal]


def test_trading_can_be_switched_off():
    game = Rigged(Script(pre=[offer(deeds_offered=BLUE)]), trading=False).give(0, *BLUE).step()
    assert game.refusals == ["these rules do not allow trading"]
