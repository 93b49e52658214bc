"""GNOME's game and novelty schema files."""
