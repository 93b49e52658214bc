import pytest

from gametool.monopoly import Action, BackgroundAgent, Game, SimpleAgent
from gametool.monopoly.engine.events import Acted, Bid
from tests.monopoly.helpers import BLUE, BROWN, ORANGE, Rigged, Script, deed, standard

UTILITIES = ("Electric Company", "Water Works")
RED = ("Kentucky Avenue", "Indiana Avenue", "Illinois Avenue")


def test_simple_only_ever_buys():
    events = []
    Game(standard(), [SimpleAgent()] * 3, 1, max_turns=300, listener=events.append).play()
    assert {e.action.verb for e in events if isinstance(e, Acted) and not e.forced} == {
        "buy_property"
    }


def test_simple_bids_halfway_to_the_price_and_never_above_it():
    game = Rigged(Script(bids=[300, 400]), SimpleAgent()).heading_for("Boardwalk").step()
    assert [bid.amount for bid in game.of(Bid) if bid.seat == 1] == [200, 350, 0]


def test_nearly_all_games_among_background_agents_end_and_none_of_their_actions_is_refused(effort):
    games, finished, verbs = 20 * effort, 0, set()

    def hear(event):
        if isinstance(event, Acted):
            assert not event.refusal
            assert not event.forced
            verbs.add(event.action.verb)

    for seed in range(games):
        outcome = Game(
            standard(), [BackgroundAgent() for _ in range(4)], seed, listener=hear
        ).play()
        assert not outcome.forfeits
        finished += outcome.finished
    assert finished >= 0.95 * games
    assert verbs >= {"improve_property", "mortgage_property", "free_mortgage", "accept_trade_offer"}


def accepts(offered=(), wanted=(), cash=0, proposer_has=(), agent_has=(), **options):
    terms = {"deeds_offered": map(deed, offered), "deeds_wanted": map(deed, wanted)}
    terms |= {"cash_offered": max(0, cash), "cash_wanted": max(0, -cash)}
    game = Rigged(Script(pre=[Action.make_trade_offer(0, 1, **terms)]), BackgroundAgent(**options))
    game.give(0, *offered, *proposer_has).give(1, *wanted, *agent_has).player(0, cash=5000).step()
    assert not game.refusals
    return any(event.action.verb == "accept_trade_offer" for event in game.of(Acted))


@pytest.mark.parametrize(
    "giveaway",
    [
        {"wanted": BLUE[1:], "cash": 1},
        {"offered": BROWN[:1], "cash": -1300},
        {"wanted": BLUE[1:], "cash": 600, "proposer_has": BLUE[:1]},
        {"wanted": ORANGE, "offered": UTILITIES},
        {
            "wanted": ORANGE[:1],
            "offered": UTILITIES[:1],
            "proposer_has": ORANGE[1:],
            "agent_has": UTILITIES[1:],
        },
        {"offered": BLUE[1:], "cash": -1400, "agent_has": BLUE[:1]},
    ],
)
def test_background_gives_nothing_away(giveaway):
    assert not accepts(**giveaway)


def test_background_takes_a_fair_price_unless_it_is_told_not_to_trade():
    fair = {"wanted": BLUE[1:], "cash": 1700, "proposer_has": BLUE[:1]}
    assert accepts(**fair)
    assert not accepts(**fair, trades=False)


def test_background_agents_swap_for_a_monopoly_each_and_build_down_to_the_reserve():
    game = Rigged(BackgroundAgent(), BackgroundAgent())
    game.give(0, *ORANGE[:2], RED[2]).give(1, *RED[:2], ORANGE[2]).step()
    assert [game.owner(name) for name in ORANGE + RED] == [0, 0, 0, 1, 1, 1]
    assert min(game.levels(ORANGE + RED)) > 0
    assert all(200 <= cash < 350 for cash in game.cash)


def test_background_does_not_repeat_an_offer_that_was_turned_down():
    game = Rigged(BackgroundAgent(), throw=(15, 25)).give(0, *ORANGE[:2]).give(1, ORANGE[2])
    assert len(game.step(10).of(Acted)) == 1


def test_background_mortgages_to_complete_a_set():
    game = Rigged(BackgroundAgent()).give(0, BLUE[0], "Short Line").player(0, cash=300)
    game.heading_for("Boardwalk").step()
    assert (game.owner("Boardwalk"), game.view.is_mortgaged(deed("Short Line"))) == (0, True)


def test_background_builds_when_houses_come_back_into_stock():
    seller = Script()
    game = (
        Rigged(seller, BackgroundAgent(), houses=2).give(0, *BLUE, level=1).give(1, *BROWN).step()
    )
    assert game.levels(BROWN) == [0, 0]
    seller.plans["out_of_turn"] = [Action.sell_house_hotel(deed("Boardwalk"))]
    assert sum(game.step().levels(BROWN)) == 1
