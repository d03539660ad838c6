from solver.parallel import ordered_map


def test_one_map_leaves_the_workers_of_another_alone():
    short, long = ordered_map(abs, range(3), 2), ordered_map(abs, range(2000), 2)
    assert (next(short), next(long)) == (0, 0)
    assert (list(short), list(long)) == ([1, 2], list(range(1, 2000)))
