"""Terminating dependency paths (Nomoto 2009, section 3).

They define what a compression is: the union of one suffix of each TDP. The trellis spells the
same sets without listing the paths.
"""

from collections.abc import Iterable, Sequence

from gst.sentence import ROOT


def tdps(heads: Sequence[int]) -> list[tuple[int, ...]]:
    """The path from each terminal node up to the root, in the order of the terminals."""
    inner = set(heads)
    paths = (_path(heads, node) for node in range(len(heads)) if node not in inner)
    return [path for path in paths if heads[path[-1]] == ROOT]


def expand(heads: Sequence[int], pot: Iterable[int | None]) -> set[int]:
    """The nodes that a POT keeps.

    A POT names the first node of one suffix of each TDP, or ``None`` for the empty suffix.
    """
    return {node for start in pot if start is not None for node in _path(heads, start)}


def _path(heads: Sequence[int], node: int) -> tuple[int, ...]:
    path = [node]
    while (node := heads[node]) >= 0:
        path.append(node)
    return tuple(path)
