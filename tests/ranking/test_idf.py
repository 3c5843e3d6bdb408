import json
import math

import pytest

from gst.errors import ModelError
from gst.ranking.idf import Idf, format_idf, load_idf, terms

TABLE = json.loads(format_idf(8, {"the": 8, "mail": 4, "café": 2}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Mayor's e-mail, sent at 9:30.", "the mayor s e mail sent at 9 30"),
        ("l’homme l'homme", "l homme l homme"),
        ("Straße cafe\u0301 ﬁsh", "strasse café fish"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("… ## 🚨 --", ""),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected.split()


@pytest.mark.parametrize(
    ("word", "ratio"),
    [("The", 1), ("mail", 2), ("CAFE\u0301", 4), ("unseen", 8), ("the-mail", 2), (",", 1)],
)
def test_idf_is_the_log_of_the_inverse_document_frequency(tmp_path, word, ratio):
    (tmp_path / "idf.json").write_text(json.dumps(TABLE))
    assert load_idf(tmp_path / "idf.json")(word) == pytest.approx(math.log(ratio))


def test_an_unseen_word_is_worth_as_much_as_a_word_in_one_document():
    idf = Idf(100, {1: ["once"]})
    assert idf("never") == idf("once")


def test_the_bundled_table_orders_words_by_rarity():
    values = list(map(load_idf(), ["the", "said", "hospital", "volcano", "xylographer"]))
    assert values == sorted(set(values))


def test_masks_in_the_bundled_tables_data_left_no_trace():
    idf = load_idf()
    assert idf("unk") == idf("xylographer")
    assert idf("said") < idf("10") < idf("volcano")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        ("", "not an idf table"),
        ("[]", "not an idf table"),
        (json.dumps(TABLE)[:-9], "not an idf table"),
        (json.dumps({**TABLE, "format": "other"}), "not an idf table"),
        (json.dumps({**TABLE, "documents": 3}), "damaged"),
        (json.dumps({**TABLE, "documents": 0, "terms_by_frequency": {}}), "damaged"),
        (json.dumps({**TABLE, "terms_by_frequency": {"2": 5}}), "damaged"),
        (json.dumps({**TABLE, "version": 2}), "version 2, newer"),
    ],
)
def test_a_bad_table_is_named_with_the_cause(tmp_path, content, message):
    path = tmp_path / "table.json"
    if content is not None:
        path.write_text(content)
    with pytest.raises(ModelError, match=message) as raised:
        load_idf(path)
    assert str(path) in str(raised.value)
