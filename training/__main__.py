"""Rebuilds the shipped weights: python -m training [lattice] [tiles]."""

import argparse
from pathlib import Path

import cv2
import torch

from training.fit import fit
from training.networks import RECIPES

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("networks", nargs="*", help=f"any of {', '.join(RECIPES)}; default all")
parser.add_argument("--work", type=Path, default=Path("build/training"), help="for resuming")
parser.add_argument("--threads", type=int, default=1)
options = parser.parse_args()
if unknown := set(options.networks) - set(RECIPES):
    parser.error(f"no network is called {', '.join(sorted(unknown))}")
torch.set_num_threads(options.threads)
cv2.setNumThreads(1)
for name in options.networks or RECIPES:
    fit(RECIPES[name], options.work / name)
