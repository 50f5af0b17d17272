"""Find the texts to translate in Python files and templates.

It reads syntax trees. Babel's own extractors read tokens, so they would miss a `t("...")` in an f-string,
and take the key in `t(row["name"])` for a text.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from jinja2 import nodes

from gui_gym.core.errors import UsageError
from gui_gym.core.translations import Catalogue, catalogue_of

_MARK = "_"
_LOCALES = ("t", "_t", "locale")  # the names that a `Locale` goes by, alone or as an attribute
_MAY_HAVE_TEXTS = re.compile(rf"\b({'|'.join((_MARK, *_LOCALES))})\(")


@dataclass
class Uses:
    """Where a text is written, as (file, line), and the names of the values that always fill it."""

    places: list[tuple[str, int]] = field(default_factory=list)
    offered: frozenset[str] = frozenset()


# By context and English.
Texts = dict[tuple[str, str], Uses]


@dataclass(frozen=True)
class _Call:
    """A call in Python or in a template. An argument is the texts that it may be, if it is a literal."""

    function: str
    arguments: list[list[str]]
    keywords: frozenset[str]
    line: int


def texts_in(folders: Iterable[Path]) -> dict[Catalogue, Texts]:
    """The texts under these folders, for each catalogue that has any, in the order of their names."""
    found: dict[Catalogue, Texts] = defaultdict(dict)
    files = {file for folder in folders for kind in ("py", "html") for file in folder.rglob(f"*.{kind}")}
    for file in sorted(files):
        if not (catalogue := catalogue_of(str(file))):
            continue
        for call in _calls_in(file):
            for key in _texts_of(call):
                uses = found[catalogue].setdefault(key, Uses(offered=call.keywords))
                uses.places.append((file.absolute().relative_to(catalogue.owner).as_posix(), call.line))
                uses.offered &= call.keywords
    return dict(sorted(found.items(), key=lambda each: each[0].name))


def _texts_of(call: _Call) -> list[tuple[str, str]]:
    """`t` with two arguments brings its Chinese along, so it needs no catalogue."""
    has_context = call.function == _MARK and len(call.arguments) == 2
    if call.function not in (_MARK, *_LOCALES) or not (has_context or len(call.arguments) == 1):
        return []
    contexts = call.arguments[1] if has_context else [""]
    return [(context, text) for context in contexts for text in call.arguments[0] if text]


def _calls_in(file: Path) -> list[_Call]:
    source = file.read_text(encoding="utf-8-sig", errors="replace")
    if not _MAY_HAVE_TEXTS.search(source):
        return []
    try:
        calls = _python_calls(source) if file.suffix == ".py" else _template_calls(source)
        return sorted(calls, key=lambda call: call.line)
    except (SyntaxError, jinja2.TemplateSyntaxError) as error:
        raise UsageError(f"{file}, line {error.lineno}, cannot be read: {error}") from None


def _python_calls(source: str) -> Iterator[_Call]:
    def literals(node: ast.expr) -> list[str]:
        if isinstance(node, ast.IfExp):
            return literals(node.body) + literals(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []

    around: dict[ast.expr, ast.Call] = {}  # the blanks of `t(_("..."), count=1)` go with its inner call
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and call.args:
            around[call.args[0]] = call
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            keywords = (around.get(call, call) if name == _MARK else call).keywords
            names = frozenset(keyword.arg for keyword in keywords if keyword.arg)
            yield _Call(str(name), list(map(literals, call.args)), names, call.lineno)


def _template_calls(source: str) -> Iterator[_Call]:
    def literals(node: nodes.Expr | None) -> list[str]:
        if isinstance(node, nodes.CondExpr):
            return literals(node.expr1) + literals(node.expr2)
        return [node.value] if isinstance(node, nodes.Const) and isinstance(node.value, str) else []

    around: dict[nodes.Expr, nodes.Call] = {}
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        if call.args:
            around[call.args[0]] = call
            name = getattr(call.node, "name", None) or getattr(call.node, "attr", "")
            keywords = (around.get(call, call) if name == _MARK else call).kwargs
            names = frozenset(keyword.key for keyword in keywords)
            yield _Call(str(name), list(map(literals, call.args)), names, call.lineno)
