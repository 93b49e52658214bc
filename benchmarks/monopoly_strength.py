"""The Monopoly expert against three background agents, on seeds that it was not tuned on."""

import argparse
import json

from benchmarks.harness import GAMETOOL, figure, heading, run

SEED = 20_000_001


def tournament(*flags):
    command = [*GAMETOOL, "monopoly", "tournament", "--seed", SEED, "--json", *flags]
    return json.loads(run(command)[0])


def report(label, standings, goal=None):
    expert, *others = standings["players"]
    low, high = (100 * expert[f"win_rate_{end}"] for end in ("low", "high"))
    print(f"{label}: {standings['games']:,} games, {standings['finished']:,} finished")
    figure(f"  it wins ({low:.1f} to {high:.1f})", 100 * expert["win_rate"], "%", at_least=goal)
    figure("  each of the others wins", 100 * sum(each["win_rate"] for each in others) / 3, "%")
    figure("  its mean rank; chance is 2.5", expert["mean_rank"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--games", type=int, default=10_000)
    games = parser.parse_args().games
    heading("Monopoly: expert against three background agents")
    report("Official rules", tournament("-a", "expert", "-n", games), goal=50)
    fewer = ("-n", games // 4)
    report("No trading", tournament("-a", "expert", *fewer, "--set", "trading=false"))
    report("Only the others trade", tournament("-a", "expert:trades=false", *fewer))
    report("The same for background", tournament("-a", "background:trades=false", *fewer))
    report("GNOME's rules", tournament("-a", "expert", *fewer, "--rules", "gnome"))
    novel = ("--sample-novelty", "any", "--novelty-at", 0, "-n", 4, "--trials", games // 16)
    report("Sampled novelties", tournament("-a", "expert", *novel))


if __name__ == "__main__":
    main()
