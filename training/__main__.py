"""Rebuilds the shipped weights of the networks that see."""

import argparse
from importlib import import_module
from pathlib import Path

import cv2
import torch

from training.fit import fit

NETWORKS = ("lattice", "tiles", "context", "gems", "text")
"""The context network learns from the tile network's outputs, so it comes after that one."""

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("networks", nargs="*", help=f"any of {', '.join(NETWORKS)}; default all")
parser.add_argument("--work", type=Path, default=Path("build/training"), help="for resuming")
parser.add_argument("--steps", type=int, help="in place of each network's own number")
parser.add_argument("--afresh", action="store_true", help="do not start from the shipped weights")
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--bfloat16", action="store_true", help="faster, if the processor has it")
options = parser.parse_args()
if unknown := set(options.networks) - set(NETWORKS):
    parser.error(f"no network is called {', '.join(sorted(unknown))}")
torch.set_num_threads(options.threads)
cv2.setNumThreads(1)
for name in options.networks or NETWORKS:
    recipe = import_module(f"training.recipes.{name}").RECIPE
    start_from = None if options.afresh else recipe.weights
    fit(recipe, options.work / name, options.steps or recipe.steps, start_from, options.bfloat16)
