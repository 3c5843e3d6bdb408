import random

import pytest
from rapidfuzz.distance import JaroWinkler

from gst.corpus.matching import Article
from gst.corpus.pairs import read_pairs
from gst.corpus.soft_tfidf import THETA, SoftTfidf

WORDS = "approve approved approves bridge bridges council councillor the a mayor rain".split()


def test_the_index_agrees_with_the_formula():
    chance = random.Random(0)
    for _ in range(100):
        query, *sentences = (chance.choices(WORDS, k=chance.randint(1, 6)) for _ in range(5))
        index = SoftTfidf(sentences)
        for sentence, similarity in zip(sentences, index.similarities(query), strict=True):
            other, bounds = index.vector(sentence), [0.0, 0.0]
            for word, weight in index.vector(query).items():
                closeness = max(JaroWinkler.similarity(word, v) for v in other)
                tied = [other[v] for v in other if JaroWinkler.similarity(word, v) == closeness]
                if closeness >= THETA:
                    bounds[0] += weight * min(tied) * closeness
                    bounds[1] += weight * max(tied) * closeness
            assert min(1, bounds[0]) - 1e-9 <= similarity <= bounds[1] + 1e-9


def test_a_near_spelling_counts_and_a_near_number_does_not():
    index = SoftTfidf([["martha"], ["20190"], []])
    assert index.similarities(["marhta"]) == pytest.approx([0.961, 0, 0], abs=1e-3)
    assert index.similarities(["20191"]) == [0, 0, 0]


def test_a_rare_word_outweighs_a_common_one():
    common, rare, _ = SoftTfidf([["the", "x"], ["otter", "y"], ["the", "z"]]).similarities(
        ["the", "otter"]
    )
    assert rare > common


def test_googles_sources_are_found_among_thirty_others(shared):
    pairs, found = list(read_pairs(shared / "google" / "dev.jsonl")), 0
    for index in range(200):
        lines = [pair.text for pair in pairs[index : index + 31]][::-1]
        found += Article("\n".join(lines)).closest(pairs[index].references[0])[0][0] == lines[-1]
    assert found >= 196
