"""Dealing seeds, so that a game depends on its number in a run and not on who plays it out."""

import hashlib
import os

MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader holds exactly


def derive_seed(seed: int, *labels: int | str) -> int:
    """The seed of one named part of a run, such as `derive_seed(seed, "dice", game)`."""
    name = "/".join(map(str, (seed, *labels)))
    digest = hashlib.blake2b(name.encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") & MAX_SEED


def fresh_seed() -> int:
    """A seed for a run that was given none, short enough to type again."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000_000
