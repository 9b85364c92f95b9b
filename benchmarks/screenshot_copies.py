"""Writes altered copies of labelled screenshots: scaled, as JPEG, and under a night light.

python -m benchmarks.screenshot_copies LABELLED_FOLDER OUTPUT_FOLDER
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np

SMALLEST_TILE = 12
NIGHT_LIGHT = np.array([0.55, 0.78, 1.0])
SCALES = {"0.75x": 0.75, "1.5x": 1.5, "2x": 2.0, "jpeg70": 1.0, "night": 1.0}


def write_copy(source: Path, name: str, folder: Path) -> None:
    label, scale = json.loads(source.with_suffix(".json").read_text()), SCALES[name]
    left, top, right, bottom = label["box"]
    tile = min((right - left) / label["width"], (bottom - top) / label["height"])
    if tile * scale < SMALLEST_TILE:
        return
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    image = cv2.resize(cv2.imread(str(source)), None, fx=scale, fy=scale, interpolation=method)
    if name == "night":
        image = (image * NIGHT_LIGHT).round().astype(np.uint8)
    folder.mkdir(parents=True, exist_ok=True)
    if name == "jpeg70":
        cv2.imwrite(str(folder / f"{source.stem}.jpg"), image, [cv2.IMWRITE_JPEG_QUALITY, 70])
    else:
        cv2.imwrite(str(folder / source.name), image)
    label["box"] = [round(edge * scale) for edge in label["box"]]
    (folder / f"{source.stem}.json").write_text(json.dumps(label))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    for source in sorted(options.labelled.glob("*.png")):
        for name in SCALES:
            write_copy(source, name, options.output / name)
