"""Tell a server that has failed from one that works, and will not answer what a policy put before it."""

import re
from collections.abc import Sequence
from typing import Any

from gui_gym.client.chat import ChatEndpoint, Reply, _Completion
from gui_gym.client.connection import ChatTooLong
from gui_gym.core.errors import EndpointError

_STATUS = re.compile(r"The endpoint answered with HTTP (\d+)")
_BAD_REQUESTS = ("400", "413", "422")


class Rejected(EndpointError):
    """The server found fault with the request: with what it holds, or with any request of its form."""


class Overflow(Rejected):
    """The request does not fit the model's context."""


class _AnyCompletion(_Completion):
    def is_empty(self) -> bool:
        """Silence and a filtered reply are answers, since what the model was shown can bring them about."""
        return not self.choices or self.choices[0].finish_reason in ("abort", "error")


class JudgeEndpoint(ChatEndpoint):
    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> Reply:
        form = schema and {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        body = {**self._settings, "messages": messages, "response_format": form}
        try:
            choice = self._connection.ask("/chat/completions", body, _AnyCompletion).choices[0]
        except EndpointError as error:
            status = found[1] if (found := _STATUS.match(str(error))) else ""
            # Some servers report an overflow as their own error. A gateway's "took too long" is none.
            if isinstance(error, ChatTooLong) and status in (*_BAD_REQUESTS, "500"):
                raise Overflow(str(error)) from None
            if status in _BAD_REQUESTS:
                raise Rejected(str(error)) from None
            raise
        return Reply(choice.message.text(), choice.finish_reason in ("length", "content_filter"))
