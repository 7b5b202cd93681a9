import multiprocessing as mp


def f(v, w, i, room):
    if i < 0:
        return 0
    return max(
        max(f(v, w, i - s, room), v[i] + f(v, w, i - s, room - w[i]) if w[i] <= room else 0)
        for s in (2, 3)
    )


def best(values, weights, capacity):
    with mp.get_context("spawn").Pool(1) as pool:  # the default on macOS
        return pool.apply(f, (values, weights, len(values) - 1, capacity))


def module(values, weights, capacity):
    raise RuntimeError(f.__module__)
