from math import exp, log

import pytest

from gst.errors import ModelError
from gst.ranking import load_reranker
from gst.ranking.idf import format_idf, load_idf
from gst.ranking.model_free import ModelFree


@pytest.fixture
def read(make_sentence):
    sentence = make_sentence("Old/JJ/2/amod dogs/NNS/3/nsubj snore/VBP/0/root")
    return lambda reranker: reranker.read([sentence], [None])[0]


def test_a_weight_is_idf_plus_exp_of_minus_depth(read):
    reading = read(ModelFree(len))
    assert reading.weights == pytest.approx([3 + exp(-2), 4 + exp(-1), 5 + exp(0)])
    assert reading.default_rate == 0.6
    assert reading.rescore is None


def test_english_uses_the_bundled_table(read):
    expected = list(map(load_idf(), ["old", "dogs", "snore"]))
    assert read(load_reranker("none")).details["idf"] == expected


def test_another_language_has_uniform_idf_unless_a_table_is_named(read, tmp_path):
    assert read(load_reranker("none", lang="de")).details["idf"] == [1, 1, 1]
    table = tmp_path / "idf.json"
    table.write_text(format_idf(8, {"old": 4, "dogs": 2}))
    named = read(load_reranker("none", lang="de", idf=table))
    assert named.details["idf"] == pytest.approx([log(2), log(4), log(8)])


def test_an_unknown_reranker_gets_the_names_that_exist():
    with pytest.raises(ModelError, match="'cfr' is not none, crf, hisan or a model folder"):
        load_reranker("cfr")
