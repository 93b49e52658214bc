"""Score openings, track a live game, get advice and review your mistakes."""

COMMANDS = ("score", "board", "waystowin", "track", "advise", "review", "simulate")
