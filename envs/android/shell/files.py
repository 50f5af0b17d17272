"""`ls` and `cat`, on the phone's shared storage."""

import posixpath
from fnmatch import fnmatchcase

from gui_gym.apps import Stored
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.shell.command import Failure, Options

_HOME = "/sdcard"
_ALIAS = "/storage/emulated/0"


def ls(phone: Phone, arguments: list[str]) -> list[str]:
    options, tree = Options("ls [-lR] [PATH...]", arguments, "1ahlR"), _tree(phone)
    paths = _find("ls", options.words or ["."], tree)
    folders = [path for path in paths if tree[path].is_folder]
    if "-R" in options:
        tops = tuple(f"{folder.rstrip('/')}/" for folder in folders)
        folders = [path for path in tree if tree[path].is_folder and f"{path}/".startswith(tops)]

    def line(path: str, name: str) -> str:
        stored = tree[path]
        mode = "drwxrwx---" if stored.is_folder else "-rw-rw----"
        details = f"{mode} 1 root everybody {stored.size:8} {stored.modified_at:%Y-%m-%d %H:%M} "
        return details * ("-l" in options) + name

    lines = [line(path, path) for path in paths if not tree[path].is_folder]
    for folder in folders:
        if len(folders) > 1 or lines:
            lines += [*[""] * bool(lines), f"{folder}:"]
        inside = (path for path in tree if path != folder and posixpath.dirname(path) == folder)
        lines += [line(path, posixpath.basename(path)) for path in inside]
    return lines


def cat(phone: Phone, arguments: list[str]) -> list[str]:
    tree, texts = _tree(phone), []
    for path in _find("cat", Options("cat PATH...", arguments, count=range(1, 100)).words, tree):
        if (text := tree[path].text) is None:
            raise Failure(f"cat: {path}: {'Is a directory' if tree[path].is_folder else 'Not a text file'}")
        texts.append(text)
    return texts


def _tree(phone: Phone) -> dict[str, Stored]:
    stored = {path: each for app in phone.launchable for path, each in app.storage(phone.world).items()}
    roots = dict.fromkeys(("/", _HOME), Stored(True, 4096, phone.world.now))
    return dict(sorted((roots | stored).items()))


def _find(command: str, words: list[str], tree: dict[str, Stored]) -> list[str]:
    found: list[str] = []
    for word in words:
        wanted = posixpath.normpath(posixpath.join(_HOME, word))
        if f"{wanted}/".startswith(f"{_ALIAS}/"):
            wanted = _HOME + wanted.removeprefix(_ALIAS)
        matching = (
            path for path in tree if path.count("/") == wanted.count("/") and fnmatchcase(path, wanted)
        )
        if not (paths := [wanted] if wanted in tree else list(matching)):
            raise Failure(f"{command}: {word[:200]}: No such file or directory")
        found += paths
    return list(dict.fromkeys(found))
