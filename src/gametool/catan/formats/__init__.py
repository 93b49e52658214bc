"""This game's files."""
