"""One conformance suite for every `GameSpec`."""

import json
import pickle
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from rich.console import Console

import gridsight
from gridsight.core.errors import BadInput
from gridsight.core.events import GameEnded, MoveMade, Observed
from gridsight.core.files import File
from gridsight.core.loop import Loop
from gridsight.core.options import GameOptions, option_fields, series_fields
from gridsight.core.reasons import cells_in
from gridsight.core.series import Series
from gridsight.core.table import Result
from gridsight.history.records import PlayedGame
from gridsight.history.store import open_store
from gridsight.service.games import all_games
from harness import lamps
from harness.fuzzing import rarer_outcome, spoiled

GAMES = {**all_games(), "lamps": lamps.SPEC}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def simulators(game):
    """Gives a simulator with the game's defaults, and one for each other usual value."""
    variants = [
        {field.name: value}
        for field in series_fields(game.options)
        for value in (field.choices or field.option.usual)[1:2]
    ]
    series = [Series(game.name, each, effort="fast", seed=1) for each in ({}, *variants)]
    return list(map(game.simulation().simulator_for, series))


def events_of(simulator, number):
    events = []
    Loop(*simulator.replay(number), [events.append]).run()
    return events


@cache
def turns(game):
    """Gives each position of some games, with the first move that was made in it."""
    events = [event for simulator in simulators(game) for event in events_of(simulator, 0)]
    return [
        (seen.position, made)
        for seen, made in zip(events, events[1:], strict=False)  # noqa: RUF007
        if isinstance(seen, Observed) and isinstance(made, MoveMade)
    ]


def some_positions(game):
    every = turns(game)
    return [position for position, _ in every[:: max(len(every) // 4, 1)]]


def test_json_loses_nothing_of_a_position(game):
    assert turns(game)
    for position, _ in turns(game):
        data = json.loads(json.dumps(game.codec().position_to_json(position)))
        assert game.codec().position_from_json(data) == position
        assert data["game"] == game.name
        assert [len(row) for row in data["rows"]] == [data["width"]] * data["height"]


def test_a_positions_rows_can_be_typed(game):
    codec = game.codec()
    for position in some_positions(game):
        rows = codec.position_to_json(position)["rows"]
        typed = codec.position_from_file(File("typed.txt", "\r\n".join(rows).encode("utf-16")))
        assert codec.position_to_json(typed)["rows"] == rows


def test_the_typed_example_has_a_move(game):
    position = game.codec().position_from_file(File("", game.typed_example.encode()))
    answer = game.solver().analyse(position, game.options())
    assert game.codec().answer_to_json(answer, game.options())["best"]


def test_no_options_change_no_position(game):
    for position in some_positions(game):
        assert game.codec().with_options(position, game.options()) == position


def test_spoiled_json_is_answered_or_refused(game):
    codec, options = game.codec(), game.options(effort="fast")

    def answer(data):
        found = game.solver().analyse(codec.position_from_json(data), options)
        json.dumps(codec.answer_to_json(found, options))

    inputs = spoiled(codec.position_to_json(some_positions(game)[-1]), ["id"])
    assert rarer_outcome(answer, inputs, 100) > 0


def test_every_player_makes_legal_moves(game):
    solver = game.solver()
    assert solver.player_names()[0] == "solver"
    assert all(solver.is_legal(position, made.move) for position, made in turns(game))
    position, made = turns(game)[-1]
    for name in solver.player_names():
        player = solver.create_player(game.options(player=name, effort="fast"))
        assert solver.is_legal(position, player.decide(position).moves[0])
    assert not solver.is_legal(position, replace(made.move, action="juggle"))
    assert not solver.is_legal(position, replace(made.move, cells=((999, 0), (999, 1))))
    with pytest.raises(BadInput):
        solver.create_player(game.options(player="nobody"))


def test_reasons_are_stored_as_data_and_name_the_cells_of_their_sentence(game):
    moves = tuple(made for _, made in turns(game))
    with open_store() as store:
        store.add_played(1, PlayedGame(1, "won", "", None, moves))
        stored = store.played_game(1, 1).moves
    assert stored == moves
    for made in stored:
        assert {reason.rule for reason in made.move.reasons} <= game.wording().keys()
        sentence = game.explain(made.move)
        named = {(int(x), int(y)) for x, y in re.findall(r"\[(\d+), (\d+)\]", sentence)}
        assert sentence.endswith(".")
        assert named <= set(cells_in(made.move.reasons))


def test_an_answer_is_shown_in_every_way_that_the_game_offers(game):
    options, console = game.options(effort="fast"), Console(width=10_000)
    for position in some_positions(game):
        answer = game.solver().analyse(position, options)
        data = json.loads(json.dumps(game.codec().answer_to_json(answer, options)))
        assert data["best"] and data["strategy"]
        assert game.codec().hints_to_json(position, answer)["answer"]["reason"] == data["reason"]
        for shown in (
            game.terminal().show_hint(position, answer),
            game.terminal().show_answer(position, answer, options),
        ):
            with console.capture() as printed:
                console.print(shown, markup=False)
            assert data["reason"] in printed.get()
    if game.painter:
        position, made = turns(game)[-1]
        plain = game.painter().draw_move(position, None)
        assert plain.tobytes() != game.painter().draw_move(position, made.move).tobytes()


def test_a_range_of_games_depends_on_nothing_else(game):
    simulator = simulators(game)[0]
    whole = simulator.play(0, 3)
    assert pickle.loads(pickle.dumps(simulator)).play(1, 2).results == whole.results[1:]
    assert game.simulation().simulator_for(simulator.series).series == simulator.series
    assert simulator.series.scored == game.scored
    [ending] = (event for event in events_of(simulator, 2) if isinstance(event, GameEnded))
    assert whole.results[2] == (ending.score if game.scored else ending.result is Result.WON)


def test_every_value_that_a_form_offers_is_taken(game):
    for name, field in option_fields(game.options).items():
        for value in filter(None, (*field.choices, *field.option.usual, field.option.example)):
            assert getattr(game.options(**{name: value}), name) == value
        if field.choices or field.option.usual:
            with pytest.raises(BadInput):
                game.options(**{name: "nonsense"})


def test_games_agree_on_the_type_of_an_option_that_they_share(game):
    for other in GAMES.values():
        theirs = option_fields(other.options)
        for name, field in option_fields(game.options).items():
            assert theirs.get(name, field).kind is field.kind


def test_no_shared_layer_names_a_games_own_option():
    names = {name for game in GAMES.values() for name in option_fields(game.options)}
    names -= option_fields(GameOptions).keys()
    spellings = "|".join(name.replace("_", "[-_]") for name in names)
    # As a flag, a form's field or an attribute of some options.
    pattern = re.compile(rf'(--|name="|\b(options|series|fields)\.)({spellings})\b')
    package = Path(gridsight.__file__).parent
    found = [
        f"{path.relative_to(package)}: {match[0]}"
        for path in package.rglob("*")
        if path.suffix in (".py", ".js", ".html")
        and path.relative_to(package).parts[0] not in GAMES
        for match in pattern.finditer(path.read_text("utf-8"))
    ]
    assert found == []
