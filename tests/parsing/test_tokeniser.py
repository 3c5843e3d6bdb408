import random

import pytest

from gst.parsing.tokeniser import tokenise


def words(text):
    return [text[start:end] for start, end in tokenise(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They don't know, and cannot say.", "They do n't know , and can not say ."),
        ("It’s Ida’s; we’ll see", "It ’s Ida ’s ; we ’ll see"),
        ("WON'T GO", "WO N'T GO"),
        ("she did n't go .", "she did n't go ."),
        ("a well-known non-profit", "a well - known non-profit"),
        ("Dr. J. O'Neill left the U.S. at 9:30.", "Dr. J. O'Neill left the U.S. at 9:30 ."),
        ("$4.5m, 1,200 boats and 7%", "$ 4.5 m , 1,200 boats and 7 %"),
        ("``Yes,'' she said...", "`` Yes , '' she said ..."),
        ("See https://example.org/a?b=1&c=2.", "See https://example.org/a?b=1&c=2 ."),
        ("(mail ida@example.org)", "( mail ida@example.org )"),
        ("AT&T set max_tries=3 in app.yaml", "AT&T set max_tries=3 in app.yaml"),
        ("👩‍🚒🇳🇴 #Fire @desk", "👩‍🚒 🇳🇴 #Fire @desk"),
        ("cafe\u0301s close", "cafe\u0301s close"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_every_visible_character_is_in_one_token():
    chance = random.Random(0)
    for _ in range(500):
        text = "".join(chance.choices("aB1 .,'’\"-—@#$_/:\u00a0é🚒n't", k=chance.randrange(30)))
        assert "".join(words(text)) == "".join(text.split())
