"""Players' files, at the command line."""

import json


def test_a_heic_picture_is_named(cli, tmp_path):
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99))
    for command in ("read", "solve"):
        run = cli(command, "a.heic")
        assert (run.status, "HEIC" in run.err) == (2, True)


def test_the_answer_to_an_array_says_what_size_was_read(cli):
    [answer] = cli("solve", "-", "--json", stdin="[[1, 10, 1, 11],\n [1, 1, 1, 12]]").json
    assert (answer["width"], answer["height"], answer["mines"]) == (4, 2, [[1, 0]])


def test_the_simulator_plays_a_board_file_and_a_position(cli, tmp_path):
    (tmp_path / "easy.mbf").write_bytes(bytes([5, 4, 0, 1, 4, 3]))
    (tmp_path / "cruel.mbf").write_bytes(bytes([5, 4, 0, 1, 0, 0]))
    (tmp_path / "coin.mine").write_text("2x2x1\n1H\n1H\n")

    def results(*arguments):
        return [
            game["result"]
            for game in cli("play", "minesweeper", "--json", "--board", *arguments).json
        ]

    assert (results("easy.mbf"), results("cruel.mbf")) == (["won"], ["lost"])
    assert set(results("coin.mine", "--games", 20, "--seed", 1)) == {"won", "lost"}
    assert cli("solve", "cruel.mbf", "--json").json[0]["mines"] == []


def test_a_board_file_is_played_by_its_own_rule_for_the_first_click(cli, tmp_path):
    fresh = {"rows": ["." * 9] * 9, "mines": 10, "first_click": "opening"}
    (tmp_path / "a.json").write_text(json.dumps(fresh))
    best = cli("solve", "a.json", "--json").json[0]["best"]
    assert best != [0, 0]
    assert str(best) in cli("play", "minesweeper", "--board", "a.json").out.splitlines()[1]
