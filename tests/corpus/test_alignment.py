import random

import pytest
from Bio.Align import PairwiseAligner

from gst.corpus import alignment
from gst.corpus.alignment import align, smith_waterman
from gst.errors import InputError


def marked(source, reference):
    """The source, with its dropped words in brackets."""
    labels = align(source.split(), reference.split()).labels
    return " ".join(w if keep else f"[{w}]" for w, keep in zip(source.split(), labels, strict=True))


@pytest.fixture(scope="module")
def biopython():
    aligner = PairwiseAligner(
        mode="local", match_score=alignment.MATCH, mismatch_score=alignment.MISMATCH
    )
    aligner.open_deletion_score, aligner.extend_deletion_score = alignment.DELETION, 0
    aligner.insertion_score = alignment.INSERTION
    return aligner


def test_agrees_with_biopython(biopython):
    draw = random.Random(4)
    compared = 0
    for _ in range(600):
        letters = "ABCDEFGHIJKL"[: draw.randint(2, 12)]
        source = "".join(draw.choices(letters, k=draw.randint(1, 25)))
        reference = "".join(draw.choices(letters, k=draw.randint(1, 10)))
        score, matches = smith_waterman(source, reference)
        assert score == biopython.score(source, reference)
        if score and len(optimal := biopython.align(source, reference)) < 200:
            compared += 1
            assert matches in [
                [(i, j) for i, j in one.indices.T if min(i, j) >= 0 and source[i] == reference[j]]
                for one in optimal
            ]
    assert compared > 500


def test_any_pure_deletion_is_matched_in_full():
    draw = random.Random(5)
    for _ in range(300):
        source = draw.choices("abcdef", k=draw.randint(1, 60))
        reference = [word for word in source if draw.random() < 0.3]
        labels = align(source, reference).labels
        assert [word for word, keep in zip(source, labels, strict=True) if keep] == reference


def test_a_long_gap_costs_what_a_short_one_does():
    long = align(["Ferries", *["aside"] * 200, "stopped"], ["Ferries", "stopped"])
    assert long.labels == (True, *[False] * 200, True)
    assert long.score == align(["Ferries", "aside", "stopped"], ["Ferries", "stopped"]).score < 1


@pytest.mark.parametrize(
    ("source", "reference", "expected"),
    [
        # repeated words
        (
            "the mayor said the bridge shut",
            "The bridge shut.",
            "[the] [mayor] [said] the bridge shut",
        ),
        ("we met the owner of the mill", "We met the mill", "we met [the] [owner] [of] the mill"),
        (
            "prices rose and then rose again",
            "prices rose",
            "prices rose [and] [then] [rose] [again]",
        ),
        # other tokenisations
        ("She really did n't go", "She didn’t go.", "She [really] did n't go"),
        ("She really can't go", "she ca n't go .", "She [really] can't go"),
        ("We can not stay long", "We cannot stay", "We can not stay [long]"),
        ("Ann's old U.S. office", "Ann 's U. S. office", "Ann's [old] U.S. office"),
        ("a long - term plan", "a long-term plan", "a long [-] term plan"),
        ("It cost $ 5 , sadly", "It cost $5", "It cost $ 5 [,] [sadly]"),
        ("Bo -LRB- 34 -RRB- won", "Bo (34) won", "Bo [-LRB-] 34 [-RRB-] won"),
        ("Cafe\u0301 shut early", "CAFÉ shut", "Cafe\u0301 shut [early]"),
        # not pure deletions
        ("an old bridge fell", "A bridge fell", "an [old] bridge fell"),
        ("Two boats sank off Hull", "Two vessels sank near Hull", "Two [boats] sank [off] Hull"),
        ("Boats sank today", "Officials report that boats sank", "Boats sank [today]"),
        ("On Friday the dam burst", "The dam burst on Friday", "[On] [Friday] the dam burst"),
        ("Boats sank", "Nothing alike", "[Boats] [sank]"),
    ],
)
def test_labels(source, reference, expected):
    assert marked(source, reference) == expected


def test_the_score_falls_as_the_reference_strays():
    source = ["Two", "old", "boats", "sank", "off", "Hull"]
    references = ["boats sank off Hull", "Two boats sank", "Two ships sank", "Rain fell", ""]
    scores = [align(source, reference.split()).score for reference in references]
    assert scores == pytest.approx([1, 28 / 30, 16 / 30, 0, 0])


def test_refuses_what_is_far_too_long():
    with pytest.raises(InputError, match="too long"):
        align(["word"] * 5000, ["word"] * 5000)
