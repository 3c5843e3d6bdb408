import json

import pytest

from gst.errors import InputError, OptionError


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            '{"n": 1.50, "text": "My old caf\\u00e9"}\r\n\n',
            '{"n": 1.50, "text": "My old caf\\u00e9", "compression": "My caf\\u00e9"}\r\n\n',
        ),
        ('{"Text":"My old café" }', '{"Text":"My old café","compression":"My café" }'),
        (
            '{"text": "My old \\ud83d é"}',
            '{"text": "My old \\ud83d é", "compression": "My \\ud83d \\u00e9"}',
        ),
        (
            '{"text": "My old cat", "compression": "cat"}',
            '{"text": "My old cat", "compression": "cat", "compression_2": "My cat"}',
        ),
    ],
)
def test_records_gain_a_field_and_lose_nothing(document, source, expected):
    assert document("jsonl", source, field="text").cut("old ") == expected


def test_a_nested_field(document):
    source = '{"review": {"body": "My old cat"}}'
    assert document("jsonl", source, field="review.body").texts == ["My old cat"]


def test_records_without_text(document):
    table = document("jsonl", '{}\n{"text": null}\n{"text": 5}\n{"text": ""}\n', field="text")
    records = [json.loads(line) for line in table.cut().splitlines()]
    assert [record["compression"] for record in records] == [None, None, None, ""]
    assert [(notice.line, notice.message) for notice in table.notices()] == [
        (1, "the record has no field 'text'"),
        (3, "the field 'text' is not a string"),
    ]


def test_an_unknown_field_lists_those_that_exist(document):
    source = '{"id": 1}\n{"post": {"body": "Hello"}}\n'
    with pytest.raises(InputError, match=r"no field 'text', only 'id', 'post', 'post\.body'"):
        document("jsonl", source, field="text")
    with pytest.raises(OptionError, match="--field; sample has 'id'"):
        document("jsonl", source)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "cut sho', "unterminated string starting at column 10"),
        ('["text"]', "this is no object"),
        ("[" * 100_000, "it is nested too deeply"),
    ],
    ids=["truncated", "array", "deep"],
)
def test_a_broken_line_is_named(document, line, message):
    with pytest.raises(InputError, match=f"sample, line 2: {message}"):
        document("jsonl", '{"text": "Hello"}\n' + line, field="text")
