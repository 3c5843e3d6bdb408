"""Forward DP and backward A* over the trellis (Nomoto 2009, section 4; Nagata 1994).

cython_core.pyx is this module's twin: a change to the order of results belongs in both.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from gst.search.trellis import MAX_SCORE, Arc, Tree, Trellis, build_trellis

UNREACHABLE = -2 * MAX_SCORE  # stays below -MAX_SCORE whatever weights are added to it

_Table = list[list[int]]  # [position, length] -> the best score of a path from the start


def n_best(tree: Tree, budget: int | None) -> Iterator[tuple[int, int]]:
    """Each compression no longer than the budget, once, lazily and best first.

    A result is its score (Eq. 4) and an integer with bit ``i`` set if node ``i`` is kept.
    """
    trellis = build_trellis(tree)
    if budget is None or budget >= _total_length(trellis):
        # Everything fits, so the state needs no length.
        trellis = [[arc._replace(length=0) for arc in arcs] for arcs in trellis]
        budget = 0
    if budget < 0:
        return iter(())
    # A path may start with any length used, so a cell is the best of *at most* its length.
    return _backward(trellis, _forward(trellis, [0] * (budget + 1)), budget)


def best_by_length(tree: Tree, budget: int | None) -> list[tuple[int, int, int]]:
    """Length, score and kept nodes of the best compression of each length, shortest first."""
    trellis = build_trellis(tree)
    total = _total_length(trellis)
    longest = total if budget is None else min(budget, total)
    if longest < 0:
        return []
    table = _forward(trellis, [0] + [UNREACHABLE] * longest)
    return [
        (length, *next(_backward(trellis, table, length)))
        for length, score in enumerate(table[-1])
        if score > -MAX_SCORE
    ]


def _total_length(trellis: Trellis) -> int:
    return sum(arc.length for arcs in trellis for arc in arcs)


def _forward(trellis: Trellis, start: list[int]) -> _Table:
    table, width = [start], len(start)
    for arcs in trellis[1:]:
        row = [UNREACHABLE] * width
        for source, weight, length, _ in arcs:
            row[length:] = [
                max(best, before + weight)
                for best, before in zip(row[length:], table[source], strict=False)
            ]
        table.append(row)
    return table


def _backward(trellis: Trellis, table: _Table, room: int) -> Iterator[tuple[int, int]]:
    """A* from the end, with the forward scores as an exact heuristic.

    Since it is exact, the best partial path always has an extension that loses nothing. Following
    that at once breaks ties depth first, so a result adds at most one entry an arc to the frontier.
    """
    if table[-1][room] <= -MAX_SCORE:
        return
    age = 0  # falls with each entry, so that the newest of equal entries comes first
    frontier = [(-table[-1][room], age, len(trellis) - 1, room, 0)]
    while frontier:
        cost, _, position, room, kept = heappop(frontier)
        while position:
            best = table[position][room]
            taken: Arc | None = None
            for arc in trellis[position]:
                source, weight, length, nodes = arc
                if length > room or (before := table[source][room - length]) <= -MAX_SCORE:
                    continue
                loss = best - before - weight
                if loss == 0 and taken is None:
                    taken = arc
                else:
                    age -= 1
                    heappush(frontier, (cost + loss, age, source, room - length, kept | nodes))
            assert taken is not None
            position, room, kept = taken.source, room - taken.length, kept | taken.nodes
        yield -cost, kept
