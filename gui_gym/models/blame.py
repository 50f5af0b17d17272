"""Whose failure a request is. Only what a policy cannot have caused leaves its episode out of a score."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Protocol, TypeVar

from gui_gym.core.errors import SetupError
from gui_gym.models.failures import (
    Filtered,
    Overflow,
    RequestFailed,
    RequestRejected,
    TimedOut,
    TooLarge,
    Unparsed,
)

logger = logging.getLogger("gui_gym")

CUT_OFF = "The reply was cut off at its limit of tokens, so nothing was run."
EMPTY = "The reply was empty, so nothing was run."
MALFORMED = "The reply was malformed, so nothing was run."
TOO_SLOW = "The reply took too long, so nothing was run."
TOO_LARGE = "This screen could not be shown, so nothing was run."

T = TypeVar("T")


class PolicyMistake(Exception):
    """No reply came, by the policy's doing. It costs a step, and the message is written for the model."""


class Refusal(Exception):
    """The model, or a guard that comes with it, will not go on. That is giving up."""


class ChatHistory(Protocol):
    def probe(self) -> None:
        """Ask for a few tokens about the task and the screen alone, with none of the policy's words."""

    def shorten(self, has_too_many_images: bool) -> bool:
        """Drop part of the history. Returns whether anything was left to drop."""


def answered(ask: Callable[[], T], history: ChatHistory, is_first: bool) -> T:
    """What `ask` returns, once the history is short enough. `is_first` says that there is no history yet."""
    has_failed = False
    while True:
        try:
            return ask()
        except Filtered as error:
            raise Refusal(str(error)) from None
        except Unparsed:
            raise PolicyMistake(MALFORMED) from None
        except (Overflow, TooLarge) as error:
            if is_first:
                raise SetupError(
                    f"Even the first request of an episode does not fit the model. {error}\n"
                    "Give the model a longer context, or choose a smaller --size or a shorter --template."
                ) from None
            if not history.shorten(isinstance(error, TooLarge)):
                raise PolicyMistake(TOO_LARGE) from None
        except RequestFailed as error:
            is_crash = error.status == HTTPStatus.INTERNAL_SERVER_ERROR
            if not (is_crash or isinstance(error, RequestRejected | TimedOut)):
                raise
            history.probe()
            # A server that has just recovered also answers a probe, so one failure proves nothing.
            if not has_failed:
                has_failed = True
            elif isinstance(error, TimedOut):
                logger.warning("A reply counts as too long, since the server gives short ones. %s", error)
                raise PolicyMistake(TOO_SLOW) from None
            elif is_first or not history.shorten(False):
                if is_first and not is_crash:  # it may be the settings, which no request has passed yet
                    raise
                logger.warning("A reply counts as malformed, since the server gives short ones. %s", error)
                raise PolicyMistake(MALFORMED) from None
