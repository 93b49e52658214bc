"""The schema file, which describes a whole game: squares, cards, dice and rules."""
