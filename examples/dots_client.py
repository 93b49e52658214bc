"""A Dots and Boxes client that needs only the standard library: a pattern for any language.

gametool dots serve -n 1 &
python examples/dots_client.py &
python examples/dots_client.py 127.0.0.1 8020
"""

import argparse
import json
import random
import socket
import sys
import time


def connect(host, port):
    for _ in range(100):  # the server may still be starting
        try:
            return socket.create_connection((host, port))
        except ConnectionRefusedError:
            time.sleep(0.1)
    sys.exit(f"no server answers at {host}:{port}")


def choose(matrix):
    """Any undrawn edge. Your own ideas go here."""
    cells = [(j, i) for j, row in enumerate(matrix) for i, cell in enumerate(row) if cell == " "]
    return random.choice(cells)


def play(connection, greeting):
    connection.sendall(json.dumps(greeting).encode())
    messages = map(json.loads, connection.makefile("rb"))  # the server sends one to a line
    welcome = next(messages)
    if "error" in welcome:
        sys.exit(welcome["error"])
    for state in messages:
        if state["done"]:
            print(f"{state['end']}: I was player {welcome['uid']}; the score is {state['score']}")
            return
        if state["next_player"] == welcome["uid"]:
            j, i = choose(state["board_matrix"])
            connection.sendall(json.dumps({"j": j, "i": i}).encode())
    sys.exit("the server hung up")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play one game of Dots and Boxes at random.")
    parser.add_argument("host", nargs="?", default="127.0.0.1")
    parser.add_argument("port", nargs="?", type=int, default=8020)
    parser.add_argument("--name", default="plain")
    parser.add_argument("--token")
    given = parser.parse_args()
    with connect(given.host, given.port) as connection:
        play(connection, {"name": given.name, "token": given.token} if given.token else given.name)
