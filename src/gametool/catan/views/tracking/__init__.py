"""A tracked game on one screen, its other views on request, and all of it as data."""
