"""The measures. Each output is tallied once, and any subset's scores come from summed tallies."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import cycle, islice, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from gst.sentence import ROOT, Sentence

RESAMPLES = 1000

_SPLIT_NEGATION = re.compile(r"(?<=\w)\s+(?=n['’]t\b)")
_WORD = re.compile(r"[^\W_]+")

Relation = tuple[str, str, str]  # label, head, dependent
_Item = TypeVar("_Item", bound=Hashable)


class Analysis(NamedTuple):
    """A text as the measures see it."""

    words: list[str]
    relations: Counter[Relation]


class Tally(NamedTuple):
    """One output against one reference."""

    shared_words: float
    output_words: float
    reference_words: float
    source_words: float
    shared_relations: float
    relations: float  # the output's and the reference's together
    rouge_1: float
    rouge_2: float
    rouge_l: float
    exact: float  # 1 if it equals any reference


Tallies = list[Tally]  # one output against each of its references


class Scores(NamedTuple):
    """Percentages, but for the rates."""

    token_f1: float
    rouge_1: float
    rouge_2: float
    rouge_l: float
    relation_f1: float
    exact: float
    rate: float
    rate_difference: float  # less the references' rate


def words(text: str) -> list[str]:
    """Lower-cased runs of letters and digits, so that tokenising and punctuation earn nothing."""
    return _WORD.findall(_SPLIT_NEGATION.sub("", unicodedata.normalize("NFC", text).lower()))


def relations(sentence: Sentence) -> Counter[Relation]:
    forms = [token.form.lower().replace("’", "'") for token in sentence.tokens]
    return Counter(
        (token.deprel, "" if token.head == ROOT else forms[token.head], form)
        for token, form in zip(sentence.tokens, forms, strict=True)
        if not token.is_punctuation
    )


def overlap_f1(output: Sequence[_Item], reference: Sequence[_Item]) -> float:
    if not output and not reference:
        return 1.0
    return 2 * _shared(Counter(output), Counter(reference)) / (len(output) + len(reference))


def tally(source: list[str], output: Analysis, references: Sequence[Analysis]) -> Tallies:
    exact = any(output.words == reference.words for reference in references)
    return [_tally_one(source, output, reference, exact) for reference in references]


def _tally_one(source: list[str], output: Analysis, reference: Analysis, exact: bool) -> Tally:
    ours, theirs = output.words, reference.words
    bigrams = [list(pairwise(side)) for side in (ours, theirs)]
    return Tally(
        shared_words=_shared(Counter(ours), Counter(theirs)),
        output_words=len(ours),
        reference_words=len(theirs),
        source_words=len(source),
        shared_relations=_shared(output.relations, reference.relations),
        relations=output.relations.total() + reference.relations.total(),
        rouge_1=overlap_f1(ours, theirs),
        rouge_2=overlap_f1(*bigrams) if any(bigrams) else ours == theirs,
        rouge_l=_ratio(2 * LCSseq.similarity(ours, theirs), len(ours) + len(theirs)),
        exact=exact,
    )


def summarise(tallies: Sequence[Tallies]) -> Scores:
    """The F1s and rates pool all words; ROUGE and exact matches are means over sentences.

    The outputs are scored against all first references, all second ones and so on, and averaged.
    """
    means = _by_reference(tallies).mean(axis=0).tolist()
    return Scores._make(np.mean([_scores(Tally._make(mean)) for mean in means], axis=0).tolist())


def _by_reference(tallies: Sequence[Tallies]) -> NDArray[np.float64]:
    """[pairs, references, fields]. A pair with fewer references than others repeats its own."""
    most = max(map(len, tallies))
    return np.array([list(islice(cycle(own), most)) for own in tallies], np.float64)


def _scores(mean: Tally) -> Scores:
    return Scores(
        token_f1=_ratio(200 * mean.shared_words, mean.output_words + mean.reference_words),
        rouge_1=100 * mean.rouge_1,
        rouge_2=100 * mean.rouge_2,
        rouge_l=100 * mean.rouge_l,
        relation_f1=_ratio(200 * mean.shared_relations, mean.relations),
        exact=100 * mean.exact,
        rate=_ratio(mean.output_words, mean.source_words),
        rate_difference=_ratio(mean.output_words - mean.reference_words, mean.source_words),
    )


def f1_interval(
    tallies: Sequence[Tallies], seed: int, less: Sequence[Tallies] | None = None
) -> tuple[float, float]:
    """The 95% bootstrap interval of token F1, or of its paired lead over another system's."""
    resampled = _resampled_f1(tallies, seed)
    if less is not None:
        resampled = np.subtract(resampled, _resampled_f1(less, seed)).tolist()
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return low, high


def _resampled_f1(tallies: Sequence[Tallies], seed: int) -> list[float]:
    shared, ours, theirs, *_ = _by_reference(tallies).T  # each [references, pairs]
    total, random = ours + theirs, np.random.default_rng(seed)
    draws = (random.integers(len(tallies), size=len(tallies)) for _ in range(RESAMPLES))
    return [
        200 * np.mean(shared[:, draw].sum(axis=1) / total[:, draw].sum(axis=1).clip(min=1))
        for draw in draws
    ]


def _shared(ours: Counter[_Item], theirs: Counter[_Item]) -> int:
    return (ours & theirs).total()


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
