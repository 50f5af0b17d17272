"""What a layout's template draws its content from."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from gui_gym.core.locale import Locale
from gui_gym.envs.grounding.labels import Item
from gui_gym.tasks.grounding.words import CODE_WORDS, POOLS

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
    """No two look alike or do the same. One whose icon leaves its use in doubt has no purpose."""
    with Path(__file__).with_name("commands.tsv").open(encoding="utf-8") as file:
        return [
            Command(
                tuple(row["groups"].split()),
                row["icon"],
                *(row[t(key, f"{key}_zh")] for key in ("look", "name", "purpose")),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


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
            words = [self._t(*word) for word in POOLS[pool]] if pool in POOLS else self._made(pool)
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
        first, second = {
            "person": t(("given", "family"), ("family", "given")),
            "product": ("material", "thing"),
            "headline": ("opening", "city"),
        }[pool]
        return [t(" ", "").join((t(*one), t(*other))) for one in POOLS[first] for other in POOLS[second]]
