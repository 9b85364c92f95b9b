"""Trains and exports one network. A run that is cut off goes on where it stopped.

Nothing rendered is stored: each step draws a few new skins, and learns from the latest thousands.
So a change to the renderer takes effect as soon as a run is resumed.
"""

import warnings
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from training.recipe import Recipe

_KEPT, _AT_FIRST = 4000, 200
_CHECKPOINT_STEPS = 250
_WARM_UP_STEPS, _COOLING_SHARE = 150, 0.5


def fit(recipe: Recipe, folder: Path, steps: int, start_from: Path | None, bfloat16: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    network = recipe.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    checkpoint, done, losses = folder / "checkpoint.pt", 0, []
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    drawn = [recipe.render(Random(f"{done} first {index}")) for index in range(_AT_FIRST)]
    if start_from and not done:
        _inherit(network, start_from, torch.from_numpy(recipe.batch(Random(0), drawn)[0]))

    def run(inputs: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            return network.train()(inputs.contiguous(memory_format=torch.channels_last)).float()

    for step in range(done + 1, steps + 1):
        rng = Random(step)
        drawn = drawn[-_KEPT:] + [recipe.render(rng) for _ in range(recipe.renders_a_step)]
        cooling = (steps + 1 - step) / (_COOLING_SHARE * steps)
        optimiser.param_groups[0]["lr"] = recipe.rate * min(step / _WARM_UP_STEPS, 1, cooling)
        loss = recipe.loss(run, *map(torch.from_numpy, recipe.batch(rng, drawn)))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save([network.state_dict(), optimiser.state_dict(), step], folder / "partial.pt")
            (folder / "partial.pt").replace(checkpoint)
            _export(network, recipe, folder / "partial.onnx")
            print(f"{folder.name}: step {step} of {steps}, loss {np.mean(losses):.4f}", flush=True)
            losses.clear()


@torch.no_grad()
def _inherit(network: nn.Module, path: Path, sample: torch.Tensor) -> None:
    """Starts from exported weights, in as many channels of each layer as the two share."""
    model = onnx.load(path)
    arrays = {each.name: numpy_helper.to_array(each).copy() for each in model.graph.initializer}
    exported = [node.input[1:] for node in model.graph.node if node.op_type == "Conv"]
    modules = list(network.train().modules())
    places = [at for at, module in enumerate(modules) if isinstance(module, nn.Conv2d)]
    for at, names in zip(places, exported, strict=True):
        weight, bias = (torch.from_numpy(arrays[name]) for name in names)
        convolution, shared = modules[at], len(weight)
        convolution.weight[:shared] = 0
        convolution.weight[:shared, : weight.shape[1]] = weight
        if convolution.bias is not None:
            convolution.bias[:shared] = bias
            continue
        # Exporting folded the normalisation into the weights, so it must now change nothing.
        norm, outputs = modules[at + 1], []
        with convolution.register_forward_hook(lambda _, __, out, to=outputs: to.append(out)):
            network(sample)
        norm.weight[:shared] = outputs[0].std((0, 2, 3))[:shared]
        norm.bias[:shared] = outputs[0].mean((0, 2, 3))[:shared] + bias
        convolution.weight /= convolution.weight.flatten(1).norm(dim=1).view(-1, 1, 1, 1) + 1e-6


def _export(network: nn.Module, recipe: Recipe, scratch: Path) -> None:
    sample = torch.zeros(1, recipe.inputs, 24, 24)
    free_axes = {"input": {0: "batch", 2: "height", 3: "width"}}
    with warnings.catch_warnings():
        # The newer exporter stores source paths in the file and needs another package.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(), (sample,), scratch, input_names=["input"], dynamic_axes=free_axes,
            opset_version=13, dynamo=False,
        )  # fmt: skip
    scratch.replace(recipe.weights)
