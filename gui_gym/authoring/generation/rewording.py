"""A model's share in generation. It writes only words and picks only from a list, and both are checked."""

import re
from collections import Counter
from typing import Any

from pydantic import BaseModel, Field, create_model

from gui_gym.apps.task_file.record import GENERATED, Record
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.dialects.scanning import to_json
from gui_gym.judges.asking import Asker, Unreadable, number
from gui_gym.judges.model import Model

_OFFERED = 30
_LITERAL = re.compile(r'"[^"]*"|“[^”]*”|\d+')
_SYSTEM = "You write the requests that people give to an assistant on their phone or in their browser. "
_REWORD = """Reword this request as a person would type it, in English and in Chinese. \
Ask for exactly the same, and keep each name, number and quoted text as it is.
{}
Reply as {{"en": "...", "zh": "..."}}"""
_PROPOSE = """Pick 2 to 4 of these steps, from two apps or more, that one person would want for one reason.
{}
Give that reason as one short sentence in the first person, in English and in Chinese. \
It asks for nothing, and has no numbers or quotes.
Reply as {{"steps": [N], "en": "...", "zh": "..."}}"""
_COMPARE = """Must an assistant do exactly the same for request B as for request A, no more and no less?
A: {}
B: {}
Reply as {{"same": true}} or {{"same": false}}"""


class _Words(BaseModel):
    en: str = Field(min_length=1, max_length=1000)
    zh: str = Field(min_length=1, max_length=1000)


class _Comparison(BaseModel):
    same: bool


class Writer:
    """`counts` says how many instructions it reworded, and how many stayed as they were."""

    def __init__(self, model: Model) -> None:
        self._asker = Asker(model, 0, None, 1, _SYSTEM + "Reply with one JSON object and nothing else.")
        self.counts = Counter[str]()

    def reworded(self, record: Record) -> Record:
        """Or the record itself, unless the new words are sound in both languages."""
        try:
            said = self._asker.ask(None, [_REWORD.format(to_json(record.instruction))], _Words).model_dump()
        except Unreadable:
            said = {}
        said = {code: text for code, text in said.items() if code in record.instruction}
        names = {code: _texts(record, code) for code in said}
        if said and all(self._agrees(record.instruction[code], said[code], names[code]) for code in said):
            self.counts["reworded"] += 1
            provenance = f"{GENERATED}, and reworded by {self._asker.name}"
            return record.model_copy(
                update={"instruction": record.instruction | said, "provenance": provenance}
            )
        self.counts["kept"] += 1
        return record

    def propose(self, drafter: Drafter) -> Record:
        drafter.source, offered = "", []
        for _ in range(_OFFERED):
            try:
                offered.append(drafter.part(drafter.choose("scenario", drafter.skills)))
            except Rejected:
                continue
        listed = "\n".join(
            f"{n}. ({part.skill.app}) {part.clause['en']}" for n, part in enumerate(offered, 1)
        )
        steps: Any = list[number(1, max(len(offered), 1))], Field(min_length=2, max_length=4)  # type: ignore[misc]
        form: Any = create_model("Proposal", __base__=_Words, steps=steps)
        try:
            proposal = self._asker.ask(None, [_PROPOSE.format(listed)], form)
        except Unreadable as error:
            raise Rejected("the model's proposal is unsound", (), error) from None
        parts = [part for n, part in enumerate(offered, 1) if n in proposal.steps]
        if len({part.skill.app for part in parts}) < 2:
            raise Rejected("the model's proposal is unsound", (), "it keeps to one app")
        plain, openings = (
            drafter.record("scenario", parts),
            {"en": proposal.en.strip(), "zh": proposal.zh.strip()},
        )
        said = {
            code: f"{openings[code]}{' ' * (code == 'en')}{text}"
            for code, text in plain.instruction.items()
            if code in openings
        }
        if not all(self._agrees(plain.instruction[code], text, []) for code, text in said.items()):
            raise Rejected("the model's proposal is unsound", (), "its opening asks for more")
        provenance = f"{GENERATED}, as proposed by {self._asker.name}"
        return plain.model_copy(update={"instruction": said, "provenance": provenance})

    def close(self) -> None:
        self._asker.close()

    def _agrees(self, old: str, new: str, names: list[str]) -> bool:
        literals = ({found.strip('"“”') for found in _LITERAL.findall(text)} for text in (old, new))
        if (
            next(literals) != next(literals)
            or not new.isprintable()
            or any(n in old and n not in new for n in names)
        ):
            return False
        try:
            return self._asker.ask(None, [_COMPARE.format(to_json(old), to_json(new))], _Comparison).same
        except Unreadable:
            return False


def _texts(record: Record, code: str) -> list[str]:
    return [str(value) for step in record.steps_in(code) for name, value in step.items() if name != "do"]
