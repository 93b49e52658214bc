"""Dots and Boxes."""
