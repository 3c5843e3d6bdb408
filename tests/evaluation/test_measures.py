from collections import Counter

import pytest

from gst.evaluation.measures import Analysis, f1_interval, relations, summarise, tally, words


def tally_of(source, output, *references):
    analyses = [Analysis(words(text), Counter()) for text in (output, *references)]
    return tally(words(source), analyses[0], analyses[1:])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("She didn’t go.", "she did n't go ."),
        ("Ann's 3.5-ton van", "Ann 's 3.5 - ton van"),
        ("Cafe\u0301", "CAFÉ!"),
    ],
)
def test_tokenisation_case_and_punctuation_earn_nothing(one, other):
    assert words(one) == words(other)


def test_each_measure_on_a_case_worked_out_on_paper():
    scores = summarise([tally_of("a b c d e f g h i j", "d a b c", "a b c d e f")])
    assert scores.token_f1 == scores.rouge_1 == pytest.approx(80)  # 4 shared, of 4 + 6
    assert scores.rouge_2 == pytest.approx(50)  # ab and bc, of 3 + 5
    assert scores.rouge_l == pytest.approx(60)  # a b c
    assert (scores.exact, scores.rate, scores.rate_difference) == pytest.approx((0, 0.4, -0.2))


def test_token_f1_pools_words_and_rouge_averages_sentences():
    scores = summarise([tally_of("a b c", "a b c", "a b c"), tally_of("x y", "x", "y")])
    assert (scores.token_f1, scores.rouge_1, scores.rouge_2, scores.exact) == (75, 50, 50, 50)


def test_a_repeated_word_counts_only_as_often_as_the_reference_has_it():
    assert tally_of("a a a b", "a a a", "a b")[0].shared_words == 1


def test_several_references_are_averaged_but_any_may_match_exactly():
    scores = summarise([tally_of("a b c d", "a b", "a b", "c d")])
    assert (scores.token_f1, scores.rouge_l, scores.exact) == (50, 50, 100)


def test_an_empty_output_scores_nothing():
    assert summarise([tally_of("a b", "", "a")])[:7] == (0,) * 7


def test_relation_f1_sees_what_word_overlap_does_not(make_sentence):
    output, reference = (
        Analysis(words(sentence.text), relations(sentence))
        for sentence in (
            make_sentence("Dogs/NNS/2/nsubj chase/VBP/0/root cats/NNS/2/obj +././2/punct"),
            make_sentence("Cats/NNS/2/nsubj chase/VBP/0/root dogs/NNS/2/obj"),
        )
    )
    scores = summarise([tally([], output, [reference])])
    assert (scores.token_f1, scores.relation_f1) == pytest.approx((100, 100 / 3))


def test_the_interval_is_seeded_and_as_wide_as_theory_says():
    right, wrong = tally_of("a b", "a", "a"), tally_of("a b", "a", "b")
    tallies = [right, wrong] * 200  # a share of 0.5 from 400 draws: 50 ± 4.9
    assert f1_interval(tallies, seed=1) == pytest.approx((45.1, 54.9), abs=0.7)
    assert f1_interval(tallies, seed=1) == f1_interval(tallies, seed=1)
    assert len({f1_interval(tallies, seed) for seed in range(4)}) > 1


def test_a_difference_is_resampled_in_pairs():
    right, wrong = tally_of("a b", "a", "a"), tally_of("a b", "a", "b")
    worse = [right, wrong] * 200
    assert f1_interval(worse, seed=0, less=worse) == (0, 0)
    low, high = f1_interval([right] * 20 + worse[20:], seed=0, less=worse)
    assert 0 < low < 2.5 < high < 5


def test_pairs_may_have_different_numbers_of_references():
    scores = summarise([tally_of("a b", "a", "a", "b"), tally_of("x y", "x", "x")])
    assert scores.token_f1 == 75
