"""Sentence (1) of Nomoto 2009, through the real parser, rules, ranking and realiser."""

import json

SENTENCE_1 = (
    "The bailout plan was likely to depend on private investors to purchase the toxic assets "
    "that wiped out the capital of many banks."
)
EXAMPLE_2A = (
    "The bailout plan was likely to depend on private investors to purchase the toxic assets."
)


def test_example_2a_is_among_the_100_best_of_15_words(run_gst):
    options = ["--reranker", "none", "--max-words", 15, "--n-best", 100, "--format", "jsonl"]
    record = json.loads(run_gst("compress", *options, input=SENTENCE_1).stdout)
    found = [candidate["compression"] for candidate in [record, *record["alternatives"]]]
    assert EXAMPLE_2A in found
    assert len(set(found)) == len(found) <= 100
    assert all(len(compression.split()) <= 15 for compression in found)
