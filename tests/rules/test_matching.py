import pytest

from gst.masks import members
from gst.realiser.enclosures import find_enclosures
from gst.realiser.layout import Layout
from gst.rules.matching import Matcher
from gst.rules.model import RuleSet

TREE = (
    'Ida/NNP/3/nsubj:pass was/VBD/3/aux:pass/be seen/VBN/0/root/see on/IN/8/case "/``/8/punct '
    "+two/CD/8/nummod red/JJ/8/amod boats/NNS/3/obl/boat +\"/''/8/punct"
)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ({"form": ["IDA", "red"]}, "Ida red"),
        ({"form": ["$colours"]}, "red"),
        ({"lemma": ["see"]}, "seen"),
        ({"xpos": ["VB*"]}, "was seen"),
        ({"xpos": ["VB*"], "upos": ["AUX"]}, "was"),
        ({"deprel": ["nsubj"]}, "Ida"),
        ({"deprel": ["nsubj:outer"]}, ""),
        ({"shape": ["capitalised"]}, "Ida"),
        ({"side": ["right"]}, "boats"),
        ({"quoted": ["short"]}, "two red boats"),
        ({"child": {"form": ["on"]}, "head": {"lemma": ["see"]}}, "boats"),
        ({"descendant": {"form": ["red"]}}, "seen boats"),
        ({"ancestor": {"upos": ["VERB"]}, "not": {"head": {"upos": ["VERB"]}}}, "on two red"),
        ({"sibling": {"form": ["was"]}}, "Ida boats"),
        ({"previous": {"form": ["two"]}, "next": {"form": ["boats"]}}, "red"),
        ({"after": {"form": ["seen"]}}, "on boats"),
        ([{"form": ["on"]}, "noun"], "Ida on boats"),
        ({"all": ["noun", {"side": ["left"]}]}, "Ida"),
    ],
)
def test_patterns(make_sentence, pattern, expected):
    sentence = make_sentence(TREE)
    layout = Layout(sentence, find_enclosures(sentence.text))
    matcher = Matcher(RuleSet("test", (), {"colours": ["red"]}, {"noun": {"xpos": ["NN*"]}}))
    test = matcher.compile(pattern)
    matched = members(test(matcher.facts(layout)) & layout.words)
    assert [sentence.tokens[index].form for index in matched] == expected.split()
