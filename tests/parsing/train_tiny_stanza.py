"""Train tiny models with Stanza's own trainers: python train_tiny_stanza.py FOLDER

They learn tiny.conllu by heart, English and German together, and are filed under both languages.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

TREEBANK = Path(__file__).with_name("tiny.conllu")
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
SMALL = (
    "--no_pretrain --no_char --word_cutoff 0 --word_emb_dim 32 --tag_emb_dim 16 --hidden_dim 32 "
    "--deep_biaff_hidden_dim 32 --num_layers 1 --dropout 0 --word_dropout 0 --augment_nopunct 0 "
    "--optim adam --lr 0.02 --no_second_optim --eval_interval 20"
)


def train_tokeniser(scratch, common):
    treebank = TREEBANK.read_text(encoding="utf-8").strip() + "\n\n"
    blocks = [block + "\n\n" for block in treebank.strip().split("\n\n")]
    # Each sentence opens a paragraph once, and follows others.
    paragraphs = [[*blocks[start:], *blocks[:start]][:3] for start in range(len(blocks))]
    texts = [[block.split("# text = ")[1].split("\n")[0] for block in each] for each in paragraphs]
    text, gold, labels, mwt = (scratch / name for name in ("text", "gold", "labels", "mwt"))
    text.write_text("\n\n".join(map(" ".join, texts)) + "\n\n", encoding="utf-8")
    gold.write_text("".join(map("".join, paragraphs)), encoding="utf-8")
    prepare_tokenizer_data.main([str(text), str(gold), "-o", str(labels), "-m", str(mwt)])
    files = {
        "--txt_file": text,
        "--label_file": labels,
        "--dev_txt_file": text,
        "--dev_label_file": labels,
        "--mwt_json_file": mwt,
    }
    options = (
        "--lang de --steps 150 --eval_steps 150 --batch_size 8 --emb_dim 16 --hidden_dim 24 "
        "--lr0 0.02 --dropout 0 --unit_dropout 0.05 --feat_unit_dropout 0 --no-hierarchical"
    )
    tokenizer.main([*common, *options.split(), *(str(x) for pair in files.items() for x in pair)])


def train(models, scratch):
    def common(processor):
        folder = models / processor
        return ["--shorthand", "de_tiny", "--cpu", f"--save_dir={folder}", "--save_name=tiny.pt"]

    data = ["--train_file", str(TREEBANK), "--eval_file", str(TREEBANK)]
    train_tokeniser(scratch, common("tokenize"))
    mwt_expander.main([*common("mwt"), *data, "--gold_file", str(TREEBANK), "--dict_only"])
    lemmatizer.main([*common("lemma"), *data, "--dict_only"])
    tagger.main([*common("pos"), *data, *SMALL.split(), "--max_steps=40"])
    options = ["--max_steps=60", "--no_checkpoint", "--no_use_arc_embedding"]
    parser.main([*common("depparse"), *data, *SMALL.split(), *options])


def write_index(folder):
    entry = {}
    for name in PROCESSORS:
        content = (folder / "de" / name / "tiny.pt").read_bytes()
        entry[name] = {"tiny": {"md5": hashlib.md5(content).hexdigest()}}
    entry["packages"] = {"default": dict.fromkeys(PROCESSORS, "tiny")}
    index = {"de": entry, "en": entry, "german": {"alias": "de"}}
    (folder / "resources.json").write_text(json.dumps(index), encoding="utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as temporary:
        train(target / "de", Path(temporary))
    shutil.copytree(target / "de", target / "en")
    write_index(target)
