"""The real TenToHako on loopback: its clients at our server, and our client at its server.

Give --tentohako a checkout. It needs numpy and matplotlib, which PYTHONPATH may supply.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from benchmarks.harness import GAMETOOL, add_peer, figure, heading, skipped
from gametool.dots import Client, load_agent

HOST = "127.0.0.1"
PATIENCE = 300  # seconds for all the games of one trial

THEIR_CLIENT = """
import sys
from tentohako.agent import RandomAgent
from tentohako.socket import Client
for _ in range(int(sys.argv[3])):
    Client(RandomAgent(), sys.argv[1], int(sys.argv[2])).play()
    print("finished", flush=True)
"""
THEIR_SERVER = """
import json, sys
from tentohako.socket import Server
for line in sys.stdin:
    server = Server(sys.argv[1], int(line), 4, 3, plot=False)
    server.set_clients()
    server.play()
    server.close()
    print("score", json.dumps(server.id_to_scores), flush=True)
"""


@contextmanager
def process(*command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes, **options) as started:
        try:
            yield started
        finally:
            started.kill()


def theirs(checkout, script, *arguments):
    path = os.pathsep.join([str(checkout / "src"), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"PYTHONPATH": path, "MPLBACKEND": "agg"}
    return process(sys.executable, "-B", "-c", script, *arguments, env=environment)


def their_clients(checkout, games, board):
    """How many games both the server and two unmodified clients saw to the end."""
    serve = [*GAMETOOL, "dots", "serve", "--port", 0, "-n", games, "--json", *board]
    with ExitStack() as stack:
        server = stack.enter_context(process(*serve, stderr=subprocess.PIPE))
        port = server.stderr.readline().rpartition(":")[2].strip()
        pair = [theirs(checkout, THEIR_CLIENT, HOST, port, games) for _ in range(2)]
        clients = [stack.enter_context(each) for each in pair]
        ends = [game["end"] for game in json.loads(server.communicate(None, PATIENCE)[0])["games"]]
        seen = [client.communicate(None, PATIENCE)[0].count("finished") for client in clients]
    return min(ends.count("finished"), *seen)


def their_server(checkout, games):
    """How many games two of our clients finished with the score that its server gives."""

    def join(port):
        return Client(load_agent("greedy"), HOST, port, wait=60).play()["score"]

    agreed = 0
    with ThreadPoolExecutor(2) as threads, theirs(checkout, THEIR_SERVER, HOST) as server:
        for _ in range(games):
            with socket.create_server((HOST, 0)) as probe:
                port = probe.getsockname()[1]
            print(port, file=server.stdin, flush=True)
            scores = list(threads.map(join, [port, port], timeout=PATIENCE))
            line = next(line for line in server.stdout if line.startswith("score"))
            agreed += scores == [json.loads(line.removeprefix("score"))] * 2
    return agreed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_peer(parser, "tentohako")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="busy processes to add")
    given = parser.parse_args()
    heading(f"Dots and Boxes: the real TenToHako, beside {given.load} busy processes")
    if not given.tentohako:
        return skipped("TenToHako", "tentohako")
    with ExitStack() as stack:
        for _ in range(given.load):
            stack.enter_context(process(sys.executable, "-c", "while True: pass"))
        for label, games, board in (
            ("3x3", given.games, []),
            ("5x5 classic", given.games // 4, ["-r", 5, "-c", 5, "--rules", "classic"]),
            ("15x15", 2, ["-r", 15, "-c", 15]),
        ):
            finished = their_clients(given.tentohako, games, board)
            figure(f"Its clients at our server, {label}", finished, "finished", at_least=games)
        agreed = their_server(given.tentohako, given.games // 4)
        figure("Our clients at its server, 3x4", agreed, "finished", at_least=given.games // 4)


if __name__ == "__main__":
    main()
