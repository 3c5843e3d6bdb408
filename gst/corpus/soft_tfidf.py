"""SoftTFIDF (Cohen, Ravikumar and Fienberg 2003), which finds a summary's source sentence.

It is the cosine of TF-IDF vectors, in which a word may also meet a word that is only spelt like it:

    SoftTFIDF(S, T) = sum over w in CLOSE(θ, S, T) of V(w, S) · V(v, T) · JaroWinkler(w, v)

where v is the word of T closest to w, and CLOSE holds the words of S whose v is within θ.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

THETA = 0.9


class SoftTfidf:
    """Scores against one article's sentences, which are also the documents of the IDF.

    So a pair depends on nothing but its own item, and the story's own names count for little.
    """

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self._size = len(sentences)
        self._frequency = Counter(word for words in sentences for word in set(words))
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, words in enumerate(sentences):
            for word, weight in self.vector(words).items():
                self._postings[word].append((index, weight))
        self._vocabulary = list(self._postings)

    def vector(self, words: Sequence[str]) -> dict[str, float]:
        """V(w, S). The IDF is smoothed, since an article may be a single sentence."""
        weights = {
            word: math.log(count + 1)
            * (1 + math.log((self._size + 1) / (max(1, self._frequency[word]) + 1)))
            for word, count in Counter(words).items()
        }
        norm = math.hypot(*weights.values())
        return {word: weight / norm for word, weight in weights.items()}

    def similarities(self, words: Sequence[str]) -> list[float]:
        """SoftTFIDF of the words with each sentence, from 0 to 1."""
        totals = [0.0] * self._size
        for word, weight in self.vector(words).items():
            met = set()
            for other, closeness in close_words(word, self._vocabulary):
                for index, other_weight in self._postings[other]:
                    if index not in met:
                        met.add(index)
                        totals[index] += weight * other_weight * closeness
        return [min(1.0, total) for total in totals]  # two words may meet the same one


def close_words(word: str, vocabulary: Sequence[str]) -> list[tuple[str, float]]:
    """The words within θ, closest first. A number is close only to itself: 2019 is not 2018."""
    if any(map(str.isdigit, word)):
        return [(word, 1.0)] if word in vocabulary else []
    found = process.extract(
        word, vocabulary, scorer=JaroWinkler.similarity, score_cutoff=THETA, limit=None
    )
    return [(other, closeness) for other, closeness, _ in found]
