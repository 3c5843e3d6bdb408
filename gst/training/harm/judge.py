"""Fitting the judge, a pass at a time. A pass can be stopped and resumed.

Each pair also teaches the grades of all its source's cuts, which cost nothing more to read.
"""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from gst.files import replacing
from gst.ranking.harm.pairs import VIEWS, Pair, encode_pair
from gst.training.harm.judge_network import JudgeNetwork
from gst.training.harm.labels import VERDICTS, Labelled

_BATCH = 16
_BATCHES_SORTED = 25  # so many are cut from one run sorted by length, to save padding
_RATE, _HEAD_RATE = 7e-5, 5e-4
_WARM_UP = 60  # steps
_AVERAGING = 0.995
_SAVE_EVERY = 100
_UNGRADED = -100

_log = logging.getLogger(__name__)


class Example(NamedTuple):
    pair: Pair
    verdict: int
    sentence: Labelled


def examples_of(tokenizer: Tokenizer, sentences: Sequence[Labelled]) -> list[Example]:
    return [
        Example(encode_pair(tokenizer, sentence.text, text), VERDICTS.index(verdict), sentence)
        for sentence in sentences
        for text, verdict in sentence.versions
    ]


def run_batch(network: torch.nn.Module, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
    """The logits of the verdicts and of the grades, and the true grades."""
    ids = pad_sequence([torch.tensor(each.pair.ids) for each in batch], batch_first=True)
    marks = pad_sequence([torch.tensor(each.pair.marks) for each in batch], batch_first=True)
    most = max(1, *(len(each.sentence.cuts) for each in batch))
    views = torch.zeros(len(batch), most, VIEWS, ids.shape[1])
    grades = torch.full((len(batch), most), _UNGRADED)
    for row, (pair, _, sentence) in enumerate(batch):
        own = torch.from_numpy(pair.views([spans for spans, _ in sentence.cuts]))
        views[row, : len(own), :, : len(pair.ids)] = own
        grades[row, : len(own)] = torch.tensor([grade for _, grade in sentence.cuts])
    verdict_logits, grade_logits = network(ids, marks, views, ids == 0)
    return verdict_logits, grade_logits, grades


class JudgeTrainer:
    def __init__(self, network: JudgeNetwork, checkpoint: Path) -> None:
        self._network, self._checkpoint = network, checkpoint
        averaging = get_ema_multi_avg_fn(_AVERAGING)  # type: ignore[no-untyped-call]
        self._average = AveragedModel(network, multi_avg_fn=averaging)
        groups = [
            {"params": [weight], "peak": _RATE if name.startswith("layers.") else _HEAD_RATE}
            for name, weight in network.named_parameters()
            if weight.requires_grad
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._steps: dict[str, int] = {}  # taken in each round
        self._parts = {"network": network, "average": self._average, "optimiser": self._optimiser}
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self._steps = saved["steps"]
            for name, part in self._parts.items():
                part.load_state_dict(saved[name])  # type: ignore[attr-defined]

    @property
    def judge(self) -> torch.nn.Module:
        """The running average of the weights, which judges better than the latest do."""
        return self._average.module

    def learn(self, name: str, examples: Sequence[Example], pace: tuple[float, float]) -> None:
        """``pace`` is the share of the full learning rate at the round's start and at its end."""
        batches = list(_batches(examples, random.Random(name)))
        for step in range(self._steps.get(name, 0), len(batches)):
            self._steps[name] = step + 1
            share = pace[0] + (pace[1] - pace[0]) * step / len(batches)
            share *= min(1, sum(self._steps.values()) / _WARM_UP)
            loss = self._step(batches[step], share)
            if (step + 1) % _SAVE_EVERY == 0 or step + 1 == len(batches):
                _log.info("%s: step %d of %d, loss %.3f", name, step + 1, len(batches), loss)
                self._save()

    def _step(self, batch: Sequence[Example], share: float) -> float:
        verdict_logits, grade_logits, grades = run_batch(self._network, batch)
        loss = functional.cross_entropy(verdict_logits, torch.tensor([e.verdict for e in batch]))
        if (grades != _UNGRADED).any():
            loss = loss + functional.cross_entropy(grade_logits.flatten(0, 1), grades.flatten())
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * share
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        self._optimiser.step()
        self._average.update_parameters(self._network)
        return loss.item()

    def _save(self) -> None:
        saved = {name: part.state_dict() for name, part in self._parts.items()}  # type: ignore[attr-defined]
        with replacing(self._checkpoint) as stream:
            torch.save(saved | {"steps": self._steps}, stream)


def _batches(examples: Sequence[Example], chance: random.Random) -> Iterator[Sequence[Example]]:
    shuffled, size = chance.sample(examples, len(examples)), _BATCH * _BATCHES_SORTED
    for start in range(0, len(shuffled), size):
        run = sorted(shuffled[start : start + size], key=lambda each: len(each.pair.ids))
        batches = [run[first : first + _BATCH] for first in range(0, len(run), _BATCH)]
        yield from chance.sample(batches, len(batches))
