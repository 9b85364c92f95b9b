"""Runs a shipped ONNX model, from any thread."""

import threading
from pathlib import Path

import cv2
import numpy as np

from gridsight.vision.features import Floats

_BATCH = 256

_networks: dict[Path, cv2.dnn.Net] = {}
_lock = threading.Lock()
"""A network keeps its input and its working memory between two calls."""


def run(weights: Path, inputs: Floats) -> Floats:
    batches = (inputs[start : start + _BATCH] for start in range(0, len(inputs), _BATCH))
    return np.concatenate([_run_once(weights, np.ascontiguousarray(each)) for each in batches])


def _run_once(weights: Path, inputs: Floats) -> Floats:
    with _lock:
        if weights not in _networks:
            # From memory, because OpenCV cannot open every path that Python can.
            model = np.frombuffer(weights.read_bytes(), np.uint8)
            _networks[weights] = cv2.dnn.readNetFromONNX(model)
        _networks[weights].setInput(inputs)
        return np.array(_networks[weights].forward(), np.float32)
