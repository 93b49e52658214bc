"""Play Dots and Boxes, host agents over a socket, run tournaments and solve positions."""

COMMANDS = ("play", "serve", "tournament", "train", "solve", "replay")
