"""The folder in which tasks keep their files."""

import hashlib
import logging
import re
import uuid
from collections.abc import Collection

from gui_gym.envs.adb.faults import APP
from gui_gym.envs.adb.link import Link

logger = logging.getLogger("gui_gym")

DOWNLOADS, OUR_FOLDER = "/sdcard/Download", "GuiGym"
OUR_PATH = f"{DOWNLOADS}/{OUR_FOLDER}"

_LONGEST_PATH = 500  # characters: quoted, it still fits a command


def digest_of(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def find(link: Link, folder: str, *test: str) -> str:
    reply = link.run(["find", folder, *test])
    # A folder that is gone, or shut, is the policy's doing.
    if reply.status and not re.search("No such file|Permission denied|Not a directory", reply.said):
        raise link.fault(f"{folder} cannot be listed: {reply.stderr[:200].decode(errors='replace')}", APP)
    return reply.text


def read_digests(link: Link) -> dict[str, str]:
    """Of the files in our folder, by path."""
    return _digests(find(link, OUR_PATH, "-type", "f", "-exec", "md5sum", "{}", "+"))


def read_strays(link: Link, ours: Collection[str]) -> dict[str, str]:
    """Our small files in /sdcard or a folder of it, as paths from Download: moved there, and not deleted.

    Deeper down are the owner's photos, which are too many to look through at each step.
    """
    small = ["-maxdepth", "2", "-type", "f", "-size", "-3"]
    sums = find(link, "/sdcard/", *small, "-exec", "md5sum", "{}", "+") if ours else ""
    return {
        f"../{path}": digest
        for digest, path in re.findall(r"^([0-9a-f]{32})  /sdcard/+(.*)$", sums, re.M)
        if digest in ours and not re.search(r"^Download/|(^|/)\.", path)  # an app's bin is hidden
    }


def exists(link: Link) -> bool:
    return not link.run(["test", "-e", OUR_PATH]).status


def clear(link: Link, ours: Collection[str]) -> None:
    """Remove the files that have these digests. Any other may be the owner's, which a policy moved here."""
    sums = link.run(["find", OUR_PATH, "-type", "f", "-exec", "md5sum", "{}", "+"]).text
    for path, digest in _digests(sums).items():
        if digest in ours and len(path) <= _LONGEST_PATH:
            link.run(["rm", "-f", path])
    link.run(["find", OUR_PATH, "-depth", "-type", "d", "-exec", "rmdir", "{}", "+"])
    if exists(link):
        kept = f"{OUR_PATH}-kept-{uuid.uuid4().hex[:8]}"
        where = OUR_PATH if link.run(["mv", OUR_PATH, kept]).status else kept
        logger.warning("%s: files that no task wrote are kept in %s.", link.serial, where)


def _digests(sums: str) -> dict[str, str]:
    lines = re.findall(rf"^([0-9a-f]{{32}})  ({re.escape(OUR_PATH)}/.*)$", sums, re.M)
    return {path: digest for digest, path in lines}
