"""The part of a reply that is graded."""

import re
from functools import cached_property

# On the last line, at its start or after a sentence, and perhaps in Markdown's bold.
_LABEL = re.compile(
    r"(?:^[\s>#*_-]*|[.!]\s+[*_]*|[。！]\s*[*_]*)(?:(?:final )?answer|(?:最终)?答案)[*_ ]*[:：](?:\*\*|__)?",
    re.IGNORECASE,
)


class Answer(str):
    """An answer that knows its `question` and its `world`, since a sentence may quote from both.

    `is_labelled` says that it stood after "Answer:", and that the text before that was dropped.
    """

    question = ""
    world: object = ""  # the start state and the parameters
    is_labelled = False

    @cached_property
    def given(self) -> str:
        """The texts that the episode began with, which an answer may quote. The policy wrote none."""
        return f"{self.question}\n{self.world!r}"

    @classmethod
    def read(cls, reply: str, question: str = "", world: object = "") -> "Answer":
        if isinstance(reply, Answer) and reply.question == (question or reply.question):
            return reply
        # The value may also stand on a line of its own under the label.
        last = re.sub(r"([:：][*_]*)\s*\n(?=.*$)", r"\1", reply.strip()).rpartition("\n")[2]
        label = _LABEL.search(last)
        answer = cls(last[label.end() :].strip() if label else reply)
        answer.question, answer.world, answer.is_labelled = question, world, bool(label)
        return answer
