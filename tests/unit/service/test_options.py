"""Options and places, from flags, settings and forms."""

from dataclasses import dataclass, replace
from typing import Annotated

import pytest

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Box
from gridsight.core.options import BENCH, PLAY, SOLVE, WATCH, Option
from gridsight.core.places import Bundled, DesktopArea, Simulated, Url, parse_place
from gridsight.dashboard.forms import BenchForm, PlayForm
from gridsight.dashboard.wording import error_text
from gridsight.presentation import runs
from gridsight.service.games import load_game
from gridsight.service.options import OptionsByGame, options_for, series_of

MINESWEEPER, MATCH3 = load_game("minesweeper"), load_game("match3")
SETTINGS = {"level": "beginner", "skin": "meadow", "flags": True, "effort": "max", "delay": 1}


def test_places_are_parsed():
    assert parse_place("bundled", seed=3, headless=True) == Bundled(3, True)
    assert parse_place("region", "1,2,30,40") == DesktopArea(region=Box(1, 2, 30, 40))
    assert parse_place("url", "a.test", headless=True) == Url("a.test", True)
    for arguments, cause in [
        (("window", " "), "--window is empty"),
        (("screen", "", 0), "--seed is for the bundled game"),
        (("cdp", "a", None, True), "--headless is for the bundled game"),
    ]:
        with pytest.raises(BadInput, match=cause):
            parse_place(*arguments)


@pytest.mark.parametrize(
    ("command", "place", "taken"),
    [
        (PLAY, Bundled(), {"level": "beginner", "skin": "meadow", "flags": True}),
        (PLAY, Simulated(), {"level": "beginner", "flags": True}),
        (PLAY, DesktopArea(), {"flags": True}),
        (WATCH, DesktopArea(), {}),
    ],
)
def test_settings_count_only_where_they_apply(command, place, taken):
    options = options_for(MINESWEEPER, command, {}, place, SETTINGS)
    assert options == MINESWEEPER.options(effort="max", **taken)


def test_what_is_given_beats_the_settings_even_if_it_is_zero_or_the_default():
    given = {"level": "expert", "effort": "normal", "mines": 0, "flags": False}
    options = options_for(MINESWEEPER, PLAY, given, DesktopArea(), SETTINGS)
    assert (options.level, options.effort, options.mines) == ("expert", "normal", 0)


@pytest.mark.parametrize(
    ("game", "command", "given", "place", "cause"),
    [
        (MATCH3, PLAY, {"flags": True}, Simulated(), "--flags is not for match-3"),
        (MATCH3, PLAY, {"read": "dom"}, Bundled(), '--read must be "pixels"'),
        (MATCH3, PLAY, {"level": "8x8/7"}, DesktopArea(), "--level is for the bundled game"),
        (MINESWEEPER, BENCH, {"rules": "plain"}, None, "--rules is not for Minesweeper"),
        (MINESWEEPER, BENCH, {"skin": "meadow"}, None, "--skin is not for `bench"),
        (MINESWEEPER, PLAY, {"no_guess": True}, Url("a"), "--no-guess is for the bundled game"),
        (MINESWEEPER, SOLVE, {"mines": -1}, None, "--mines cannot be negative"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(game, command, given, place, cause):
    with pytest.raises(BadInput, match=cause):
        options_for(game, command, given, place)


def test_inputs_of_several_games_each_take_their_own_options(caplog):
    options = OptionsByGame(SOLVE, {"rules": "blitz", "mines": 3})
    assert (options.of(MATCH3).rules, options.of(MINESWEEPER).mines) == ("blitz", 3)
    for _ in range(2):
        options.warn_of_ignored(MINESWEEPER)
    assert caplog.messages == ["--rules is not for Minesweeper, so it is ignored."]
    with pytest.raises(BadInput, match="no rules are called 'nonsense'"):
        OptionsByGame(SOLVE, {"rules": "nonsense"})
    with pytest.raises(BadInput, match="--rules is not for Minesweeper"):
        OptionsByGame(SOLVE, {"rules": "blitz"}, "minesweeper")


def test_a_form_sends_text_and_is_refused_by_its_labels():
    request = PlayForm(mines="12", flags="on", level="beginner").request()
    assert request.options == MINESWEEPER.options(mines=12, flags=True, level="beginner")
    assert BenchForm(player="two-rule", with_logic=True).request().versus == "solver"
    for fields, said in [
        ({"mines": "many"}, "Mines in all must be a whole number"),
        ({"first_click": "lucky"}, 'First click must be "safe" or "opening".'),
        ({"player": "os:system"}, "The dashboard offers only the listed players"),
    ]:
        with pytest.raises(BadInput) as refusal:
            PlayForm(**fields).request()
        assert error_text(refusal.value).startswith(said)


def test_a_new_switch_is_stored_and_worded_only_when_it_is_on(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Wrapping(MINESWEEPER.options):
        wrap: Annotated[bool, Option("Wrap", "Join the edges.", (PLAY, BENCH))] = False

    game = replace(MINESWEEPER, options=Wrapping)
    monkeypatch.setattr(runs, "all_games", lambda: {game.name: game})
    on, off = (series_of(game, Wrapping(level="expert", wrap=x), 1, None) for x in (True, False))
    assert runs.option_phrases(on) == ["expert", "wrap"]
    assert off == series_of(MINESWEEPER, MINESWEEPER.options(level="expert"), 1, None)
