"""Long work that the page starts, follows and stops."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError, Stopped
from gridsight.dashboard.wording import error_text, for_the_page

_log = logging.getLogger(__name__)


class Job:
    """One piece of work at a time, always on one thread, since each has a solver's memory."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self.control = Control()
        self.busy = self._failed = False
        self._settings: dict[str, Any] | None = None
        self._message = ""
        self.changes = 0

    @property
    def version(self) -> object:
        """Gives a value that differs whenever there is news."""
        control = self.control
        return self.changes, control.paused, control.model_calls, control.asking_model

    def begin(self, settings: dict[str, Any], control: Control) -> None:
        if self.busy:
            raise BadInput("one is running already; stop it first")
        self.control, self._settings, self.busy, self._failed = control, settings, True, False
        self.say("Starting…")

    def run(self, work: Callable[[], None]) -> None:
        """Does the work on the job's thread. `begin` must have been called first."""
        self._thread.submit(self._run_and_report, work)

    def say(self, message: str) -> None:
        self._message = message
        self.changes += 1

    def close(self) -> None:
        self.control.stop("the dashboard was closed")
        self._thread.shutdown()

    def _status(self) -> dict[str, Any]:
        return {
            "busy": self.busy,
            "failed": self._failed,
            "message": self._message,
            "settings": self._settings,
            "model_calls": self.control.model_calls,
            "asking_model": self.control.asking_model,
        }

    def _run_and_report(self, work: Callable[[], None]) -> None:
        notices = _Notices(self.say)
        logging.getLogger("gridsight").addHandler(notices)
        try:
            work()
        except Stopped as cause:
            self._message = f"Stopped: {cause}."
        except GridsightError as error:
            self._failed, self._message = True, error_text(error)
        # The page must learn of a fault of ours too, or it would wait for ever.
        except Exception as error:
            _log.debug("A job failed.", exc_info=True)
            self._failed, self._message = True, f"Gridsight failed ({error!r}); please report that."
        finally:
            logging.getLogger("gridsight").removeHandler(notices)
            self.busy = False
            self.changes += 1


class _Notices(logging.Handler):
    """Passes on what this thread would have told the terminal."""

    def __init__(self, say: Callable[[str], None]) -> None:
        super().__init__(logging.INFO)
        self._say, self._thread = say, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._say(for_the_page(record.getMessage()))
