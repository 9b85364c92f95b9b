"""Renders, trains and exports one network. A run that is cut off goes on where it stopped."""

import warnings
from pathlib import Path
from random import Random

import numpy as np
import torch

from training.examples import Examples
from training.networks import Recipe

_SHARD = 1000
_CHECKPOINT_STEPS = 1000


def render(recipe: Recipe, folder: Path) -> Examples:
    """Skin n is drawn from seed n, so the set is the same however often the run is resumed."""
    shards = []
    for start in range(0, recipe.skins, _SHARD):
        path = folder / f"skins-{start}.npz"
        if not path.exists():
            drawn = [recipe.examples(Random(seed)) for seed in range(start, start + _SHARD)]
            images, labels = (np.concatenate(part) for part in zip(*drawn, strict=True))
            np.savez(folder / "partial.npz", images=images, labels=labels)
            (folder / "partial.npz").replace(path)
            print(f"{folder.name}: rendered {start + _SHARD} of {recipe.skins} skins", flush=True)
        shards.append(np.load(path))
    return np.concatenate([s["images"] for s in shards]), np.concatenate(
        [s["labels"] for s in shards]
    )


def fit(recipe: Recipe, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    images, labels = render(recipe, folder)
    torch.manual_seed(0)
    network = recipe.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, recipe.steps, pct_start=0.1)
    parts, checkpoint = (network, optimiser, schedule), folder / "checkpoint.pt"
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(schedule.last_epoch, recipe.steps):
        chosen = np.random.default_rng(step).integers(len(images), size=recipe.batch)
        inputs = torch.from_numpy(recipe.features(images[chosen]))
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            logits = network(inputs.contiguous(memory_format=torch.channels_last))
        loss = recipe.loss(logits.float(), torch.from_numpy(labels[chosen]))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if (step + 1) % _CHECKPOINT_STEPS == 0:
            torch.save([part.state_dict() for part in parts], folder / "partial.pt")
            (folder / "partial.pt").replace(checkpoint)
            print(f"{folder.name}: step {step + 1}, loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
    export(network, torch.from_numpy(recipe.features(images[:1])), recipe.weights)


def export(network: torch.nn.Module, sample: torch.Tensor, path: Path) -> None:
    free_axes = {"input": {0: "batch", 2: "height", 3: "width"}}
    with warnings.catch_warnings():
        # The newer exporter stores source paths in the file and needs another package.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(), (sample,), path, input_names=["input"], dynamic_axes=free_axes,
            opset_version=13, dynamo=False,
        )  # fmt: skip
