"""A Minesweeper skin drawn at random: tile faces, a typeface, a palette and icons."""

from random import Random

import cv2
import numpy as np

from training import icons, paint
from training.glyphs import any_typeface, slanted, thicken
from training.paint import Colour, Mask, Picture

# "strewn" has no lines at all, only a picture in each cell.
_FAMILIES = {"bevel": 33, "spaced": 31, "checker": 15, "ruled": 16, "strewn": 5}
_EMOJI = {"F": "🚩🚩🚩⛳🏁", "*": "💣", "X": "💥", "?": "❓"}
_USUAL_HUES = (0.62, 0.33, 0.0, 0.7, 0.02, 0.5, 0.8, 0.1)


class Face:
    """The look of an empty tile, apart from its colour."""

    def __init__(self, rng: Random, size: int, relief: str, gap: float, rounding: float) -> None:
        self.relief = relief
        y, x = np.mgrid[:size, :size].astype(np.float32) + 0.5
        self.body = _rounded_square(x, y, size, gap, rounding)
        self.light = np.zeros((size, size), np.float32)
        near, far = np.minimum(x, y) - gap / 2, size - np.maximum(x, y) - gap / 2
        strength = rng.choice([rng.uniform(14, 40), rng.uniform(30, 130)])
        if relief in ("raised", "sunken"):
            depth = max(1, round(size * rng.uniform(0.03, 0.16 if relief == "raised" else 0.08)))
            sign = 1 if relief == "raised" else -1
            self.light[(near < depth) & (near < far)] = sign * strength
            self.light[(far < depth) & (far <= near)] = -sign * strength * rng.uniform(0.6, 1.4)
        elif relief in ("ruled", "boxed"):
            edge = np.minimum(near, far) if relief == "boxed" else rng.choice([near, far])
            line = edge < max(1, round(size * rng.uniform(0.01, 0.07)))
            if rng.random() < 0.08:
                line &= (x + y) % 2 < 1
            self.light[line] = strength * rng.choice([-1, -1, -1, 1, 2])
        self._add_sheen(rng, x / size, y / size)

    def _add_sheen(self, rng: Random, x: Mask, y: Mask) -> None:
        kind, amount = rng.random(), rng.uniform(-45, 45)
        if kind < 0.12:
            self.light += amount * (y - 0.5 + rng.choice([0, 1]) * (x - 0.5))
        elif kind < 0.2:
            self.light += amount * 3 * ((x - 0.5) ** 2 + (y - 0.5) ** 2)
        elif kind < 0.27:
            ring = np.maximum(abs(x - 0.5), abs(y - 0.5)) - rng.uniform(0.32, 0.42)
            self.light += amount * 0.6 * (abs(ring) < 0.025)
        elif kind < 0.34:
            self.light += (
                amount * 0.5 * paint.smooth_noise(rng, *x.shape, rng.randint(4, 14))[..., 0]
            )
        elif kind < 0.38:
            self.light += abs(amount) * (y + rng.uniform(-0.6, 0.6) * (x - 0.5) < 0.45)
        elif kind < 0.44:
            ring = np.maximum(abs(x - 0.5), abs(y - 0.5)) - rng.uniform(0.36, 0.44)
            self.light += np.where(ring > 0, -abs(amount), 0) + 70 * (abs(ring + 0.03) < 0.02)

    def draw(self, colour: Colour, grout: Colour) -> Picture:
        light = self.light
        if self.relief in ("ruled", "boxed"):
            # A line must stay visible on black and on white.
            level = paint.brightness(colour)
            light = abs(light) if level < 25 else -abs(light) if level > 240 else light
        tile = np.clip(colour + light[..., None], 0, 255)
        return grout + self.body[..., None] * (tile - grout)


def _rounded_square(x: Mask, y: Mask, size: int, gap: float, rounding: float) -> Mask:
    reach = size / 2 - gap / 2 - rounding
    beyond = np.hypot(*(np.maximum(abs(axis - size / 2) - reach, 0) for axis in (x, y)))
    return np.clip(rounding - beyond + 0.5, 0, 1) if gap else np.ones_like(x)


