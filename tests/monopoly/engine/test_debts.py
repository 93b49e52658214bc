import pytest

from gametool.monopoly import BANK, Action
from gametool.monopoly.engine.events import Acted, AuctionOpened, Eliminated, Paid
from gametool.monopoly.engine.rules import Estate
from tests.monopoly.helpers import BLUE, BROWN, ORANGE, Rigged, Script, deed

RAILROAD = deed("Short Line")


def owing_2000(*agents, cash, **options):
    """Seat 0 is about to land on a hotel on Boardwalk."""
    game = Rigged(*agents, **{"seats": 3} | options).give(1, *BLUE, level=5)
    return game.player(0, cash=cash).heading_for("Boardwalk")


@pytest.mark.parametrize("preset", ["official", "gnome"])
def test_whoever_can_just_pay_is_made_to_though_the_agent_gives_up(preset):
    raisable = 15 * 50 + 90 + 90 + 100 + 100
    game = owing_2000(cash=2000 - raisable, preset=preset).give(0, *ORANGE, level=5)
    game.give(0, "Short Line").step()
    assert (game.cash[:2], game.view.is_out()) == ([0, 3500], False)
    assert all(event.forced for event in game.of(Acted))


def test_the_engine_raises_no_more_than_is_needed_and_spares_the_buildings():
    game = owing_2000(cash=1950).give(0, *ORANGE, level=1).give(0, "Short Line").step()
    assert (game.cash[0], game.levels(ORANGE)) == (50, [1, 1, 1])


def test_a_creditor_gets_what_the_bankrupt_has_and_no_invented_money():
    game = owing_2000(cash=100, card="get_out_of_jail_free").heading_for(22).step()
    game.player(1, cell=0).player(2, cell=0).step(2)
    game.give(0, *ORANGE, level=2).give(0, "Short Line", mortgaged=True)
    game.heading_for("Boardwalk").step()
    assert game.cash == [0, 1500 + 100 + 6 * 50 - 10, 1500]
    assert [game.owner(name) for name in (*ORANGE, "Short Line")] == [1] * 4
    assert (game.levels(ORANGE), game.view.is_mortgaged(RAILROAD)) == ([0, 0, 0], True)
    assert (game.view.jail_cards(1), game.view.houses_left) == (1, 32)


def test_a_bankrupt_to_the_bank_has_their_deeds_auctioned_free_of_mortgage():
    game = Rigged(Script(), Script(bids=[0, 40]), seats=3).player(0, cash=10)
    game.give(0, *BROWN, mortgaged=True).heading_for("Luxury Tax").step()
    assert [game.owner(name) for name in BROWN] == [BANK, 1]
    assert not game.view.is_mortgaged(deed(BROWN[1]))
    assert game.cash == [0, 1460, 1500]


@pytest.mark.parametrize(("estate", "auctions"), [(Estate.AUCTION, 1), (Estate.BANK, 0)])
def test_a_house_rule_keeps_the_deeds_from_the_creditor(estate, auctions):
    game = owing_2000(cash=5, bankrupt_estate=estate).give(0, "Short Line").step()
    assert (game.owner("Short Line"), game.cash[1]) == (BANK, 1505)
    assert len(game.of(AuctionOpened)) == auctions


def test_bankruptcy_on_a_double_ends_the_game_with_a_winner():
    game = owing_2000(cash=5, seats=2, throw=(3, 3)).step()
    assert (game.game.outcome.winner, game.game.outcome.rolls) == (1, 1)


def test_a_player_who_is_out_neither_pays_nor_is_paid_nor_loses_again():
    game = owing_2000(cash=5, card="birthday").heading_for(22, seat=1).step(2)
    assert game.cash == [0, 1515, 1490]
    assert len(game.of(Eliminated)) == 1


def test_one_who_cannot_pay_everybody_pays_in_order_as_far_as_the_cash_goes():
    game = Rigged(seats=4, card="elected_board_chairman").player(0, cash=70).heading_for(22).step()
    assert game.cash == [0, 1550, 1520, 1500]
    assert game.of(Eliminated) == [Eliminated(0, 2)]


def test_the_jail_fine_is_due_before_the_move():
    game = Rigged(seats=3).player(0, cell=10, jailed=True, jail_misses=2, cash=49).step()
    assert (game.view.is_out(), game.view.position()) == (True, 10)


def test_a_debtor_may_trade_a_way_out():
    debtor = Script(debt=[Action.make_sell_property_offer(0, 2, RAILROAD, 1000)])
    friend = Script(out=[Action.skip_turn(), Action.accept_trade_offer()])
    game = owing_2000(debtor, Script(), friend, cash=1000).give(0, "Short Line").step()
    assert (game.cash, game.owner("Short Line")) == ([0, 3500, 500], 2)


def test_a_debtor_may_not_give_the_creditors_due_away():
    debtor = Script(debt=[Action.make_sell_property_offer(0, 2, RAILROAD, 1)])
    game = owing_2000(debtor, cash=1900).give(0, "Short Line").step()
    assert game.refusals == ["a debtor may not trade away the means to pay"]
    assert game.cash == [0, 3500, 1500]


def test_a_debtor_may_not_sell_for_less_than_a_mortgage_that_would_save_them():
    debtor = Script(debt=[Action.sell_property(RAILROAD)])
    game = owing_2000(debtor, cash=1900, sell_to_bank=True, bank_sale_percent=10)
    game.give(0, "Short Line").step()
    assert (len(game.refusals), game.view.is_out()) == (1, False)


def test_a_debt_out_of_turn_is_settled_at_once():
    game = Rigged(card="birthday").player(1, cash=0).give(1, "Short Line").heading_for(22).step()
    assert game.cash == [1510, 90]


def test_under_gnomes_rules_it_waits_for_the_debtors_turn_and_so_does_the_creditor():
    game = Rigged(preset="gnome", card="birthday").player(1, cash=0).heading_for(22).step()
    assert (game.cash, game.view.is_out(1), game.of(Paid)) == ([1500, -10], False, [])
    assert game.heading_for(0, seat=1).step().cash == [1510, 190]


@pytest.mark.parametrize(("seats", "winner"), [(3, 2), (2, 1)])
def test_interest_on_an_estate_can_bankrupt_its_heir_but_not_a_winner(seats, winner):
    game = Rigged(seats=seats, mortgage_transfer_percent=100).player(0, cash=0).player(1, cash=0)
    game.give(0, *BLUE, mortgaged=True).give(1, "Short Line").heading_for("Short Line").step()
    assert game.game.outcome.winner == winner
