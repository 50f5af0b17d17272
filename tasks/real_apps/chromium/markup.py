"""The intranet's pages, from parts. A plain string is always text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

HOST = "intranet.northwind.example"
SECTIONS = {"People": "people", "Policies": "policies", "Rooms": "rooms", "Suppliers": "suppliers"}
SECTIONS |= {"Help desk": "help"}

_PAGE = Markup("""<!doctype html><html lang="en"><title>{title}</title><link rel="icon" href="data:,">
<style>
body {{ margin: 0; font: 15px/1.35 "DejaVu Sans", sans-serif; color: #1d2733 }}
nav {{ background: #17456b; padding: 9px 32px }} nav a {{ color: white; margin-right: 26px }}
main {{ padding: 0 32px }} h1 {{ font-size: 22px; margin: 12px 0 }} p {{ margin: 10px 0 }}
table {{ border-collapse: collapse }} th {{ background: #e6edf4; text-align: left }}
td, th {{ border-bottom: 1px solid #ccd5de; padding: 4px 28px 4px 8px }}
fieldset {{ border: 0; padding: 0; margin: 12px 0 }} legend, p label {{ font-weight: bold }}
fieldset label {{ margin-right: 18px; display: inline-block }} input, button {{ font: inherit }}
</style><nav>{links}</nav><main><h1>{title}</h1>{body}</main></html>""")


def address(path: str = "") -> str:
    return f"http://{HOST}/{path}"


def is_address(url: str, path: str) -> bool:
    """Whether it leads to this page of the intranet."""
    return url.partition("#")[0].removesuffix("index.html").rstrip("/") == address(path).rstrip("/")


def page(path: str, title: str, *parts: str) -> dict[str, bytes]:
    links = Markup("").join(link(*each) for each in {"Northwind": "", **SECTIONS}.items())
    body = Markup("").join(part if isinstance(part, Markup) else _tag("p", part) for part in parts)
    place = "/".join(filter(None, (HOST, path, "index.html")))
    return {place: _PAGE.format(title=title, links=links, body=body).encode()}


def link(text: str, path: str) -> Markup:
    return Markup('<a href="/{}">{}</a>').format(path, text)


def table(header: str, rows: Iterable[Sequence[object]]) -> Markup:
    """`header` has the columns' names, with bars between them."""
    top = _tag("tr", *(_tag("th", name) for name in header.split("|")))
    return _tag("table", top, *(_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows))


def form(action: str, button: str, *fields: Markup) -> Markup:
    inside = Markup("").join([*fields, _tag("button", button)])
    return Markup('<form method="post" action="/{}" autocomplete="off">{}</form>').format(action, inside)


def choice(name: str, options: Iterable[str]) -> Markup:
    option = Markup('<label><input type="radio" name="{0}" value="{1}" required> {1}</label>')
    return _tag("fieldset", _tag("legend", name), *(option.format(name, each) for each in options))


def field(name: str) -> Markup:
    return Markup('<p><label>{0} <input name="{0}" size="40" required></label></p>').format(name)


def _tag(name: str, *inside: object) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(name, Markup("").join(map(escape, inside)))
