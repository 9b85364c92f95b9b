"""A Minesweeper skin drawn at random: tile faces, a typeface, a palette and icons."""

from random import Random

import cv2
import numpy as np

from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, PRINTED_ZERO, START
from training import artwork, css, icons, paint
from training.faces import Face
from training.glyphs import any_font, any_typeface, slanted, text_mask, thicken
from training.paint import Colour, Mask, Picture
from training.positions import Signs

# "strewn" has no lines at all, only a picture in each cell; "plain" has not even that.
_FAMILIES = {
    "bevel": 30, "spaced": 25, "checker": 14, "ruled": 17, "strewn": 3, "plain": 3, "terminal": 8,
    "emoji": 4,
}  # fmt: skip
_TOPICS = {
    "F": ["pennant", "pennant", "pennant", "pennant", "flag", "flag", "pin"],
    "*": ["bomb", "bomb", "bomb", "skull"],
    "X": ["blast"],
    "?": ["question"],
}
_LETTERS = {"F": "FFFFP!", "*": "***M@BBx", "X": "XXx*", ".": "..#-_?+~", "0": "000  .-"}
_LETTERS_LOOK_LIKE = dict.fromkeys("M@B#+~x", NOT_A_TILE) | dict.fromkeys(".-_", ".")
_LETTERS_LOOK_LIKE |= {"P": "F", "!": "F", "0": PRINTED_ZERO, " ": "0"}
_USUAL_HUES = (0.62, 0.33, 0.0, 0.7, 0.02, 0.5, 0.8, 0.1)


