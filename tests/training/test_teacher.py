import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from gst.parsing.builtin import BuiltinParser
from gst.parsing.pieces import PARSER_FOLDER, PieceEncoder
from gst.training.parser import teach_parser
from gst.training.parser_export import export_parser
from gst.training.taught_trees import taught_trees
from gst.training.teacher import Teacher
from gst.training.treebank import read_treebank

TREEBANK = """\
1 The the DET DT _ 2 det _ _
2 boats boat NOUN NNS _ 3 nsubj _ _
3 sank sink VERB VBD _ 0 root _ SpaceAfter=No
4 . . PUNCT . _ 3 punct _ _

"""
WORDS = ["The", "boats", "sank", "."]


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebank")
    for split in "train", "dev":
        (folder / f"{split}.conllu").write_text(TREEBANK * 4)
    return folder


@pytest.fixture(scope="module")
def teacher(treebank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    shape = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(num_hidden_layers=4, **shape)).save_pretrained(folder)
    BertTokenizer(vocab=PieceEncoder().ids).save_pretrained(folder)
    trees = read_treebank(treebank, "train")
    return Teacher(trees, trees, 60, folder / "teacher.safetensors", str(folder))


def analysis(sentence):
    return [(token.form, token.xpos, token.head, token.deprel) for token in sentence.tokens]


def test_the_teacher_learns_its_treebank_whatever_else_is_in_the_batch(teacher, treebank):
    gold = read_treebank(treebank, "train")[0]
    longer = ["The", "old", "boats", "sank", "at", "dawn", "."]
    assert analysis(teacher.parse([WORDS])[0]) == analysis(gold)
    assert analysis(teacher.parse([longer, WORDS])[1]) == analysis(gold)


def test_trees_leave_out_datelines_repeats_and_scraps_and_are_made_once(teacher, tmp_path):
    texts = ["OSLO (Newswire) - The boats sank.", "The ships sank.", "The ships sank.", "Yes."]
    trees = taught_trees(texts, teacher.parse, tmp_path)
    assert [tree.text for tree in trees] == ["The boats sank .", "The ships sank ."]
    again = taught_trees(texts, lambda _: pytest.fail("parsed twice"), tmp_path)
    assert list(map(analysis, again)) == list(map(analysis, trees))


def test_the_parser_takes_on_what_it_is_taught(treebank, make_sentence, tmp_path):
    odd = make_sentence("Dogs/NNS/2/vocative bark/VBP/0/root loudly/RB/2/advmod +././2/punct")
    teach_parser(PARSER_FOLDER, treebank, [odd] * 20, tmp_path / "work", epochs=12)
    export_parser(tmp_path / "work", [odd], tmp_path / "model")
    assert BuiltinParser().parse(odd.text).tokens[0].deprel == "nsubj"
    assert BuiltinParser(tmp_path / "model").parse(odd.text).tokens[0].deprel == "vocative"
