"""Random puzzles for the property tests."""

from hypothesis import strategies as st
from reference import scrambled

from boardproof import Board

stride_sets = st.sampled_from([(2, 3), (1,), (2,)]) | st.sets(st.integers(1, 7), min_size=1)


@st.composite
def boards(draw, max_cells=9):
    cells = draw(st.integers(1, max_cells))
    high = draw(st.sampled_from([3, 30, 10**6, 2**40, (2**62 - 1) // cells]))
    low = draw(st.sampled_from([0, 1, -high]))
    numbers = st.lists(st.integers(low, high), min_size=cells, max_size=cells)
    values, weights = draw(numbers), draw(numbers)
    reach = sum(map(abs, weights)) // 2
    capacity = draw(st.integers(-reach if low < 0 else -1, reach))
    return Board(capacity, values, weights, draw(stride_sets))


@st.composite
def solvable_tokens(draw, sizes=(2, 3, 4), most_moves=6):
    size = draw(st.sampled_from(sizes))
    return scrambled(size, draw(st.sets(st.integers(0, size * size - 1), max_size=most_moves)))


@st.composite
def any_tokens(draw, sizes=(1, 2, 3, 4)):
    size = draw(st.sampled_from(sizes))
    return format(draw(st.integers(0, 2 ** (size * size) - 1)), f"0{size * size}b")
