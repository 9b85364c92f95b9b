"""What a game's words are taken to mean."""

import pytest

from gridsight.core.geometry import Box
from gridsight.screens.following.captions import Caption, Role
from gridsight.screens.following.meanings import Purpose, Said, lines_of, meaning_of, purpose_of


def caption(text, role=Role.CONTROL, name=""):
    return Caption(text, Box(0, 0, 90, 30), role, name)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("You WON!", Said.WON),
        ("Game over\nYou win in 12 s", Said.WON),
        ("恭喜你赢了", Said.WON),
        ("BOOM! You hit a mine.", Said.LOST),
        ("Level Complete!", Said.WON),
        ("Game Over", Said.OVER),
        ("You win\nYou lose", Said.OVER),
        ("Paused\nPlay again", Said.PAUSED),
        ("Boom! 2 lives left", None),
        ("Wins: 3", None),
        ("Won: 3", None),
        ("Lost 2", None),
        ("Games won: 3", None),
        ("Pause", None),
        ("If you open every cell that holds no mine, " * 3 + "you win.", None),
    ],
)
def test_announcements(text, said):
    assert meaning_of(lines_of([caption(text)])) is said


def test_an_advert_announces_nothing():
    assert meaning_of(lines_of([caption("Congratulations, you won!", Role.FOREIGN)])) is None


@pytest.mark.parametrize(
    ("control", "purpose"),
    [
        (caption("New game"), Purpose.RESTART),
        (caption("↻ Play Again!"), Purpose.RESTART),
        (caption("Restart (R)"), Purpose.RESTART),
        (caption("重新开始"), Purpose.RESTART),
        (caption("🙂"), Purpose.RESTART),
        (caption("", name="smiley-button"), Purpose.RESTART),
        (caption("pleayagain", Role.SPELLED), Purpose.RESTART),
        (caption("nevwwv gamme", Role.SPELLED), Purpose.RESTART),
        (caption("🚩"), Purpose.FLAG_MODE),
        (caption("Flag mode: off"), Purpose.FLAG_MODE),
        (caption("🚩 10"), None),
        (caption("", name="interface"), None),
        (caption("New game pack"), None),
        (caption("Retry for $1"), None),
        (caption("Restart 0.99"), None),
        (caption("Reset scores"), None),
        (caption("Play now"), None),
        (caption("more games", Role.SPELLED), None),
    ],
    ids=lambda value: value[0] or value[3] if isinstance(value, Caption) else "",
)
def test_purposes(control, purpose):
    assert purpose_of(control) is purpose
