"""The file format of a prompt: its sections, placeholders and conditions. docs/dialects.md describes it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gui_gym.core.errors import UsageError, suggest

_OF_TASK = "device actions added_actions coordinates form tools schemas width height language guided"
_OF_TURN = "instruction steps result speaker elements location additional_guidelines"
_PLACEHOLDERS = {
    "system": f"{_OF_TASK} {_OF_TURN}".split(),
    **{name: f"{_OF_TASK} {_OF_TURN} image current".split() for name in ("user", "later")},
    "step": ["number", "index", "summary", "reply", "result", "speaker"],
    "between steps": [],
}
_CONDITIONS = ("guided", "current")
# As published prompts spell them.
_SPELLINGS = {
    **dict.fromkeys(("task", "user_task", "user_prompt", "goal"), "instruction"),
    **dict.fromkeys(("previous_actions", "previous_actions_str", "history", "stage2_history"), "steps"),
    **dict.fromkeys(("processed_width", "display_width_px"), "width"),
    **dict.fromkeys(("processed_height", "display_height_px"), "height"),
    **{"action_space": "actions", "ui_elements": "elements", "current_app": "location"},
}

_HEADING = re.compile(r"(?:\A|\n)\[\[([A-Za-z][A-Za-z ]{2,30})\]\][ \t]*(?=\n|\Z)")
_NAME = r"[A-Za-z_][A-Za-z_0-9]*"
_TOKEN = re.compile(
    rf"\{{%(?P<trims_before>-?)(?P<tag>[^{{}}%]*?)(?:-%\}}\s*|%\}})|\{{\{{ +(?P<jinja>{_NAME}) +\}}\}}"
    rf"|\{{ *(?:self\.)?(?P<name>{_NAME}) *\}}|<(?P<image>image)>|\{{\{{|[{{}}]|[^{{}}<]+|<"
)
_IF = re.compile(rf"if +(not +)?({_NAME})")
_MAX_DEPTH = 20


@dataclass(frozen=True)
class _Placeholder:
    name: str


@dataclass(frozen=True)
class _Condition:
    name: str
    when_true: list["_Piece"] = field(default_factory=list)
    when_false: list["_Piece"] = field(default_factory=list)


_Piece = str | _Placeholder | _Condition


@dataclass(frozen=True)
class Section:
    """One part of a prompt's template. `placed` names the values that it may show."""

    pieces: list[_Piece]
    placed: frozenset[str]

    def filled(self, values: Mapping[str, Any]) -> list[Any]:
        """Its texts and values in their order. A value is never read as a template."""
        return list(_filled(self.pieces, values))

    def text(self, values: Mapping[str, Any]) -> str:
        return "".join(_filled(self.pieces, values))


Template = Mapping[str, tuple[Section, ...]]


def check_template(text: str, *, system_only: bool = False) -> None:
    """Raise `UsageError` for a template that could not be filled in.

    With `system_only`, it may have no other section than the system prompt.
    """
    if (others := parsed(text).keys() - {"system"}) and system_only:
        raise UsageError(f"This agent's template is only a system prompt, so leave [[{min(others)}]] out.")


def parsed(text: str) -> Template:
    if not isinstance(text, str):
        raise UsageError(f"A template is the prompt's text, not a {type(text).__name__}.")
    return _parsed(text)


@lru_cache(maxsize=128)
def _parsed(text: str) -> Template:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if not _HEADING.search(text):
        return {"system": (_section("system", text),)}
    first, *rest = _HEADING.split(text.removesuffix("\n"))
    named = [("system", first)] * bool(first.strip())
    named += [(name.lower(), body[1:]) for name, body in zip(rest[::2], rest[1::2], strict=True)]
    template: dict[str, tuple[Section, ...]] = {"system": ()} if named[0][0] == "user" else {}
    for name, body in named:
        if name not in _PLACEHOLDERS:
            known = suggest(name, _PLACEHOLDERS) or f" They are: {', '.join(_PLACEHOLDERS)}."
            raise UsageError(f"A template has no section [[{name}]].{known}")
        if template.get(name) and name not in ("user", "later"):
            raise UsageError(f"The template has [[{name}]] twice.")
        template[name] = (*template.get(name, ()), _section(name, body))
    for name in ("user", "later"):
        if sum(_most_images(section.pieces) for section in template.get(name, ())) > 1:
            raise UsageError(f"The template's [[{name}]] shows the image twice.")
    return template


