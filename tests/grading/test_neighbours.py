import random

import pytest

from boardproof.grading.flip_files.neighbours import likely_touches
from boardproof.puzzles.flip import touches


@pytest.mark.parametrize(("size", "count"), [(1, 3), (3, 1), (5, 9000), (10, 5000), (16, 300)])
def test_every_touch_to_a_known_board_is_kept_and_most_others_are_not(size, count):
    rng, moves = random.Random(size), touches(size)
    boards = [rng.getrandbits(size * size)]
    while len(boards) < count:
        boards.append(rng.choice(boards) ^ rng.choice(moves))
    known, wrong = set(boards), 0
    for board, likely in zip(boards, likely_touches(boards, size), strict=True):
        true = {touch for touch in moves if board ^ touch in known}
        assert true <= set(likely)
        wrong += len(likely) - len(true)
    assert wrong <= count * len(moves) / 4
