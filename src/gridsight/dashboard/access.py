"""Keeps other sites, and other users of this machine, away from the dashboard."""

import secrets

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_POLICY_VIOLATION = 1008


class AccessGuard:
    """Refuses a request with a foreign Host or Origin, or one to `/api` without the token.

    The Host stops DNS rebinding. Browsers let any page open a WebSocket, hence the Origin.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (refusal := self._refusal(HTTPConnection(scope))):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        origins = {f"http://{host}" for host in self._hosts}
        if request.headers.get("host") not in self._hosts:
            return "This server answers only to its own address."
        if not set(request.headers.getlist("origin")) <= origins:
            return "This server answers only to its own pages."
        given = request.query_params.get("token", "").encode()
        if request.scope["path"].startswith("/api") and not secrets.compare_digest(
            given, self._token
        ):
            return "The token is missing or out of date. Open the address that Gridsight printed."
        return None
