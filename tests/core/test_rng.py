from collections import Counter
from itertools import permutations

from gametool.core.rng import Rng
from gametool.core.seeds import MAX_SEED, derive_seed


def sfc32(seed):
    """The generator as its author defines it, in arithmetic that shares nothing with ours."""
    size = 2**32
    a, b, c = 0, seed % size, seed // size
    for counter in range(1, 200):
        result = (a + b + counter) % size
        rotated = c * 2**21 % size + c // 2**11
        a, b, c = b ^ (b // 2**9), c * 9 % size, (rotated + result) % size
        if counter > 12:
            yield result


def test_it_is_sfc32():
    for seed in (0, 1, MAX_SEED, 2**63 - 1):
        rng, expected = Rng(seed), list(sfc32(seed))
        assert [rng.word() for _ in expected] == expected


def test_a_seed_means_the_same_in_every_release():
    rng = Rng(derive_seed(1, "dice", 0))
    cards = list(range(8))
    rng.shuffle(cards)
    assert (cards, [rng.between(1, 6) for _ in range(8)], rng.seed()) == (
        [2, 6, 0, 4, 3, 1, 5, 7],
        [4, 1, 3, 5, 4, 5, 6, 4],
        3469906199714041,
    )


def test_every_shuffle_is_equally_likely():
    rng, seen = Rng(5), Counter()
    for _ in range(6000):
        cards = [0, 1, 2]
        rng.shuffle(cards)
        seen[tuple(cards)] += 1
    assert all(900 < seen[order] < 1100 for order in permutations(range(3)))


def test_a_clone_goes_its_own_way_with_the_same_numbers():
    rng = Rng(9)
    twin = rng.clone()
    assert [rng.random() for _ in range(5)] == [twin.random() for _ in range(5)]
