"""What a layout's template draws its content from."""

from dataclasses import dataclass
from functools import cache
from random import Random

from gui_gym.apps import _
from gui_gym.core.locale import Locale
from gui_gym.envs.grounding.labels import Item
from gui_gym.tasks.grounding.commands import COMMANDS
from gui_gym.tasks.grounding.words import CODE_WORDS, POOLS, words_in

# The roles that a pool's words are shown in, where that gives them a function.
_ROLES = {
    "option": "switch",
    "feature": "checkbox",
    "field": "textbox",
    "property": "textbox",
    "panel": "tab",
}
_MADE_DECOYS = 6


@dataclass(frozen=True)
class Command:
    groups: tuple[str, ...]
    icon: str
    look: str
    name: str
    purpose: str


@cache
def all_commands(t: Locale) -> list[Command]:
    return [Command(tuple(groups.split()), icon, *map(t, texts)) for groups, icon, *texts in COMMANDS]


class Content:
    """Nothing comes twice until its pool is used up. What is left over makes the decoys."""

    def __init__(self, rng: Random, t: Locale) -> None:
        self.rng, self._t = rng, t
        self._commands = rng.sample(all_commands(t), len(all_commands(t)))
        self._groups: set[str] = set()
        self._left: dict[str, list[str]] = {}

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def number(self, least: int, most: int) -> int:
        return self.rng.randint(least, most)

    def pick(self, *choices: object) -> object:
        return self.rng.choice(choices)

    def commands(self, groups: str, count: int) -> list[Command]:
        """Fewer, if no more are left in these groups."""
        self._groups.update(wanted := set(groups.split()))
        taken = [command for command in self._commands if wanted.intersection(command.groups)][:count]
        self._commands = [command for command in self._commands if command not in taken]
        return taken

    def word(self, pool: str) -> str:
        if not self._left.get(pool):
            words = words_in(pool, self._t) if pool in POOLS else self._made(pool)
            self._left[pool] = self.rng.sample(words, len(words))
        return self._left[pool].pop()

    def words(self, pool: str, least: int, most: int = 0) -> list[str]:
        return [self.word(pool) for _ in range(self.number(least, most or least))]

    def money(self) -> str:
        return self._t.money(self.number(300, self.rng.choice([9_000, 400_000])))

    def decoys(self) -> list[Item]:
        commands = [command for command in self._commands if self._groups.intersection(command.groups)]
        return [
            *(Item("button", c.name, caption=c.name, looks=[c.look], purpose=c.purpose) for c in commands),
            *(
                Item(_ROLES.get(pool, "text"), word, caption=word, checked=self._is_on(pool))
                for pool, left in self._left.items()
                for word in left[:_MADE_DECOYS]
            ),
        ]

    def _is_on(self, pool: str) -> bool:
        return pool in ("option", "feature") and self.chance(0.5)

    def _made(self, pool: str) -> list[str]:
        """The pools whose words are made of two."""
        t = self._t
        if pool in ("file", "identifier"):
            endings = ["_id", "_count", "_size", "_limit", "_map", "_key", "_list", "_index"]
            endings = [".py", ".json", ".rs", ".ts", ".go", ".sql"] if pool == "file" else endings
            return [word + ending for word in CODE_WORDS for ending in endings]
        first, second, pattern = {
            "person": t(("given", "family", "{0} {1}"), ("family", "given", "{0}{1}")),
            "product": ("material", "thing", t(_("{0} {1}", "a material and a thing"))),
            "headline": ("opening", "city", t(_("{0} {1}", "a headline's opening and a city"))),
        }[pool]
        return [pattern.format(one, other) for one in words_in(first, t) for other in words_in(second, t)]
