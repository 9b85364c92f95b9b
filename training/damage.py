"""What screens, cameras and files do to a picture."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from training import paint
from training.paint import Picture


def _dithered(rng: Random, picture: Picture) -> Picture:
    """Few colours in an ordered pattern, as in a GIF."""
    order = np.array([[0, 2], [3, 1]], np.float32)
    for _ in range(rng.randint(1, 2)):
        order = np.block([[4 * order, 4 * order + 2], [4 * order + 3, 4 * order + 1]])
    height, width = picture.shape[:2]
    pattern = np.tile(order / order.size, (height // 4 + 1, width // 4 + 1))[:height, :width, None]
    steps = np.array(rng.choice([(85, 36, 36), (51, 51, 51), (36, 36, 36), (17, 17, 17)]), "f4")
    return np.floor(picture / steps + pattern) * steps


def photographed(rng: Random, picture: Picture, grey: bool = True) -> NDArray[np.uint8]:
    """Gives the picture tinted, greyed, unevenly lit, blurred, dithered or saved as a JPEG."""
    if rng.random() < 0.04 * grey:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.04:
        light = 1 + rng.uniform(0.05, 0.2) * paint.smooth_noise(rng, *picture.shape[:2], 3)
        picture = cv2.GaussianBlur(picture * light, (0, 0), rng.uniform(0.5, 1))
    if rng.random() < 0.12:
        picture = picture * np.array([rng.uniform(0.45, 0.9), rng.uniform(0.7, 0.95), 1], "f4")
    if rng.random() < 0.12:
        picture = picture * rng.uniform(0.55, 1) + rng.uniform(0, 25)
    if rng.random() < 0.2:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.9))
    if rng.random() < 0.08:
        noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(picture.shape, "f4")
        picture = picture + noise * rng.uniform(1, 6)
    if rng.random() < 0.06:
        picture = _dithered(rng, picture)
    image = cv2.convertScaleAbs(np.maximum(picture, 0))
    if rng.random() < 0.25:
        saved = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1]
        image = cv2.imdecode(saved, cv2.IMREAD_COLOR)
    return image
