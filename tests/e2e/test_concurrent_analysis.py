"""The dashboard reads screenshots for several clients while it plays by pixels."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from gridsight.dashboard.server import serve
from gridsight.vision.images import encoded
from harness.boards import draw_board, game_in_progress, on_desktop

CLIENTS = 4


@pytest.mark.browser
@pytest.mark.usefixtures("browser")
def test_four_clients_get_the_answers_of_one_while_a_pixel_game_is_finished():
    positions = [game_in_progress(seed, turns=3) for seed in range(CLIENTS)]
    shots = [encoded(on_desktop(draw_board(each.rows))[0]) for each in positions]
    with serve(0) as dashboard, httpx2.Client(trust_env=False, timeout=120) as client:

        def route(name):
            return dashboard.url.replace("/?", f"/api/{name}?")

        def analyse(shot):
            return client.post(route("analyse"), content=shot).json()

        def play():
            return client.get(route("state")).json()["play"]

        def analyse_until_play_ends(shot):
            answers = []
            while play()["busy"]:
                answers.append(analyse(shot))
            return answers

        alone = list(map(analyse, shots))
        assert [tuple(each["position"]["rows"]) for each in alone] == [p.rows for p in positions]

        form = {"read": "pixels", "level": "beginner", "no_guess": True, "seed": 1, "games": 2}
        client.post(route("play"), json=form).raise_for_status()
        with ThreadPoolExecutor(CLIENTS) as clients:
            together = clients.map(analyse_until_play_ends, shots)
        ended = play()

    assert (ended["failed"], ended["totals"].get("wins")) == (False, 2), ended["message"]
    for expected, answers in zip(alone, together, strict=True):
        assert answers
        assert answers == [expected] * len(answers)