def _section(section: str, text: str) -> Section:
    pieces: list[_Piece] = []
    placed: set[str] = set()
    opened: list[list[list[_Piece]]] = [[pieces]]  # of each condition, the branches that are still to fill
    closers: list[str] = []
    position = 0
    while token := _TOKEN.match(text, position):
        into, position = opened[-1][0], token.end()
        if token["tag"] is not None:
            if token["trims_before"] and into and isinstance(into[-1], str):
                into[-1] = into[-1].rstrip()
            _follow_tag(token["tag"].strip(), opened, section)
        elif name := token["name"] or token["jinja"] or (section != "system" and token["image"]):
            # Jinja prompts have a heading of their own above their tools.
            name = _checked("schemas" if token["jinja"] == "tools" else name, section)
            if name in _CONDITIONS:
                raise UsageError(f"{{{name}}} has no text: write {{% if {name} %}}.")
            placed.add(name)
            into.append(_Placeholder(name))
        else:
            # JSON closes two objects with }}, so that is one brace only where {{ opened it.
            if token[0] in ("{", "{{"):
                closers.append("}" * len(token[0]))
            elif token[0] == "}" and closers and text.startswith(closer := closers.pop(), token.start()):
                position = token.start() + len(closer)
            before = into.pop() if into and isinstance(into[-1], str) else ""
            into.append(f"{before}{'{' if token[0] == '{{' else token[0]}")
    if len(opened) > 1:
        raise UsageError("The template has an {% if %} with no {% endif %} in its section.")
    return Section(pieces, frozenset(placed))


def _follow_tag(tag: str, opened: list[list[list[_Piece]]], section: str) -> None:
    if (test := _IF.fullmatch(tag)) and len(opened) <= _MAX_DEPTH:
        opened[-1][0].append(condition := _Condition(_checked(test[2], section)))
        opened.append([condition.when_true, condition.when_false][:: -1 if test[1] else 1])
    elif tag == "else" and len(opened[-1]) == 2:
        del opened[-1][0]
    elif tag == "endif" and len(opened) > 1:
        opened.pop()
    else:
        raise UsageError(
            f"The template's {{% {tag[:40]} %}} cannot be followed. It takes if NAME, if not NAME, else and "
            f"endif, up to {_MAX_DEPTH} deep."
        )


def _checked(written: str, section: str) -> str:
    if (name := _SPELLINGS.get(written, written)) in _PLACEHOLDERS[section]:
        return name
    if homes := [home for home, names in _PLACEHOLDERS.items() if name in names]:
        raise UsageError(f"The template's {{{written}}} is filled in [[{homes[0]}]], not in [[{section}]].")
    raise UsageError(
        f"Nothing fills the template's {{{written}}}.{suggest(written, _PLACEHOLDERS[section])} "
        f"Write its value in its place, or {{{{{written}}}}} to keep the braces."
    )


def _most_images(pieces: list[_Piece]) -> int:
    return sum(
        max(_most_images(piece.when_true), _most_images(piece.when_false))
        if isinstance(piece, _Condition)
        else piece == _Placeholder("image")
        for piece in pieces
    )


def _filled(pieces: list[_Piece], values: Mapping[str, Any]) -> Iterator[Any]:
    for piece in pieces:
        if isinstance(piece, _Condition):
            yield from _filled(piece.when_true if values.get(piece.name) else piece.when_false, values)
        else:
            yield piece if isinstance(piece, str) else values.get(piece.name, "")
