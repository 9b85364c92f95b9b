from dataclasses import replace

from gridsight.history.store import open_store
from gridsight.minesweeper import Position
from gridsight.minesweeper.game import SPEC
from gridsight.service.games import load_game
from gridsight.service.keeping import GameKeeper
from gridsight.service.reviewing import game_numbers, review_stored, watched_reviews
from harness.planted import PlantedGame


def kept(views, game=SPEC):
    """Gives the reviews of the games in these positions, which are seen a second apart."""
    with GameKeeper(game, game.options()) as keeper:
        for second, view in enumerate(views):
            keeper.see(view, second)
    if keeper.run is None:
        return []
    with open_store() as store:
        run = store.run(keeper.run)
        assert run.kind == "watch"
        return [review_stored(store, run, number, False) for number in game_numbers(store, run)]


def boards(*games, mines=2):
    return [Position(rows.split(), mines) for rows in games]


def test_games_seen_click_by_click_show_their_planted_mistakes():
    games = [PlantedGame(seed, "intermediate") for seed in range(6)]
    reviews = [each.to_json() for each in kept([view for game in games for view in game.views])]
    for game, review in zip(games, reviews, strict=True):
        found = [(fault["move"], fault["kind"]) for fault in review["faults"]]
        assert found == [(move, kind) for move, _, kind in game.faults]
        assert (review["clicks"], review["result"]) == (len(game.views) - 1, game.views[-1].state)
        assert (review["seconds"], review["clicks_inferred"]) == (len(game.views) - 2, True)
    with open_store() as store:
        assert [each.to_json() for each in watched_reviews(store, 2)] == reviews[:-3:-1]


def test_clicks_that_fall_between_two_looks_are_given_no_fault():
    for seed in range(8):
        views = PlantedGame(seed, "intermediate", ()).views
        [review] = kept([*views[:2], *views[2:-1:5], views[-1]])
        assert {fault["kind"] for fault in review.to_json()["faults"]} <= {"worse-guess"}
        assert review.position_before(review.to_json()["clicks"]).rows == views[-1].rows


def test_flags_and_chords_are_worked_out_and_a_loss_shows_the_whole_board():
    views = boards(
        "..... ..... .....", "..... 11211 00000", "F.... 11211 00000", "XX2*. 11211 00000"
    )
    [review] = kept([*views, views[-1]])
    moves = [(move["action"], move["t"]) for move in review.moves_json()["moves"]]
    assert moves == [("open", 0), ("flag", 1), ("chord", 2)]
    found = review.to_json()
    assert ([fault["kind"] for fault in found["faults"]], found["bbbv"]) == (["blunder"], 4)


def test_a_game_joined_late_misread_and_left_is_still_kept():
    views = boards("..... 11211 00000", "..... 11811 00000", "1.... 11211 00000", "..... .....")
    [review] = kept(views)
    found = review.to_json()
    assert (found["result"], found["clicks"], found["bbbv"]) == ("stopped", 1, None)


def test_a_move_that_the_usual_total_proves_is_no_guess():
    views = [
        replace(view, mines_assumed=True) for view in boards("1... ....", "1..0 ....", mines=1)
    ]
    [review] = kept(views)
    assert review.to_json()["guesses"] == 0


def test_nothing_is_kept_without_a_move_or_a_coach():
    assert kept(boards("..... .....", "F.... .....", ".X.*. 11211")[:2]) == []
    assert kept([object()], load_game("match3")) == []
