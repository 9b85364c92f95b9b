"""Pictures of known positions, in a plain skin that the networks were not trained on."""

import random

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.tables.simulated import SimulatedTable

INKS = [(200, 60, 20), (30, 130, 20), (20, 20, 210), (120, 20, 90), *[(20, 60, 120)] * 4]


def game_in_progress(seed, level=(16, 12, 30), turns=6, flags=True):
    table = SimulatedTable.at_level(Level(*level), seed, "opening")
    player = SolverPlayer(flags)
    for _ in range(turns):
        seen = table.observe()
        moves = () if seen.result else player.decide(seen.position).moves
        for move in moves:
            if not move.guess:
                table.perform(move)
    return table.observe().position


def draw_tile(sign, side, glyphs=None):
    covered = sign in ".Fx"
    tile = np.full((side, side, 3), (70, 70, 70), np.uint8)
    tile[1:-1, 1:-1] = (190, 140, 90) if covered else (235, 235, 225)
    if glyphs and sign in glyphs:
        glyphs[sign](tile)
    elif sign == "F":
        cv2.line(tile, (side // 3, side // 5), (side // 3, side * 4 // 5), (20, 20, 20), 2)
        cloth = np.array([[0.36, 0.2], [0.8, 0.37], [0.36, 0.55]]) * side
        cv2.fillPoly(tile, [cloth.astype(np.int32)], (20, 20, 230), cv2.LINE_AA)
    elif sign in "12345678":
        font, scale = cv2.FONT_HERSHEY_DUPLEX, side / 40
        (width, height), _ = cv2.getTextSize(sign, font, scale, 2)
        corner = ((side - width) // 2, (side + height) // 2 - 1)
        cv2.putText(tile, sign, corner, font, scale, INKS[int(sign) - 1], 2, cv2.LINE_AA)
    return tile


def draw_board(rows, side=30, glyphs=None):
    return np.vstack([np.hstack([draw_tile(sign, side, glyphs) for sign in row]) for row in rows])


def on_desktop(board, seed=0, size=(900, 700), counter=None):
    """Draws the board in a window among lines of text, and gives the picture and its box."""
    rng = random.Random(seed)
    image = np.full((size[1], size[0], 3), 250, np.uint8)
    for y in range(20, size[1], 22):
        words = "".join(rng.choices("abcdefghij   klmnop 0123", k=120))
        cv2.putText(
            image, words, (5, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (30, 30, 30), 1, cv2.LINE_AA
        )
    height, width = board.shape[:2]
    left, top = rng.randint(40, size[0] - width - 40), rng.randint(90, size[1] - height - 40)
    image[top - 70 : top + height + 25, left - 25 : left + width + 25] = (205, 205, 205)
    image[top : top + height, left : left + width] = board
    if counter:
        font = cv2.FONT_HERSHEY_DUPLEX
        cv2.putText(image, counter, (left + 10, top - 25), font, 0.7, (0, 0, 0), 1, cv2.LINE_AA)
    return image, Box(left, top, left + width, top + height)
