"""Simulate Monopoly, change its board and rules, and see how agents cope."""

COMMANDS = ("simulate", "schema", "odds", "tournament", "replay")
