"""Special gems and the multiplier, as they are followed from frame to frame."""

from gridsight.match3 import Position, Special
from gridsight.match3.sight.motion import Motion
from harness.gems import backdrop

BARE = Position(backdrop())
FRAME = 0.05


def marked(kind, value=None):
    return Position(BARE.rows, specials=(Special(3, 4, kind, value),))


def after(*readings):
    motion = Motion(BARE, 0)
    for frame, reading in enumerate(readings, 1):
        motion.take(reading, frame * FRAME)
    return motion.position


def test_a_flame_that_flickers_out_of_sight_is_kept_but_not_for_ever():
    flame = marked("flame")
    assert after(flame, BARE, flame, BARE, BARE).specials == flame.specials
    assert after(flame, flame, *[BARE] * 40).specials == ()


def test_a_flame_of_one_frame_is_forgotten_and_so_is_a_lock_that_breaks():
    assert after(marked("flame"), BARE).specials == ()
    assert after(marked("locked"), marked("locked"), BARE).specials == ()


def test_a_special_gem_that_alone_is_unreadable_stays_and_one_in_a_gap_goes():
    star = marked("star")
    assert after(star, star, BARE.hiding({(3, 4)})) == star
    assert after(star, star, BARE.hiding({(3, 4), (3, 5), (3, 6)}), BARE) == BARE


def test_the_multiplier_rises_once_its_gem_has_gone():
    shown = [marked("multiplier", 2)] * 5
    assert after(*shown).multiplier == 1
    assert after(*shown, BARE.hiding({(3, 4), (4, 4), (5, 4)})).multiplier == 2


def test_a_score_that_floats_by_is_no_multiplier_but_a_gem_that_stays_is():
    assert after(*[marked("multiplier", 8)] * 4) == BARE
    assert after(*[marked("multiplier", 8)] * 30).multiplier == 7
