"""The log, and what is said when something unforeseen happens."""

import contextlib
import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from slt_core.paths import state_folder


def log_file() -> Path:
    return state_folder() / "slt-explorer.log"


def start_log() -> None:
    logger = logging.getLogger("slt_gui")
    with contextlib.suppress(OSError):  # then it goes to standard error
        log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), "a", 1_000_000, 1, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        logger.handlers[:] = [handler]


def failure_notice(error: BaseException) -> str:
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:160]
    return f"Something went wrong ({cause}). Your scene is unchanged; the log has the details."
