"""What the page may send, checked and turned into the requests that the services take."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gridsight.adviser.settings import advising_from
from gridsight.core.advice import SOLVER, Advising
from gridsight.core.clues import Degree
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.game import AnyGame
from gridsight.core.options import BENCH, PLAY, option_fields
from gridsight.core.places import IN_OUR_BROWSER, PLACES, SEEDED, parse_place
from gridsight.core.validation import first_problem, model_of
from gridsight.service.benchmarking import BenchRequest
from gridsight.service.games import DEFAULT_GAME, MOST_GAMES, load_game
from gridsight.service.options import only_set, options_for
from gridsight.service.playing import PlayRequest

MAX_UPLOAD_BYTES = 64 * 2**20
_MAX_FORM_BYTES = 2**20

Delay = Annotated[float, Field(ge=0, le=3600)]
Games = Annotated[int, Field(ge=1, le=MOST_GAMES)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=4000, protected_namespaces=())


class _GameForm(Form):
    """Any further field is one of the game's own options, and is checked against their model."""

    model_config = ConfigDict(extra="allow")

    game: str = DEFAULT_GAME
    seed: Annotated[int, Field(ge=-(2**53), le=2**53)] | None = None
    games: Games | None = None
    name: str | None = None
    model: str | None = None
    model_url: str | None = None
    provider: str | None = None
    ask_below: float | None = None
    follow_model: bool = False
    model_image: bool = False
    model_timeout: float | None = None

    def adviser(self) -> Advising | None:
        return advising_from(self.model_dump())

    def game_options(self, game: AnyGame) -> dict[str, Any]:
        fields, given = option_fields(game.options), only_set(self.model_extra or {})
        for name in given.keys() - fields.keys():
            raise BadOption(name[:40], f"is not for {game.title}; leave it out")
        checked = _validated(model_of(fields.values(), Form.model_config).model_validate, given)
        values = checked.model_dump(exclude_unset=True)
        # A page must not be able to name code to load.
        if values.get("player") not in (None, *game.solver().player_names()):
            raise BadInput(
                "the dashboard offers only the listed players; run yours from a terminal"
            )
        return values


class PlayForm(_GameForm):
    mode: Literal["play", "watch"] = "play"
    place: Literal["bundled", "simulator", "screen", "window", "region", "url", "cdp"] = "bundled"
    where: str = ""
    show_browser: bool = False
    until_win: bool = False
    commentary: bool = False
    delay: Delay = 0.0
    paused: bool = False
    hints: Degree = Degree.ANSWER
    overlay: bool = False

    def request(self) -> PlayRequest:
        game, kind = load_game(self.game), PLACES[self.place]
        headless = self.mode == "play" and not self.show_browser and kind in IN_OUR_BROWSER
        seed = self.seed if kind in SEEDED else None
        place = parse_place(self.place, self.where.strip(), seed, headless)
        return PlayRequest(
            game,
            place,
            options_for(game, PLAY, self.game_options(game), place),
            games=self.games,
            until_win=self.until_win,
            adviser=self.adviser(),
            commentary=self.commentary,
            name=self.name,
        )


class BenchForm(_GameForm):
    kind: Literal["games", "positions"] = "games"
    with_logic: bool = False
    resume: int | None = None

    def request(self) -> BenchRequest:
        game, adviser = load_game(self.game), self.adviser()
        values = self.game_options(game)
        is_logic_alone = not adviser and options_for(game, BENCH, values).player in (None, SOLVER)
        return BenchRequest(
            game.name,
            values,
            seed=self.seed,
            games=self.games,
            adviser=adviser,
            versus=SOLVER if self.with_logic and not is_logic_alone else None,
            name=self.name,
        )


class ControlForm(Form):
    action: Literal["pause", "resume", "step", "stop", "yes", "no", "more"] | None = None
    delay: Delay | None = None


AnyForm = TypeVar("AnyForm", bound=BaseModel)


async def form_in(request: Request, kind: type[AnyForm]) -> AnyForm:
    return _validated(kind.model_validate_json, await body_of(request, _MAX_FORM_BYTES))


def _validated(validate: Callable[[Any], AnyForm], data: object) -> AnyForm:
    try:
        return validate(data)
    except ValidationError as error:
        name, problem = first_problem(error)
        raise BadOption(name or "the request", problem) from None


async def body_of(request: Request, limit: int) -> bytes:
    refusal = BadInput(f"it is past the limit of {limit >> 20} MB; send a smaller one")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal
    return bytes(body)
