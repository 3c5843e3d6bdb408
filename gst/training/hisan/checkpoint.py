"""All that a killed run needs to go on, in one safetensors file that is replaced atomically."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from gst.errors import ModelError
from gst.files import replacing

FILE_NAME = "checkpoint.safetensors"
_VERSION = "1"


@dataclass
class Position:
    """How far a run has come."""

    batch: int = 0  # the next one in this epoch
    seconds: float = 0.0
    scores: list[dict[str, float]] = field(default_factory=list)  # on dev, after each epoch


class Checkpoint:
    """``run`` identifies the data and the settings, so that no other run resumes from here."""

    def __init__(
        self, path: Path, run: str, network: nn.Module, optimiser: torch.optim.Optimizer
    ) -> None:
        self._path, self._run = path, run
        self._network, self._optimiser = network, optimiser

    def save(self, position: Position, best: dict[str, Tensor]) -> None:
        parts = {"now": trained_weights(self._network), "best": best}
        for number, moments in self._optimiser.state_dict()["state"].items():
            parts[str(number)] = moments
        tensors = {
            f"{part}/{name}": tensor.cpu().contiguous()
            for part, named in parts.items()
            for name, tensor in named.items()
        }
        described = {"version": _VERSION, "run": self._run, "at": json.dumps(asdict(position))}
        with replacing(self._path) as stream:
            stream.write(save(tensors, described))

    def resume(self) -> tuple[Position, dict[str, Tensor]]:
        """Restore the network and the optimiser; give the position and the best weights."""
        if not self._path.exists():
            return Position(), {}
        remedy = "delete it to start again, or choose another folder"
        parts: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self._path, "pt") as stored:
                described = stored.metadata() or {}
                if (described.get("version"), described.get("run")) != (_VERSION, self._run):
                    raise ModelError(
                        f"{self._path} is from a run with other data or settings; {remedy}"
                    )
                for key in stored.keys():  # noqa: SIM118 (it is not a mapping)
                    part, name = key.split("/")
                    parts.setdefault(part, {})[name] = stored.get_tensor(key).clone()
            position = Position(**json.loads(described["at"]))
            self._network.load_state_dict(parts.pop("now"), strict=False)
            best = parts.pop("best", {})
            moments = {int(number): named for number, named in parts.items()}
        except (SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise ModelError(f"{self._path} is damaged; {remedy}") from error
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
        return position, best


def trained_weights(network: nn.Module) -> dict[str, Tensor]:
    """A copy of the weights that training changes."""
    return {
        name: parameter.detach().to("cpu", copy=True)
        for name, parameter in network.named_parameters()
        if parameter.requires_grad
    }
