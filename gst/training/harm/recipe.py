"""From the labels to the bundled folder. A run that is stopped goes on from ``work``."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from gst.parsing.builtin import BuiltinParser
from gst.ranking.harm.model import HarmModel
from gst.training.harm.calibration import calibrate, observe
from gst.training.harm.export import export_harm, export_judge
from gst.training.harm.fitting import Example, example_of, fit_harm
from gst.training.harm.judge import JudgeTrainer, examples_of
from gst.training.harm.judge_network import pretrained_judge
from gst.training.harm.labels import Labelled, read_labels
from gst.training.harm.network import HarmNetwork

_EPOCHS = 5  # of the harm model
_VERSIONS = 2  # of one sentence for the judge, which gains more from another sentence


def train(labels: Path, data: Path, work: Path, folder: Path) -> None:
    """``folder`` must hold a calibration to start from; it is fitted again at the end."""
    torch.manual_seed(0)
    rounds = {
        path.name: [each for each in read_labels(path, data) if each.split == "train"]
        for path in sorted(labels.glob("round-*.jsonl.gz"))
    }
    work.mkdir(parents=True, exist_ok=True)
    _train_judge(rounds, work, folder)
    parser = BuiltinParser()
    examples = list(_harm_examples(parser, [each for own in rounds.values() for each in own]))
    network = HarmNetwork(examples[0].words.states.shape[1])
    fit_harm(network, examples, _EPOCHS)
    export_harm(network, folder)
    recalibrate(read_labels(labels / "calibration.jsonl.gz", data), folder)


def recalibrate(picks: Sequence[Labelled], folder: Path) -> None:
    model, parser = HarmModel(folder), BuiltinParser()
    seen = (each for pick in picks for each in observe(model, pick, parser.parse(pick.text)))
    fitted = json.dumps(calibrate(seen)._asdict(), indent=1)
    (folder / "calibration.json").write_text(fitted + "\n", encoding="utf-8")


def _train_judge(rounds: dict[str, list[Labelled]], work: Path, folder: Path) -> None:
    network, tokenizer = pretrained_judge()
    trainer, chance = JudgeTrainer(network, work / "judge.pt"), random.Random(0)

    def sampled(sentences: Iterable[Labelled], most: int) -> list[Labelled]:
        return [
            each._replace(versions=chance.sample(each.versions, min(most, len(each.versions))))
            for each in sentences
        ]

    for name, sentences in rounds.items():
        trainer.learn(name, examples_of(tokenizer, sampled(sentences, _VERSIONS)), (1, 1))
    every = sampled(chain.from_iterable(rounds.values()), 1)
    trainer.learn("all rounds", examples_of(tokenizer, every), (1, 0))
    export_judge(trainer.judge, tokenizer, folder)


def _harm_examples(parser: BuiltinParser, sentences: Sequence[Labelled]) -> Iterator[Example]:
    for labelled in sentences:
        parsed = parser.parse(labelled.text)
        halved = np.asarray(parsed.states, np.float16)  # to save memory
        yield example_of(labelled, replace(parsed, states=halved))  # type: ignore[arg-type]
