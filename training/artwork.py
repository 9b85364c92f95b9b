"""Emoji and icons from openly licensed sets, sorted by what a game would use them for."""

import json
import re
from collections import defaultdict
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from training import paint
from training.browser import PACKAGES, Draw, stocked

SIDE = 64
EMOJI_SETS = (
    "fluent-emoji", "fluent-emoji-flat", "noto", "twemoji", "openmoji", "emojione", "emojione-v1",
)  # fmt: skip
ICON_SETS = ("game-icons", "mdi", "fa6-solid", "tabler")
"""These have one colour, which a game chooses."""

_TOPICS = {
    "pennant": r"(flag-for-)?triangular-flag|flag(-variant|-outline|-triangle|-filled|-[23])?",
    "flag": r"(flag-for-)?(black|white|chequered|pirate|flying|golf|corner)-flag|flag-in-hole"
    r"|warning|red-exclamation-mark|red-triangle-pointed-up",
    "pin": r"(round-)?pushpin|map-marker|location-dot|map-pin",
    "star": r"(white-medium-|glowing-)?star(-filled)?",
    "bomb": r"(unlit-|rolling-|falling-|sparky-)?bomb|mine|minefield|land-mine|spiked-ball",
    "skull": r"skull(-and-crossbones|-crossbones|-crossed-bones)?|radioactive|microbe|virus",
    "blast": r"collision|fire|(bright-|mine-|spiky-|crowned-)?explosion|cross-mark",
    "question": r"(red-|white-)?question-mark",
    "square": r"(black|white)-(large-square|square-button)|(blue|green|brown)-square",
    "face": r"(slightly-smiling|grinning|dizzy|pensive|neutral)-face|smiling-face-with-sunglasses",
    "lock": r"lock(ed)?|chains?|padlock|crossed-chains|spider-web|prisoner",
    "block": r"rock|brick|wood|ice|package|egg|stone-(block|pile|wall)|brick-wall|wooden-crate",
    **{str(digit): f"keycap-{digit}" for digit in range(9)},
}
_PIECES = re.compile(
    r"apple|grapes|lemon|cherries|strawberry|melon|banana|peach|pear$|tangerine|kiwi|berries|mango"
    r"|tomato|carrot|eggplant|avocado|candy|lollipop|doughnut|cookie|cake|chocolate|gem-stone|heart$"
    r"|(circle|diamond|star|ball|leaf|clover|blossom|flower|mushroom|crown|shield|book|bell|droplet)$"
    r"|^(cat|dog|pig|cow|mouse|tiger|monkey|rabbit)-face$|^(frog|panda|bear|fox|lion|koala|chicken)"
)
_OTHERS_A_SET, _COLUMNS = 130, 16

Art = NDArray[np.uint8]
"""Blue, green, red and opacity."""


def _chosen(names: list[str], rng: Random) -> list[tuple[str, str]]:
    """Gives each icon that has a use, and a sample of the rest, with its topic."""
    topical = [(t, n) for t, form in _TOPICS.items() for n in names if re.fullmatch(form, n)]
    barred = re.compile(r"flag|bomb|mine|skull|keycap|question|square|explosion|number|\d|medium")
    plain = [name for name in names if not barred.search(name) and not name.endswith("-tone")]
    pieces = [name for name in plain if _PIECES.search(name)]
    return [
        *topical,
        *(("piece", name) for name in rng.sample(pieces, min(len(pieces), 170))),
        *(("other", name) for name in rng.sample(plain, _OTHERS_A_SET)),
    ]


def _draw_all(draw: Draw) -> dict[tuple[str, str], list[Art]]:
    stock = defaultdict(list)
    for family in EMOJI_SETS + ICON_SETS:
        data = json.loads((PACKAGES / "@iconify-json" / family / "icons.json").read_bytes())
        chosen, body = _chosen(sorted(data["icons"]), Random(family)), ""
        for _, name in chosen:
            icon = {"width": 16, "height": 16} | data | data["icons"][name]
            body += (
                f'<svg style="float:left;color:#fff" width={SIDE} height={SIDE} '
                f'viewBox="0 0 {icon["width"]} {icon["height"]}">{icon["body"]}</svg>'
            )
        sheet = draw(body, _COLUMNS * SIDE, (len(chosen) // _COLUMNS + 1) * SIDE)
        pictures = sheet.reshape(-1, SIDE, _COLUMNS, SIDE, 4).swapaxes(1, 2)
        for (topic, _), art in zip(chosen, pictures.reshape(-1, SIDE, SIDE, 4), strict=False):
            if art[..., 3].mean() > 20:
                stock[topic, family].append(art.copy())
    return dict(stock)


@cache
def _stock() -> dict[tuple[str, str], list[Art]]:
    return stocked("artwork", _draw_all)


def pick(rng: Random, topic: str, family: str | None = None, count: int = 1) -> list[Art]:
    """Gives different pictures on one topic, all from one set."""
    families = [name for about, name in _stock() if about == topic]
    return rng.sample(_stock()[topic, family or rng.choice(families)], count)


def layers(art: Art, ink: paint.Colour) -> list[tuple[paint.Mask, paint.Picture]]:
    """Gives the picture as an icon; one with no colours of its own is drawn in `ink`."""
    opacity, colours = art[..., 3].astype(np.float32) / 255, art[..., :3].astype(np.float32)
    plain = colours[opacity > 0.5].min(initial=255) > 250
    return [(opacity, ink if plain else colours)]
