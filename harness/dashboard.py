"""Works the dashboard's page as a person would."""

from playwright.sync_api import expect

from gridsight.presentation.positions import hint_json
from gridsight.service.games import load_game
from gridsight.service.watching import Hint

expect.set_options(timeout=60_000)


def fill(tab, form, **values):
    expect(tab.locator(f"#{form}-form")).to_be_visible()
    for summary in tab.locator(
        f"#{form}-form details:not([open]) summary:visible"
    ).element_handles():
        summary.click()
    for name, value in values.items():
        field = tab.locator(f"#{form}-form [name={name}]")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def rows_of(tab, board):
    read = "(rows) => rows.slice(1).map((r) => [...r.cells].map((c) => c.dataset.sign).join(''))"
    return tab.locator(f"#{board} tr").evaluate_all(read)


def hints_for(name, position):
    """Gives what `watch` sends to the page for a position."""
    game = load_game(name)
    return hint_json(Hint(game, position, game.solver().analyse(position, game.options())))
