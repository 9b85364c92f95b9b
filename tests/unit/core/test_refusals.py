"""A refusal is data, which the terminal and the page each put into their own words."""

from gridsight.core.errors import NoBoard, details_of
from gridsight.core.refusals import Fault, Refusal
from gridsight.dashboard.wording import error_text

IMPOSSIBLE = Refusal(Fault.IMPOSSIBLE, (3, 4), {"sign": "2"})


def test_only_the_terminal_is_told_to_run_a_command():
    error = NoBoard(IMPOSSIBLE)
    error.tentative = {"rows": ["2"]}
    assert str(error).endswith("the 2 at [3, 4]; show the whole board, or see `gridsight doctor`")
    assert error_text(error).endswith("the 2 at [3, 4].")
    assert details_of(error)["refusal"] == {"kind": "impossible", "cell": (3, 4), "sign": "2"}
