import pytest

from gst.parsing.splitter import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "The ferry left.|Nobody saw it go!|Why not?",
        "Mr. Moss met Gov. Sen and J. R. Vale on Jan. 5 in St. Ives.",
        "Acme Inc. Chief Executive Ida Moss quit the U.S. Senate race.",
        "She moved to the U.S.|The firm followed.",
        "He said: “We lost.|I am sorry.|It hurts.”|Then he left.",
        '"Is it far?" she asked.|"Not very," he said.',
        "It opened in 1820.[4]|It closed in 1901.",
        "the ferry left .|nobody saw it go .",
        "The rate was 3.5 percent, e.g. in No. 7 district.",
        "The boat was her father’s.|Nobody else sailed it.",
        "Wait... is that a boat?",
    ],
)
def test_sentences(marked):
    text = "  " + marked.replace("|", "  ") + " "
    assert [text[start:end] for start, end in split_sentences(text)] == marked.split("|")


def test_blank_text_has_no_sentences():
    assert split_sentences(" \t") == []
