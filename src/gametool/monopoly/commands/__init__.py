"""Simulate games, change the board, see how agents cope."""

COMMANDS = ("simulate", "schema", "odds", "tournament", "replay")
