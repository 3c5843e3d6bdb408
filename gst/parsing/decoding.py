"""Arc scores to a valid tree."""

import numpy as np
from numpy.typing import NDArray

from gst.sentence import ROOT

_CANDIDATE_HEADS = 4


def decode_tree(arcs: NDArray[np.float32]) -> list[int]:
    """The head of each word, given scores [child, head] in which place 0 is the root."""
    scores = arcs[1:].copy()
    np.fill_diagonal(scores[:, 1:], -np.inf)
    heads: list[int] = (scores.argmax(1) - 1).tolist()
    if heads.count(ROOT) == 1 and not _cycle(heads):
        return heads
    scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
    root = int(scores[:, 0].argmax())
    heads = scores[:, 1:].argmax(1).tolist()
    heads[root] = ROOT
    return _spanning_tree(scores[:, 1:], root, heads) if _cycle(heads) else heads


def _cycle(heads: list[int]) -> list[int]:
    """The words whose heads never lead to the root."""
    ancestors = np.array([*heads, ROOT])
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    stranded: list[int] = np.flatnonzero(ancestors != ROOT).tolist()
    return stranded


def _spanning_tree(scores: NDArray[np.float32], root: int, heads: list[int]) -> list[int]:
    """Words that reach the root keep their best heads, and are one node to the others."""
    import networkx

    stranded = _cycle(heads)
    rooted = np.setdiff1d(np.arange(len(heads)), stranded)
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    ways_out = {}
    for child in stranded:
        ways_out[child] = int(rooted[scores[child, rooted].argmax()])
        graph.add_edge(root, child, weight=float(scores[child, ways_out[child]]))
        for head in sorted(stranded, key=lambda head: -scores[child, head])[:_CANDIDATE_HEADS]:
            if head != child:
                graph.add_edge(head, child, weight=float(scores[child, head]))
    for head, child in networkx.maximum_spanning_arborescence(graph).edges:
        heads[child] = ways_out[child] if head == root else head
    return heads
