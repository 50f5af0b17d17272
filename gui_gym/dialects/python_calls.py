"""Calls in Python's syntax. They are read as a tree, and only literals are taken from it: nothing runs."""

import ast
import re
import textwrap
import threading
import warnings
from collections.abc import Callable
from typing import Any

from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Call

MAX_CODE = 65_000

_MAX_BITS = 4096  # Python refuses to print a much longer number
_FILENAME = "<reply>"
_TOKEN = re.compile(
    r"""(?P<string>'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    r"""|(?P<unclosed>['"])|\#(?:(?!```)[^\n])*|```|</action>|[^'"#()}`<]+|.""",
    re.DOTALL,
)
_LAST_TEXT = re.compile(r"""(.{0,80}?\b(?:content|text|message|app)=)(['"])(.*)\2\s*\)""", re.DOTALL)
# Before Python 3.11.8, two threads inside `ast.parse` can break each other.
_parsing = threading.Lock()
warnings.filterwarnings("ignore", module=_FILENAME)  # about escapes such as \d, which stay as written


def code_until(text: str, start: int, end: str) -> tuple[str, int | None]:
    """The code up to a token outside any string, and where that token ends. ")" means the balancing one."""
    parts: list[str] = []
    depth, follows_string = 0, False
    for token in _TOKEN.finditer(text, start, start + MAX_CODE):
        if token["unclosed"] or (follows_string and token["string"]):
            raise ParseError("The call is cut off inside a string, or has a quote that is not escaped.")
        follows_string = bool(token["string"])
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0] == end and (end != ")" or depth == 0):
            return "".join(parts) + (end if end == ")" else ""), token.end()
        is_one_line = token["string"] and token[0][:3] not in ("'''", '"""')
        parts.append(token[0].replace("\r", "\\r").replace("\n", "\\n") if is_one_line else token[0])
    if len(text) > start + MAX_CODE:
        raise ParseError(f"The code is longer than {MAX_CODE:,} characters.")
    return "".join(parts), None


def statements(code: str) -> list[ast.stmt]:
    try:
        with _parsing:
            return ast.parse(textwrap.dedent(code).strip() if code[:1].isspace() else code, _FILENAME).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = getattr(error, "msg", "") or "it is nested too deeply, or holds a null"
        raise ParseError(f"The call is cut off, or cannot be read: {cause[:80]}.") from None


def calls_in(code: str) -> list[Call]:
    """The calls in some code, on lines of their own or separated by commas."""
    calls: list[Call] = []
    for statement in statements(code):
        value = statement.value if isinstance(statement, ast.Expr) else statement
        calls += map(call_of, value.elts if isinstance(value, ast.Tuple | ast.List) else [value])
    return calls


def loosely_quoted(code: str) -> list[Call]:
    """One call whose text runs to its last quote, though the quotes inside are not escaped."""
    if found := _LAST_TEXT.fullmatch(code):
        head, quote, text = found.groups()
        text = re.sub(rf"(\\.)|{quote}", lambda mark: mark[1] or f"\\{quote}", text, flags=re.DOTALL)
        code = f"{head}{quote}{text}{quote})"
    return calls_in(code_until(code, 0, "")[0])


def call_of(node: ast.AST, modules: tuple[str, ...] = ()) -> Call:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            pass
        case ast.Call(func=ast.Attribute(value=ast.Name(id=module), attr=name)) if module in modules:
            pass
        case _:
            raise ParseError(
                f"Line {getattr(node, 'lineno', 1)} of the code is not a plain call of an action."
            )
    arguments = {keyword.arg or "**": _literal(keyword.value) for keyword in node.keywords}
    if "**" in arguments or len(arguments) < len(node.keywords):
        raise ParseError(f"{name} has an argument twice, or one with no name.")
    return Call(name, arguments, list(map(_literal, node.args)))


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.List) and node.elts and all(isinstance(item, ast.Call) for item in node.elts):
        return list(map(call_of, node.elts))
    numbers = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    if any(isinstance(number, int) and number.bit_length() > _MAX_BITS for number in numbers):
        raise ParseError("A number is too long.")
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError, OverflowError):
        raise ParseError("Arguments must be plain numbers, strings and lists.") from None


def dict_at(text: str, start: int) -> tuple[Any, int]:
    code, end = code_until(text, start, "}")
    body = statements(code + "}") if end else []
    if not (end and len(body) == 1 and isinstance(body[0], ast.Expr)):
        raise ParseError("The action is cut off, or is not a dict.")
    value = _literal(node := body[0].value)
    if isinstance(node, ast.Dict) and len(value) < len(node.keys):
        raise ParseError("The action has a key twice.")
    return value, end


def written(call: Call, spell: Callable[[Any], str] = repr, positional: int = 0) -> str:
    """A call as code. The first `positional` arguments go without their names."""
    named = [
        spell(value) if index < positional else f"{key}={spell(value)}"
        for index, (key, value) in enumerate(call.arguments.items())
    ]
    return f"{call.name}({', '.join([*map(spell, call.positional), *named])})"
