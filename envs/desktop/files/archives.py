"""Unpack what a policy wrote, in memory and within limits. Office files are zip files too."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Mapping

MAX_UNPACKED = 8 << 20
MAX_MEMBERS = 1000

_STAMP = re.compile(rb"(<dcterms:(?:created|modified)[^>]*>)[^<]*")


def unzipped(data: bytes) -> dict[str, bytes]:
    """The files in it. Raises `ValueError` past a limit, whatever sizes its headers claim."""
    members, room = {}, MAX_UNPACKED
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _require(len(archive.infolist()) <= MAX_MEMBERS)
        for member in archive.infolist():
            # The other methods cannot be told to stop at a size.
            _require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
            if not member.is_dir():
                with archive.open(member) as file:
                    members[_name_of(member)] = content = file.read(room + 1)
                _require((room := room - len(content)) >= 0)
    return members


def untarred(data: bytes, is_gzipped: bool) -> dict[str, bytes]:
    if is_gzipped:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
    _require(len(data) <= MAX_UNPACKED)
    members, room = {}, MAX_UNPACKED
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
        for count, member in enumerate(archive):
            _require(count < MAX_MEMBERS and (room := room - member.size) >= 0)
            if not member.isdir():
                file = archive.extractfile(member) if member.isfile() else None
                members[member.name.removeprefix("./")] = file.read() if file else b""
    return members


def zipped(members: Mapping[str, bytes], compress: bool = True) -> bytes:
    """The same members always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name, (2026, 1, 5, 9, 0, 0))
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED, 1)
    return packed.getvalue()


def office_members(data: bytes) -> dict[str, bytes]:
    members = unzipped(data)
    _require(
        not any(b"<!DOCTYPE" in content[:4096] for name, content in members.items() if name.endswith(".xml"))
    )
    return members


def repeatable(office_file: io.BytesIO) -> bytes:
    """Without the time of saving, or a font that only some machines have."""
    members = unzipped(office_file.getvalue())
    for name in (name for name in members if "/theme/" in name):
        members[name] = re.sub(rb'"(Calibri|Cambria)"', b'"Liberation Sans"', members[name])
        members[name] = re.sub(
            rb'(script="(?:Hans|Jpan)" typeface=")[^"]*', rb"\1Noto Sans CJK SC", members[name]
        )
    members["docProps/core.xml"] = _STAMP.sub(rb"\g<1>2026-01-05T09:00:00Z", members["docProps/core.xml"])
    return zipped(members)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Info-ZIP may write UTF-8 without saying so."""
    is_marked = member.flag_bits & 0x800
    return member.filename if is_marked else member.filename.encode("cp437").decode(errors="replace")


def _require(is_within_limits: bool) -> None:
    if not is_within_limits:
        raise ValueError("The archive is too large, or of a kind that is not read.")
