"""Novelties: changes to a schema written as data, and the drawing of them at random."""
