"""What the shell's commands share."""

import getopt
from collections.abc import Sequence


class Failure(Exception):
    """A command's own error: it is printed, and is no refusal of the action."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class Options(dict[str, str]):
    """Options by name, in getopt's notation, and `count` further `words`."""

    def __init__(
        self,
        usage: str,
        arguments: list[str],
        switches: str = "",
        named: Sequence[str] = (),
        count: range = range(100),
    ) -> None:
        self.misuse = Failure(f"usage: {usage}")
        try:
            found, self.words = getopt.gnu_getopt(arguments, switches, list(named))
        except getopt.GetoptError as error:
            raise Failure(f"{error.msg[:80]}\n{self.misuse}") from None
        if len(self.words) not in count:
            raise self.misuse
        super().__init__(found)
