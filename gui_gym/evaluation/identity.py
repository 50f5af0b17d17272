"""Know an agent by its content, so that a run never resumes with another."""

import ast
import hashlib
import importlib.util
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gui_gym.dialects.prompts import TEMPLATE, system_prompt
from gui_gym.dialects.registry import get_dialect, plugin_module
from gui_gym.models.identity import model_identity, served_identity

SERVED = "served"  # a server that is down cannot say it, so it counts only where both runs know it

_MEANINGS = {
    "source": "its source has changed",
    "weights": "its model's files have changed",
    "dialect": "its dialect has changed",
    SERVED: "its server has other weights under that name",
}
_LIBRARIES = [
    Path(folder).resolve()
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
]


def identity_of(modules: Sequence[str], options: Mapping[str, Any], is_local: bool) -> dict[str, str]:
    """What tells this agent from another, so that a run is not resumed with a changed one.

    `modules` hold the agent and any wrappers. `is_local` says that its model runs in this process.
    """
    model, dialect, base_url = (options.get(name) for name in ("model", "dialect", "base_url"))
    is_known = base_url or "checkpoint_id" in options  # by its server, or by its id
    has_weights = model and not is_known and (is_local or Path(model).is_dir())
    own = {*modules, *filter(None, [dialect and plugin_module(dialect)])}
    parts = {
        "source": _digest(sorted(path.read_bytes() for path in _source_files(own))),
        "weights": has_weights and model_identity(str(model)),
        "dialect": dialect not in (None, "native") and _digest(_dialect_facts(str(dialect))),
        SERVED: model and base_url and served_identity(base_url, model, options.get("api_key_env")),
    }
    return {name: value for name, value in parts.items() if value}


def changes(stored: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """How the agent of an earlier run differs, in words."""
    found = []
    for name, meaning in _MEANINGS.items():
        if name in stored and name in now:
            found += [meaning] * (stored[name] != now[name])
        elif name in now and name != SERVED:
            found.append(f"the run does not record its {name}")
    return found


def _digest(parts: Iterable[bytes]) -> str:
    each = [hashlib.sha256(part).digest() for part in parts]
    return hashlib.sha256(b"".join(each)).hexdigest()[:32] if each else ""


def _dialect_facts(name: str) -> Iterator[bytes]:
    """What its model is told and sampled with, which follows its makers from one release to the next."""
    dialect, size = get_dialect(name), (1280, 720)
    for form in filter(None, (dialect, dialect.on_phone)):
        prompt = system_prompt(form, size, None, TEMPLATE, "")
        facts = prompt, form.template, form.history, form.resize(size), sorted(form.sampling.items())
        yield repr(facts).encode()


def _source_files(modules: set[str]) -> set[Path]:
    """The files of the modules and of all that they import, but for gui_gym and installed libraries."""
    packages = {name.partition(".")[0] for name in modules}
    files: set[Path] = set()
    waiting, met = list(modules), set(modules)
    while waiting:
        name = waiting.pop()
        if not (_is_own(name.partition(".")[0], packages) and (path := _file_of(name))):
            continue
        files.add(path)
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        new = {package, *_imports(path, package)} - met - {""}
        met |= new
        waiting += new
    return files


def _is_own(top: str, packages: set[str]) -> bool:
    if top == "gui_gym" or top in packages:
        return top != "gui_gym"
    spec = None if top in sys.stdlib_module_names or top == "__main__" else _spec_of(top)
    places = [*(spec.submodule_search_locations or ()), spec.origin] if spec else [None]
    return bool(places[0]) and not any(map(Path(places[0] or "").resolve().is_relative_to, _LIBRARIES))


def _spec_of(name: str) -> Any:
    try:
        return importlib.util.find_spec(name)
    except (ImportError, ValueError):  # what `from x import y` names need not be a module
        return None


def _file_of(name: str) -> Path | None:
    spec = _spec_of(name)
    return Path(spec.origin) if spec and spec.has_location else None


def _imports(path: Path, package: str) -> Iterator[str]:
    """The modules that a file imports, also inside functions, which have not run yet."""
    try:
        nodes = ast.walk(ast.parse(path.read_bytes()))
    except (SyntaxError, ValueError):  # a compiled module, or one that is never imported
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package.split(".")[: package.count(".") + 2 - node.level] if node.level else []
            base = ".".join(filter(None, [*parents, node.module]))
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names if base))
