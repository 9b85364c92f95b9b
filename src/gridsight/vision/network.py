"""Runs a shipped ONNX model."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

_BATCH = 256


@cache
def _load(weights: Path) -> cv2.dnn.Net:
    # From memory, because OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


def run(weights: Path, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
    network, outputs = _load(weights), []
    for start in range(0, len(inputs), _BATCH):
        network.setInput(np.ascontiguousarray(inputs[start : start + _BATCH]))
        outputs.append(np.array(network.forward(), np.float32))
    return np.concatenate(outputs)
