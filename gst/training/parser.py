"""Train the built-in parser on a UD treebank. A killed run resumes from its last epoch."""

import json
import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from gst.parsing.pieces import PieceEncoder, written_forms
from gst.sentence import Sentence
from gst.training.encoder import pretrained_encoder
from gst.training.parser_network import ParserNetwork
from gst.training.treebank import augment, read_treebank

_PIECES_A_BATCH = 700
_ENCODER_RATE = 3e-4
_HEAD_RATE = 2e-3
_WARM_UP = 0.06
_UNKNOWN_WORDS = 0.02
_IGNORED = -100
_LABELS = ("upos", "xpos", "deprel")

_log = logging.getLogger(__name__)
_Batch = dict[str, Tensor]


def train_parser(treebank: Path, work: Path, epochs: int) -> None:
    """Leave the vocabulary, the labels and ``checkpoint.safetensors`` in ``work``."""
    torch.manual_seed(0)
    train, dev = read_treebank(treebank, "train"), read_treebank(treebank, "dev")
    labels = {key: sorted({getattr(t, key) for s in train for t in s.tokens}) for key in _LABELS}
    encoder, vocabulary = pretrained_encoder()
    work.mkdir(parents=True, exist_ok=True)
    (work / "vocab.txt").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
    (work / "labels.json").write_text(json.dumps(labels), encoding="utf-8")
    pieces, network = PieceEncoder(work / "vocab.txt"), ParserNetwork(encoder, labels)
    first_word = pieces.ids["the"]  # punctuation and single letters come before it
    checkpoint, done = work / "checkpoint.safetensors", 0
    if checkpoint.exists():
        weights = load_file(checkpoint)
        done = int(weights.pop("epochs"))
        network.load_state_dict(weights)

    heads = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": list(encoder.parameters())}, {"params": heads}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    for epoch in range(done, epochs):
        chance = random.Random(epoch)
        batches = list(_batches([augment(s, chance) for s in train], pieces, labels, chance))
        chance.shuffle(batches)
        network.train()
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / epochs
            scale = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            for group, rate in zip(
                optimiser.param_groups, (_ENCODER_RATE, _HEAD_RATE), strict=True
            ):
                group["lr"] = rate * scale
            unknown = (torch.rand(batch["ids"].shape) < _UNKNOWN_WORDS) & (
                batch["ids"] >= first_word
            )
            batch["ids"] = batch["ids"].masked_fill(unknown, pieces.ids["[UNK]"])
            loss, _ = _judge(network, batch)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            if step % 50 == 0:
                _log.info("%.0f%% done, loss %.3f", 100 * progress, loss.item())
        network.eval()
        with torch.no_grad():
            right = sum(_judge(network, b)[1] for b in _batches(dev, pieces, labels, chance))
        _log.info("epoch %d: dev LAS %.2f", epoch + 1, 100 * right / sum(map(len, dev)))
        partial = checkpoint.with_suffix(".partial")
        save_file(network.state_dict() | {"epochs": torch.tensor(epoch + 1)}, partial)
        partial.replace(checkpoint)


def _judge(network: ParserNetwork, batch: _Batch) -> tuple[Tensor, int]:
    """The loss, and the number of words whose head and relation are both right."""
    with torch.autocast("cpu", torch.bfloat16):
        upos, xpos, arcs, *ends = network(
            batch["ids"], batch["cases"], batch["starts"], batch["ids"] == 0
        )
        relations = network.relations(ends[0], ends[1], batch["head"].clamp(min=0))
    absent = batch["head"] == _IGNORED
    absent[:, 0] = False
    arcs = arcs.float().masked_fill(absent[:, None], -1e4)
    scores = {"upos": upos, "xpos": xpos, "head": arcs, "deprel": relations}
    losses = [
        functional.cross_entropy(value.float().flatten(0, 1), batch[key].flatten(), reduction="sum")
        * (0.5 if key.endswith("pos") else 1)
        for key, value in scores.items()
    ]
    right = (arcs.argmax(-1) == batch["head"]) & (relations.argmax(-1) == batch["deprel"])
    return torch.stack(losses).sum() / _PIECES_A_BATCH, int(right.sum())


def _batches(
    sentences: Sequence[Sentence],
    pieces: PieceEncoder,
    labels: dict[str, list[str]],
    chance: random.Random,
) -> Iterator[_Batch]:
    numbers = {key: {name: n for n, name in enumerate(names)} for key, names in labels.items()}
    rows = []
    for sentence in sentences:
        tokens = sentence.tokens
        written = written_forms(sentence.text, [(t.start, t.end) for t in tokens])
        forms = [w if w == "—" else t.form for w, t in zip(written, tokens, strict=True)]
        row = pieces.encode(forms)._asdict()
        row["head"] = [_IGNORED, *(token.head + 1 for token in tokens)]
        for key in _LABELS:
            row[key] = [_IGNORED, *(numbers[key].get(getattr(t, key), _IGNORED) for t in tokens)]
        rows.append(row)
    rows.sort(key=lambda row: len(row["ids"]) + 3 * chance.random())
    start = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or (end + 1 - start) * len(rows[end]["ids"]) > _PIECES_A_BATCH:
            yield {
                key: pad_sequence(
                    [torch.tensor(row[key]) for row in rows[start:end]],
                    batch_first=True,
                    padding_value=0 if key in ("ids", "cases", "starts") else _IGNORED,
                )
                for key in rows[0]
            }
            start = end
