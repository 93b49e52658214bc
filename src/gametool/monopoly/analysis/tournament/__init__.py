"""Tournaments: games with the seats rotated, trials with a novelty, and what they show."""
