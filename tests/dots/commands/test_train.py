import json
from pathlib import Path

import pytest

from gametool.dots.engine.position import RULES


@pytest.mark.parametrize("rules", RULES)
def test_it_learns_to_beat_random_on_boards_it_has_not_seen(gametool, rules, monkeypatch, effort):
    monkeypatch.setattr("gametool.dots.commands.train.TRIAL_GAMES", 20 * effort)
    flags = ("--rules", rules, "--seed", 1, "--json")
    curve = gametool("dots", "train", "-n", 250 * effort, "--out", "m.json", *flags).json["curve"]
    assert curve[0]["win_rate"] < 0.7 < curve[-1]["win_rate"]
    match = ("--a1", "r", "--a2", "q:model=m.json", "-n", 100, "--jobs", 1)
    games = gametool("dots", "play", *match, *flags).json["games"]
    assert sum(game["winner"] == -1 for game in games) >= 90


def test_every_setting_changes_what_is_learned_and_a_seed_fixes_it(gametool, monkeypatch, root):
    monkeypatch.setattr("gametool.dots.commands.train.TRIAL_GAMES", 2)

    def learned(*flags):
        small = ("-r", 2, "-c", 2, "-n", 10, "--seed", 1)
        assert gametool("dots", "train", "--out", "m.json", *small, *flags).status == 0
        return json.loads(Path("m.json").read_text())["values"]

    usual = learned()
    assert learned("--plot", "curve.svg") == usual
    assert "Games won against random" in Path("curve.svg").read_text()
    careful = f"{root}/examples/dots_agent.py:Careful"
    for flags in (("-e", 0.9), ("-a", 0.1), ("-d", 0.9), ("-o", "m:depth=2"), ("-o", careful)):
        assert learned(*flags) != usual


@pytest.mark.parametrize("flags", [("-e", 2), ("-a", 0), ("-d", "nan"), ("--plot", "curve.txt")])
def test_wrong_settings_write_nothing(gametool, flags):
    assert gametool("dots", "train", "--out", "m.json", *flags).status == 2
    assert not Path("m.json").exists()
