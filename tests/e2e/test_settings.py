"""The settings file, at the command line."""

from harness.samples import SETTINGS


def test_the_file_gives_defaults_and_the_command_line_overrides_them(cli, own_home):
    own_home.mkdir()
    (own_home / "settings.toml").write_text(SETTINGS)
    play = ("play", "minesweeper", "--simulator", "--quiet")
    cli(*play), cli(*play, "--effort", "normal")
    runs = [(run["level"], run["effort"]) for run in cli("history", "--json").json]
    assert runs == [("beginner", "fast"), ("beginner", "normal")]
    assert "expert" in cli("bench", "minesweeper", "--games", 1, "--jobs", 1).out
    (own_home / "settings.toml").write_text("\nefort = 1")
    refused = cli(*play)
    assert (refused.status, "settings.toml: line 2" in refused.err) == (2, True)
