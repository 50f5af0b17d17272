"""Find in page."""

import re

from lxml.html import Element, HtmlElement

_SHOWN_TEXTS = (
    ".//text()[not(ancestor::select or ancestor::textarea or ancestor::datalist or ancestor::*[@hidden])]"
)


def mark_matches(root: HtmlElement, wanted: str) -> list[HtmlElement]:
    """Wrap each place that holds the text, in any case, in a <mark>. Returns the marks."""
    pattern, marks = re.compile(f"({re.escape(wanted)})", re.IGNORECASE), []
    for text in root.xpath(_SHOWN_TEXTS):
        first, *rest = pattern.split(text)
        if not rest:
            continue
        # One element holds the pieces, or a flex box would lay each of them out by itself.
        holder, parent = Element("x-text"), text.getparent()
        holder.text = first
        for match, tail in zip(rest[::2], rest[1::2], strict=True):
            marks.append(mark := Element("mark"))
            mark.text, mark.tail = match, tail
            holder.append(mark)
        if text.is_tail:
            parent.tail = None
            parent.addnext(holder)
        else:
            parent.text = None
            parent.insert(0, holder)
    return marks
