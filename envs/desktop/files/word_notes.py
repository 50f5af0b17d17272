"""Give a document that is being written its comments and footnotes, which python-docx 1.1 cannot."""

from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from gui_gym.envs.desktop.files.models import Note

_KINDS = {
    "comment": (CONTENT_TYPE.WML_COMMENTS, RELATIONSHIP_TYPE.COMMENTS),
    "footnote": (CONTENT_TYPE.WML_FOOTNOTES, RELATIONSHIP_TYPE.FOOTNOTES),
}
# Writer takes the first two footnotes for the lines that set the others off.
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in enumerate(("separator", "continuationSeparator"))
)
_FIRST_ID = 2


def add(document: Any, notes: Sequence[tuple[Any, Note]]) -> None:
    """Each goes at the end of its paragraph."""
    bodies = {"comment": "", "footnote": ""}
    for number, (paragraph, note) in enumerate(notes, _FIRST_ID):
        kind = "comment" if note.author else "footnote"
        mark = paragraph.add_run()
        mark.font.superscript = None if note.author else True
        mark.element.append(parse_xml(f'<w:{kind}Reference {nsdecls("w")} w:id="{number}"/>'))
        signed = f" w:author={quoteattr(note.author)}" * bool(note.author)
        dated = f' w:date="{note.written:%Y-%m-%dT%H:%M:00Z}"' if note.written else ""
        text = f"<w:p><w:r><w:t>{escape(note.text)}</w:t></w:r></w:p>"
        bodies[kind] += f'<w:{kind} w:id="{number}"{signed}{dated}>{text}</w:{kind}>'
    for kind, body in bodies.items():
        if body:
            xml = f"<w:{kind}s {nsdecls('w')}>{_SEPARATORS * (kind == 'footnote')}{body}</w:{kind}s>"
            content_type, relation = _KINDS[kind]
            part = Part(PackURI(f"/word/{kind}s.xml"), content_type, xml.encode(), document.part.package)
            document.part.relate_to(part, relation)