class Skin:
    """Draws the tile for any sign, `size` pixels a side."""

    def __init__(self, rng: Random, size: int) -> None:
        self.rng, self.size = rng, size
        self.crisp = size <= 24 and rng.random() < 0.5
        self.family = rng.choices(*zip(*_FAMILIES.items(), strict=True))[0]
        self._choose_colours()
        self._choose_faces()
        self._choose_lettering()
        self.appearances: dict[str, str] = {}
        """What a sign looks like by itself, where that is not what it means."""
        self._letters: dict[str, str] = {}
        self._pictures: dict[str, artwork.Art] = {}
        self._choose_marks()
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
        self.blank_colour = paint.surface_colour(rng) if rng.random() < 0.07 else None
        alike = self.family in ("strewn", "terminal", "emoji")
        if alike or (self.family == "ruled" and rng.random() < 0.08):
            if self.family == "terminal" and rng.random() < 0.7:
                self.hidden_colour = paint.grey(rng.choice([0, 0, 30, 255]))
            self.open_colour, self.tinted_digits = self.hidden_colour, False
            self.blank_colour = None

    def _choose_faces(self) -> None:
        rng, gap, rounding = self.rng, 0.0, 0.5
        if self.family == "spaced":
            gap = max(1, self.size * rng.uniform(0.03, 0.22))
            rounding = max(0.5, self.size * rng.choice([0, 0.06, rng.uniform(0, 0.25)]))
            rounding = (self.size - gap) / 2 if rng.random() < 0.04 else rounding
        hidden, opened = {
            "bevel": (["raised"], ["ruled", "ruled", "ruled", "boxed", "sunken"]),
            "spaced": (["flat", "flat", "flat", "raised", "boxed"], ["flat"] * 4 + ["boxed"]),
            "ruled": (["ruled", "boxed"], ["ruled", "boxed"]),
        }.get(self.family, (["flat"], ["flat"]))
        if self.family == "bevel" and rng.random() < 0.12:
            opened = ["flat"]
        self.hidden_face = Face(rng, self.size, rng.choice(hidden), gap, rounding)
        self.open_face = Face(rng, self.size, rng.choice(opened), gap, rounding)
        if self.family == "ruled" and rng.random() < 0.5:
            self.open_face = self.hidden_face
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
        self.glyph_height = max(7, round(self.room * rng.triangular(0.12, 0.95, 0.5)))
        self.stretch = rng.choice([1, 1, rng.uniform(0.65, 1.35)])
        self.offset = [rng.gauss(0, 0.03) * self.size for _ in "xy"]
        self.slant = rng.uniform(-0.25, 0.25) if rng.random() < 0.08 else 0
        self.one_ink = rng.random() < 0.2
        self.usual_inks = rng.random() < 0.5
        self.ink = paint.ink_on(rng, self.open_colour)
        self.faintness = rng.uniform(0.4, 0.75) if rng.random() < 0.08 else 0
        self.rim = rng.choice([None] * 7 + ["outline", "shadow"]) if self.size > 18 else None

    def _choose_marks(self) -> None:
        """Chooses the signs that are drawn as a letter, an emoji or a bare colour."""
        rng, typed, emoji = self.rng, self.family == "terminal", self.family == "emoji"
        same_faces = self.open_colour is self.hidden_colour and self.open_face is self.hidden_face
        if same_faces or rng.random() < 0.14:
            self._letters["0"] = "0"
        for sign, letters in _LETTERS.items():
            if typed or rng.random() < {"F": 0.1, "*": 0.12, "X": 0.08, ".": 0.02}.get(sign, 0):
                self._letters[sign] = rng.choice(letters)
        if typed and self._letters["0"] != " " and rng.random() < 0.3:
            self._letters["."] = " "
        while typed and self._letters["0"] == self._letters["."]:
            self._letters["."] = rng.choice("#?+")
        for sign, letter in self._letters.items():
            self.appearances[sign] = _LETTERS_LOOK_LIKE.get(letter, letter)
        family = rng.choice(artwork.EMOJI_SETS)
        topics = {s: rng.choice(t) for s, t in _TOPICS.items() if emoji or rng.random() < 0.3}
        topics |= {s: "other" for s in "F*.0" if rng.random() < (0.3 if emoji else 0.025)}
        if emoji:
            topics = {".": "square", **{digit: digit for digit in "12345678"}} | topics
        for sign, topic in topics.items():
            if sign not in self._letters:
                self._pictures[sign] = artwork.pick(rng, topic, family if sign.isdigit() else None)[
                    0
                ]
                self.appearances |= {sign: NOT_A_TILE} if topic == "other" else {}
        if "F" not in self._letters | self._pictures and rng.random() < 0.06:
            self._letters["F"], self.appearances["F"] = "", "."
        if "*" not in self._letters | self._pictures and rng.random() < 0.05:
            self._letters["*"] = ""

    def appearance(self, sign: str) -> str:
        """Gives the tile network's class for a sign of this skin."""
        return self.appearances.get(sign, sign)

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
        rng, letter = self.rng, self._letters.get(sign)
        if sign == START:
            return self._marked_as_start()
        covered = sign in ".F?" or (sign == "*" and rng.random() < 0.4)
        face = (
            self.hidden_face if covered != (rng.random() < 0.05 * (sign == "F")) else self.open_face
        )
        ground = self.hidden_colour if covered else self.open_colour
        if sign in "12345678" and self.tinted_digits:
            share = rng.choice([0.4, 0.4, 0.9])
            ground = (1 - share) * ground + share * paint.hsv(rng.random(), 0.7, ground.max() / 255)
        if sign == "0" and self.blank_colour is not None:
            ground = self.blank_colour
        if (sign, letter) == ("*", ""):
            ground = paint.red(rng)
        elif letter == "" or (sign in "F*" and rng.random() < 0.15):
            ground = paint.ink_on(rng, ground)
        elif sign == "*" and rng.random() < 0.2:
            ground = paint.red(rng)
        if sign == "X":
            ground, icon = self._blunder(ground)
        tile = face.draw(ground, self.grout)
        if sign in "F*" and rng.random() < 0.08:
            self._outline(tile, face, paint.ink_on(rng, ground))
        if self.tufts and (covered or self.family == "strewn"):
            icons.draw(tile, self.tufts, 0, 0, self.size, False)
        if self.plate and sign.isdigit() and (sign != "0" or self.family == "strewn"):
            icons.draw(tile, self.plate, 1, 1, self.size - 2, False)
            ground = self.plate[-1][1]
        if letter is not None:
            self._write_letter(tile, letter, ground)
        elif sign in self._pictures:
            layers = artwork.layers(self._pictures[sign], paint.ink_on(rng, ground))
            self._place(tile, layers, 0.9 if self.family == "emoji" else None)
        elif sign in "12345678":
            self.write(tile, self.typeface(sign), self._digit_ink(int(sign), ground))
        elif sign == "?":
            self._question(tile, ground)
        elif sign in "F*":
            self._place(tile, (icons.flag if sign == "F" else icons.mine)(rng, ground))
        elif sign == "X":
            self._place(tile, icon)
        return tile

    def _outline(self, tile: Picture, face: Face, colour: Colour) -> None:
        reach = 2 * max(1, self.size // 20) + 1
        inner = cv2.erode(face.body, np.ones((reach, reach), np.uint8), borderValue=(0,))
        paint.stamp(tile, face.body - inner, colour)

    def _write_letter(self, tile: Picture, letter: str, ground: Colour) -> None:
        ink = self._digit_ink(self.rng.randint(1, 8), ground)
        if letter in (".", "-", "_", "~"):
            mask = text_mask(any_font(self.rng), letter, round(1.3 * self.glyph_height))
            low = self.glyph_height // 3 * (letter in "._")
            paint.stamp(tile, mask, ink, (self.size - mask.shape[1]) // 2, self.size // 2 + low)
        elif letter.strip():
            glyph = self.typeface("0") if letter == "0" else text_mask(any_font(self.rng), letter)
            self.write(tile, glyph, ink)

    def _marked_as_start(self) -> Picture:
        """A no-guess game puts a green cross, or a star or dot, on the safe first tile."""
        rng, tile = self.rng, self.tile(".").copy()
        green = paint.hsv(rng.uniform(0.27, 0.42), rng.uniform(0.7, 1), rng.uniform(0.4, 0.9))
        if np.abs(green - self.hidden_colour).max() < 60:
            green = paint.grey(255)
        dot = [(icons.disc(0.5, 0.5, 0.35), green)]
        star = [(icons.star(rng, 5, 0.22), rng.choice([green, paint.hsv(0.13, 0.9, 1)]))]
        emoji = artwork.layers(artwork.pick(rng, "star")[0], paint.hsv(0.13, 0.9, 1))
        mark = rng.choice([icons.cross(rng, green)] * 3 + [dot, star, emoji, emoji])
        self._place(tile, mark, rng.uniform(0.35, 0.85))
        return tile

    def _digit_ink(self, digit: int, ground: Colour) -> Colour:
        rng = self.rng
        usual = paint.hsv(_USUAL_HUES[digit - 1], rng.uniform(0.6, 1), rng.uniform(0.45, 1))
        ink = self.ink if self.one_ink else usual
        legible = np.abs(ink - ground).max() > 60
        if not (legible and (self.one_ink or self.usual_inks)):
            ink = paint.ink_on(rng, ground)
        return ink + self.faintness * (ground - ink)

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

    def _place(self, tile: Picture, icon: icons.Icon, share: float | None = None) -> None:
        side = max(8, round(self.room * (share or self.rng.uniform(0.35, 0.98))))
        left, top = (round((self.size - side) / 2 + shift) for shift in self.offset)
        icons.draw(tile, icon, left, top, side, self.crisp)

    def board(self, rows: Signs) -> Picture:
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

    def _edge_the_open_area(self, picture: Picture, rows: Signs) -> None:
        covered = np.array([[not sign.isdigit() for sign in row] for row in rows], np.float32)
        covered = np.kron(covered, np.ones((self.size, self.size), np.float32))
        reach = 2 * max(1, round(self.size * self.rng.uniform(0.04, 0.1))) + 1
        edge = cv2.dilate(covered, np.ones((reach, reach), np.uint8)) - covered
        paint.stamp(picture, edge, paint.shade(self.hidden_colour, -35))


class CssSkin(Skin):
    """A skin whose tiles Chromium drew."""

    def __init__(self, rng: Random) -> None:
        drawn = rng.choice(css.css_tiles())
        super().__init__(rng, drawn.pictures.shape[1])
        self._drawn = dict(zip(css.SIGNS, drawn.pictures.astype(np.float32), strict=True))
        self.family, self.checker, self.appearances = "css", 0, drawn.appearances
        self.hidden_colour, self.open_colour = (np.median(self._drawn[s], (0, 1)) for s in ".0")
        self.grout, self.glyph_height = self._drawn["."][-1, -1], self.size // 2

    def draw(self, sign: str) -> Picture:
        return self._drawn[sign].copy() if sign in self._drawn else super().draw(sign)


def any_skin(rng: Random) -> Skin:
    if rng.random() < 0.35:
        return CssSkin(rng)
    return Skin(rng, rng.choice([12, 14, 16, 16, 16, 18, 20, 21, 24, 25, 28, 30, 32, 36, 44, 56]))
