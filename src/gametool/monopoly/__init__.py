"""Monopoly."""