class Skin:
    """Draws the tile for any sign, `size` pixels a side."""

    def __init__(self, rng: Random, size: int) -> None:
        self.rng, self.size = rng, size
        self.crisp = size <= 24 and rng.random() < 0.5
        self.family = rng.choices(*zip(*_FAMILIES.items(), strict=True))[0]
        self._choose_colours()
        self._choose_faces()
        self._choose_lettering()
        self._tiles: dict[tuple[str, bool], Picture] = {}

    def _choose_colours(self) -> None:
        rng = self.rng
        self.hidden_colour = self.open_colour = paint.surface_colour(rng)
        if self.family != "bevel" or rng.random() < 0.6:
            shift = rng.uniform(10, 60) * rng.choice([1, 1, -1])
            self.open_colour = paint.shade(self.hidden_colour, shift)
        if rng.random() < (0.85 if self.family == "checker" else 0.3):
            self.open_colour = paint.surface_colour(rng)
        while True:
            self.grout = paint.surface_colour(rng)
            faces = (self.hidden_colour, self.open_colour)
            if all(np.abs(self.grout - face).max() > 10 for face in faces):
                break
        checkered = self.family == "checker" or rng.random() < 0.04
        self.checker = -rng.uniform(5, 20) if checkered else 0
        self.tinted_digits = rng.random() < 0.15
        if self.family == "strewn":
            self.open_colour, self.tinted_digits = self.hidden_colour, False

    def _choose_faces(self) -> None:
        rng, gap, rounding = self.rng, 0.0, 0.5
        if self.family == "spaced":
            gap = max(1, self.size * rng.uniform(0.03, 0.22))
            rounding = max(0.5, self.size * rng.choice([0, 0.06, rng.uniform(0, 0.25)]))
            rounding = (self.size - gap) / 2 if rng.random() < 0.04 else rounding
        hidden, opened = {
            "bevel": (["raised"], ["ruled", "ruled", "ruled", "boxed", "sunken"]),
            "spaced": (["flat", "flat", "flat", "raised", "boxed"], ["flat"] * 4 + ["boxed"]),
            "checker": (["flat"], ["flat"]),
            "strewn": (["flat"], ["flat"]),
            "ruled": (["ruled", "boxed"], ["ruled", "boxed"]),
        }[self.family]
        self.hidden_face = Face(rng, self.size, rng.choice(hidden), gap, rounding)
        self.open_face = Face(rng, self.size, rng.choice(opened), gap, rounding)
        self.room = self.size - gap * 0.7
        strewn = self.family == "strewn"
        self.tufts = self.plate = None
        if strewn or rng.random() < 0.04:
            self.tufts = icons.tufts(rng, paint.shade(self.hidden_colour, -rng.uniform(15, 45)))
        if strewn or rng.random() < 0.03:
            self.plate = icons.plate(rng, paint.ink_on(rng, self.open_colour))

    def _choose_lettering(self) -> None:
        rng = self.rng
        self.typeface = any_typeface(rng)
        self.glyph_height = max(7, round(self.room * rng.uniform(0.32, 0.88)))
        self.stretch = rng.choice([1, 1, rng.uniform(0.8, 1.35)])
        self.offset = [rng.gauss(0, 0.03) * self.size for _ in "xy"]
        self.slant = rng.uniform(-0.25, 0.25) if rng.random() < 0.08 else 0
        self.one_ink = rng.random() < 0.2
        self.usual_inks = rng.random() < 0.5
        self.ink = paint.ink_on(rng, self.open_colour)
        self.rim = rng.choice([None] * 7 + ["outline", "shadow"]) if self.size > 18 else None

    def tile(self, sign: str, odd: bool = False) -> Picture:
        """`odd` is the darker square of a checkerboard."""
        key = (sign, odd and bool(self.checker))
        if key not in self._tiles:
            self._tiles[key] = (
                np.clip(self.tile(sign) + self._checker_step(sign), 0, 255)
                if key[1]
                else self.draw(sign)
            )
        return self._tiles[key]

    def _checker_step(self, sign: str) -> float:
        ground = self.open_colour if sign.isdigit() else self.hidden_colour
        return self.checker if paint.brightness(ground) > 30 else -self.checker

    def draw(self, sign: str) -> Picture:
        rng = self.rng
        covered = sign in ".F?" or (sign == "*" and rng.random() < 0.4)
        face = self.hidden_face if covered else self.open_face
        ground = self.hidden_colour if covered else self.open_colour
        if sign in "12345678" and self.tinted_digits:
            ground = 0.6 * ground + 0.4 * paint.hsv(rng.random(), 0.7, ground.max() / 255)
        if sign == "X":
            ground, icon = self._blunder(ground)
        tile = face.draw(ground, self.grout)
        if self.tufts and (covered or self.family == "strewn"):
            icons.draw(tile, self.tufts, 0, 0, self.size, False)
        if self.plate and sign.isdigit() and (sign != "0" or self.family == "strewn"):
            icons.draw(tile, self.plate, 1, 1, self.size - 2, False)
            ground = self.plate[-1][1]
        if sign in _EMOJI and rng.random() < 0.07:
            self._place(tile, icons.emoji(rng.choice(_EMOJI[sign])))
        elif sign in "12345678":
            self.write(tile, self.typeface(sign), self._digit_ink(int(sign), ground))
        elif sign == "?":
            self._question(tile, ground)
        elif sign in "F*":
            self._place(tile, (icons.flag if sign == "F" else icons.mine)(rng, ground))
        elif sign == "X":
            self._place(tile, icon)
        return tile

    def _digit_ink(self, digit: int, ground: Colour) -> Colour:
        rng = self.rng
        usual = paint.hsv(_USUAL_HUES[digit - 1], rng.uniform(0.6, 1), rng.uniform(0.45, 1))
        ink = self.ink if self.one_ink else usual
        legible = np.abs(ink - ground).max() > 60
        return ink if legible and (self.one_ink or self.usual_inks) else paint.ink_on(rng, ground)

    def write(self, tile: Picture, glyph: Mask, ink: Colour) -> None:
        height = self.glyph_height
        if self.slant:
            glyph = slanted(glyph, self.slant)
        width = round(
            min(height * self.stretch * glyph.shape[1] / glyph.shape[0], self.room * 0.85)
        )
        mask = icons.scaled(glyph, width, height, self.crisp and height >= 9)
        left = round((self.size - width) / 2 + self.offset[0])
        top = round((self.size - height) / 2 + self.offset[1])
        rim_colour = paint.grey(20 if paint.brightness(ink) > 110 else 240)
        if self.rim == "outline":
            paint.stamp(tile, thicken(mask, 1), rim_colour, left - 1, top - 1)
        elif self.rim == "shadow":
            paint.stamp(tile, mask * 0.6, rim_colour, left + 1, top + 1)
        paint.stamp(tile, mask, ink, left, top)

    def _question(self, tile: Picture, ground: Colour) -> None:
        glyph, kind = self.typeface("?"), self.rng.random()
        if kind < 0.45 and self.size >= 20:
            self._place(tile, icons.flag(self.rng, ground, thicken(glyph, 2)))
            return
        if kind > 0.88:
            glyph = np.hstack([glyph, np.zeros((len(glyph), 8), np.float32), glyph])
        self.write(tile, glyph, paint.ink_on(self.rng, ground))

    def _blunder(self, ground: Colour) -> tuple[Colour, icons.Icon]:
        """The mine that went off, or a flag that was wrong."""
        rng, kind = self.rng, self.rng.random()
        if kind < 0.45:
            alarm = paint.red(rng) if kind < 0.36 else paint.hsv(0.12, rng.uniform(0.5, 1), 1)
            return alarm, icons.mine(rng, alarm, paint.grey(rng.uniform(0, 50)))
        if kind < 0.55:
            return ground, icons.mine(rng, ground, paint.red(rng))
        if kind < 0.68:
            return ground, icons.burst(rng)
        beneath = rng.choice([icons.mine, icons.mine, icons.flag])(rng, ground)
        return ground, beneath + icons.cross(rng, paint.red(rng))

    def _place(self, tile: Picture, icon: icons.Icon) -> None:
        side = max(8, round(self.room * self.rng.uniform(0.48, 0.95)))
        left, top = (round((self.size - side) / 2 + shift) for shift in self.offset)
        icons.draw(tile, icon, left, top, side, self.crisp)

    def board(self, rows: list[str]) -> Picture:
        rng = self.rng
        strips = [
            np.hstack([self.tile(sign, (x + y) % 2 == 1) for x, sign in enumerate(row)])
            for y, row in enumerate(rows)
        ]
        picture = np.vstack(strips)
        if self.family == "checker" and rng.random() < 0.6:
            self._edge_the_open_area(picture, rows)
        if rng.random() < 0.2:
            picture += rng.uniform(5, 30) * paint.smooth_noise(rng, *picture.shape[:2], 3)
        if rng.random() < 0.3:
            left, top = (rng.randrange(n) * self.size for n in (len(rows[0]), len(rows)))
            picture[top : top + self.size, left : left + self.size] += rng.uniform(-15, 30)
        return picture

    def _edge_the_open_area(self, picture: Picture, rows: list[str]) -> None:
        covered = np.array([[not sign.isdigit() for sign in row] for row in rows], np.float32)
        covered = np.kron(covered, np.ones((self.size, self.size), np.float32))
        reach = 2 * max(1, round(self.size * self.rng.uniform(0.04, 0.1))) + 1
        edge = cv2.dilate(covered, np.ones((reach, reach), np.uint8)) - covered
        paint.stamp(picture, edge, paint.shade(self.hidden_colour, -35))
