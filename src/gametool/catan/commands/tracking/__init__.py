"""The parts of `catan track`: starting a game, taking its lines, and the prompt."""
