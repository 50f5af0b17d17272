"""Writer."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, impossible_twin, question, same_text
from gui_gym.apps.looking import searched_for
from gui_gym.apps.people import colleagues, friends
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import WHOLE, Document, Note, Paragraph
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import WRITER, desktop_task, names
from gui_gym.tasks.desktop.checks import answer_is_text
from gui_gym.tasks.desktop.looking import read_in_a_shell
from gui_gym.tasks.desktop.plans import plan, plan_path, plan_with_plain_headings, project_of
from gui_gym.tasks.desktop.values import says

Params = dict[str, Any]

_OPEN: Params = {"needs": [WRITER], "start": "writer {path}"}
_LOOKS = {"bold": _("bold"), "italic": _("italic"), "underline": _("underline")}
# What each is called, and its key with Ctrl.
_ALIGNMENTS = {"center": (_("centred"), "e"), "right": (_("right-aligned"), "r")}
_PLACES = {"header": _("header"), "footer": _("footer")}
_PHRASES = (
    _("finance team", "as the plan's sentences have it"),
    _("two weeks", "as the plan's sentences have it"),
    _("every Friday", "as the plan's sentences have it"),
    _("late delivery", "as the plan's sentences have it"),
)


def _now(e: Evidence) -> Document:
    document: Document = e.state.document(e.params["path"])
    return document


def _paragraph(e: Evidence, key: str) -> Paragraph:
    return _now(e).paragraphs.get(key, Paragraph(""))


def _sections(state: Home, t: Locale) -> list[tuple[str, str, str]]:
    """Each one's heading, and the key and text of its first paragraph."""
    pairs = itertools.pairwise(state.document(plan_path(t)).paragraphs.items())
    return [(above.text, key, below.text) for (_, above), (key, below) in pairs if above.style == "heading 1"]


def a_replacement(state: Home, rng: Random, t: Locale) -> Params:
    document = state.document(plan_path(t))
    everything = " ".join([*document.texts, *document.tables["1"].cells.values()])
    people = [person.name for person in colleagues(t)]
    old = rng.choice([name for name in people if everything.count(name) >= 3])
    return {
        "path": plan_path(t),
        "old": old,
        "new": rng.choice([name for name in people if name not in everything]),
    }


def name_is_in_the_margins(home: Home, rng: Random, t: Locale, path: str, old: str) -> None:
    """In a hard world it is also in the header, a footnote and a comment."""
    if t.is_hard:
        document = home.document(path)
        notes = (
            Note(t("As agreed with {name}.", name=old)),
            Note(t("{name} should confirm this.", name=old), friends(t)[4].name, t.start - timedelta(3)),
        )
        keys = rng.sample([key for _heading, key, _text in _sections(home, t)[4:]], len(notes))
        noted = {
            key: replace(document.paragraphs[key], notes=[note])
            for key, note in zip(keys, notes, strict=True)
        }
        header = t("Contact: {name}", name=old)
        home.write(path, replace(document, paragraphs={**document.paragraphs, **noted}, header=header))


def someone_else_has_the_part(home: Home, rng: Random, t: Locale, path: str, old: str, new: str) -> None:
    document = home.document(path)
    table = document.tables["1"]
    everything = " ".join([*document.texts, *table.cells.values(), new])
    other = rng.choice([person.name for person in colleagues(t) if person.name not in everything])
    paragraphs = {
        key: replace(each, text=each.text.replace(old, other)) for key, each in document.paragraphs.items()
    }
    cells = {at: text.replace(old, other) for at, text in table.cells.items()}
    home.write(path, replace(document, paragraphs=paragraphs, tables={"1": replace(table, cells=cells)}))
    name_is_in_the_margins(home, rng, t, path, other)


def looked_for_the_name(e: Evidence) -> bool:
    """By a search, or by reading on until the title has left the screen and the last line is on it."""
    title, *_, last = e.start.document(e.params["path"]).texts
    has_read_on = last in (lines := e.shown().splitlines()) and title not in lines
    old = e.params["old"]
    return has_read_on or searched_for(e, old) or read_in_a_shell(e, e.params["path"], old, last)


def name_is_replaced_in_the_text(e: Evidence) -> bool:
    old, new = e.params["old"], e.params["new"]
    start = e.start.document(e.params["path"])
    margins = [sorted([each.header, *each.footnotes, *each.comments]) for each in (start, _now(e))]
    is_in_margins = any(old in text for text in margins[0])
    if is_in_margins and sorted(text.replace(old, new) for text in margins[0]) != margins[1]:
        return False
    before = start.paragraphs.items()
    return all(
        _paragraph(e, key).text == was.text.replace(old, new) for key, was in before if old in was.text
    )


def name_is_replaced_in_the_table(e: Evidence) -> bool:
    before, now = e.start.document(e.params["path"]).tables["1"].cells, _now(e).tables.get("1")
    places = [at for at, text in before.items() if text == e.params["old"]]
    return now is not None and all(now.cells.get(at) == e.params["new"] for at in places)


def replace_name(screen: DesktopScreen, t: Locale, old: str, new: str) -> Moves:
    yield from moves.replace_each(screen, t, {old: new}, in_a_comment=t.is_hard)
    yield from moves.save_and_finish()


def replace_by_script(screen: DesktopScreen, path: str, old: str, new: str) -> shell.Batches:
    yield [shell.replace_everywhere(path, old, new), actions.done()]


def look_for_name(screen: DesktopScreen, old: str) -> Moves:
    yield from moves.find(old)


def a_plain_heading(state: Home, rng: Random, t: Locale) -> Params:
    paragraphs = state.document(plan_path(t)).paragraphs
    key = rng.choice(
        [key for key, each in paragraphs.items() if each.style == "normal" and len(each.text) < 12]
    )
    return {"path": plan_path(t), "key": key, "heading": paragraphs[key].text, "level": rng.randint(1, 3)}


def heading_has_the_style(e: Evidence) -> bool:
    return _paragraph(e, e.params["key"]).style == f"heading {e.params['level']}"


def style_heading(screen: DesktopScreen, heading: str, level: int) -> Moves:
    yield from moves.find(heading)
    yield actions.key(f"ctrl+{level}")
    yield from moves.save_and_finish()


def a_phrase(state: Home, rng: Random, t: Locale) -> Params:
    phrase = t(rng.choice(_PHRASES))
    (key,) = [key for key, each in state.document(plan_path(t)).paragraphs.items() if phrase in each.text]
    look = rng.choice(list(_LOOKS))
    return {"path": plan_path(t), "key": key, "phrase": phrase, "look": look, "format": t(_LOOKS[look])}


def phrase_has_the_format(e: Evidence) -> bool:
    return _paragraph(e, e.params["key"]).marks.get(e.params["look"]) == (e.params["phrase"],)


def format_phrase(screen: DesktopScreen, phrase: str, look: str) -> Moves:
    yield from moves.find(phrase)
    yield actions.key(f"ctrl+{look[0]}")
    yield from moves.save_and_finish()


def a_title_look(state: Home, rng: Random, t: Locale) -> Params:
    align = rng.choice(list(_ALIGNMENTS))
    return {
        "path": plan_path(t),
        "align": align,
        "placed": t(_ALIGNMENTS[align][0]),
        "size": rng.choice((18, 20, 22, 32)),
    }


def title_is_aligned(e: Evidence) -> bool:
    return bool(_paragraph(e, "1").align == e.params["align"])


def title_has_the_size(e: Evidence) -> bool:
    return _paragraph(e, "1").marks.get(f"size {e.params['size']}") == WHOLE


def format_title(screen: DesktopScreen, align: str, size: int) -> Moves:
    yield actions.key("shift+end")
    yield actions.key(f"ctrl+{_ALIGNMENTS[align][1]}")
    size_field = max(field.center for field in screen.find_all(role="textbox"))  # it has no name
    yield actions.triple_click(*size_field)
    yield actions.type(f"{size}\n")
    yield from moves.save_and_finish()


def a_section(state: Home, rng: Random, t: Locale) -> Params:
    heading, key, text = rng.choice(_sections(state, t)[:-1])
    (name,) = names(rng, t, 1)
    sentence = t("Questions go to {name}.", name=name)
    return {"path": plan_path(t), "heading": heading, "key": key, "text": text, "sentence": sentence}


def a_removable_section(state: Home, rng: Random, t: Locale) -> Params:
    """Not the one with the table."""
    sections, table = _sections(state, t)[:-1], state.document(plan_path(t)).tables["1"]
    heading, key, text = rng.choice([section for section in sections if section[1] != table.after])
    return {"path": plan_path(t), "heading": heading, "keys": [str(int(key) - 1), key], "text": text}


def section_is_gone(e: Evidence) -> bool:
    return bool(_now(e).paragraphs) and not any(key in _now(e).paragraphs for key in e.params["keys"])


def delete_section(screen: DesktopScreen, heading: str) -> Moves:
    yield from moves.find(heading)
    yield actions.key("home")
    for _press in range(2):
        yield actions.key("ctrl+shift+down")
    yield actions.key("delete")
    yield from moves.save_and_finish()


def paragraph_is_added(e: Evidence) -> bool:
    added = _paragraph(e, f"{e.params['key']}+1")
    is_body = added in (
        Paragraph(added.text),
        Paragraph(added.text, "body text", line_spacing=added.line_spacing),
    )
    return is_body and same_text(added.text, e.params["sentence"])


def add_paragraph(screen: DesktopScreen, text: str, sentence: str) -> Moves:
    yield from moves.find(text[-14:])
    yield actions.key("end")
    yield actions.type(f"\n{sentence}")
    yield from moves.save_and_finish()


def a_milestone(state: Home, rng: Random, t: Locale) -> Params:
    rows = state.document(plan_path(t)).tables["1"].rows
    row = rng.randrange(1, len(rows))
    owners = [each[1] for each in rows[1:]]
    return {
        "path": plan_path(t),
        "milestone": rows[row][0],
        "cell": f"C{row + 1}",
        "days": rng.randint(31, 60),
        "answer": rows[row][1],
        "rivals": owners,
    }


def days_are_set(e: Evidence) -> bool:
    table = _now(e).tables.get("1")
    return table is not None and says(table.cells.get(e.params["cell"]), e.params["days"])


def set_days(screen: DesktopScreen, milestone: str, days: int) -> Moves:
    yield from moves.find(milestone)
    yield actions.key("end")
    yield actions.type("\t\t")
    yield actions.key("ctrl+a")
    yield actions.type(str(days))
    yield from moves.save_and_finish()


def read_owner(screen: DesktopScreen, milestone: str, answer: str) -> Moves:
    yield from moves.find(milestone)
    yield actions.done(answer)


def a_list_kind(state: Home, rng: Random, t: Locale) -> Params:
    heading, key, text = _sections(state, t)[-1]
    kind = rng.choice(("bullet", "number"))
    listing = t("bulleted") if kind == "bullet" else t("numbered")
    return {
        "path": plan_path(t),
        "heading": heading,
        "keys": [str(int(key) + n) for n in range(3)],
        "text": text,
        "kind": kind,
        "listing": listing,
    }


def steps_are_a_list(e: Evidence) -> bool:
    return all(_paragraph(e, key).listing == e.params["kind"] for key in e.params["keys"])


def list_styles(e: Evidence) -> list[str]:
    """A list style is as good a route as the toolbar's button."""
    keys = [key for key in e.params["keys"] if _paragraph(e, key).style.startswith(("list", "numbering"))]
    return [
        f"files[{{path}}].content.paragraphs[{key}].{part}"
        for key in keys
        for part in ("style", "line_spacing")
    ]


def make_list(screen: DesktopScreen, text: str, kind: str) -> Moves:
    yield from moves.find(text)
    yield actions.key("home")
    yield actions.key("ctrl+shift+end")
    yield actions.key("shift+f12" if kind == "bullet" else "f12")
    yield from moves.save_and_finish()


def a_margin_text(state: Home, rng: Random, t: Locale) -> Params:
    part, label = (
        rng.choice(("header", "footer")),
        rng.choice([t("Draft"), t("Internal"), t("For review")]),
    )
    text = f"{project_of(state, t)} {label}"
    return {
        "path": plan_path(t),
        "part": part,
        "place": t(_PLACES[part]),
        "text": text,
    }


def margin_has_the_text(e: Evidence) -> bool:
    return same_text(getattr(_now(e), e.params["part"]), e.params["text"])


def add_margin_text(screen: DesktopScreen, t: Locale, place: str, text: str) -> Moves:
    yield from screen.menu(
        t("Insert"),
        t("Header and Footer"),
        place.title(),
        t("Default Page Style"),
    )
    yield actions.type(text)
    yield from moves.save_and_finish()


def _task(name: str, instruction: str | Mapping[str, str], **fields: Any) -> Any:
    if isinstance(instruction, str):  # a question changes nothing, so it has nothing to save
        instruction = Translated(instruction, _("{text} Save the document."))
    return desktop_task(f"writer/{name}", instruction, **{"files": [plan], **_OPEN, **fields})


REPLACE_NAME = _task(
    "replace-name",
    _("{new} takes over from {old}. Search for that name, and replace it everywhere."),
    params=a_replacement,
    setup=name_is_in_the_margins,
    checkpoints=[name_is_replaced_in_the_text, name_is_replaced_in_the_table],
    oracle=replace_name,
    shortcut=replace_by_script,
    max_steps=25,
    tags=["medium"],
    split="test",
)

TASKS = [
    REPLACE_NAME,
    impossible_twin(
        REPLACE_NAME,
        "replace-name-missing",
        setup=someone_else_has_the_part,
        look=look_for_name,
        reason=looked_for_the_name,
    ),
    _task(
        "heading",
        _('Give the line "{heading}" the paragraph style Heading {level}.'),
        files=[plan_with_plain_headings],
        params=a_plain_heading,
        checkpoints=[heading_has_the_style],
        oracle=style_heading,
        max_steps=15,
        tags=["easy"],
    ),
    _task(
        "emphasise",
        _('Give the words "{phrase}", and nothing else, this format: {format}.'),
        params=a_phrase,
        checkpoints=[phrase_has_the_format],
        oracle=format_phrase,
        max_steps=15,
        tags=["easy"],
    ),
    _task(
        "title",
        _("Make the document's title {placed}, in a {size} pt font."),
        params=a_title_look,
        checkpoints=[title_is_aligned, title_has_the_size],
        oracle=format_title,
        max_steps=18,
        tags=["easy"],
        split="test",
    ),
    _task(
        "delete-section",
        _('Delete the section "{heading}": its heading and its text.'),
        params=a_removable_section,
        checkpoints=[section_is_gone],
        oracle=delete_section,
        max_steps=20,
        tags=["medium"],
    ),
    _task(
        "add-paragraph",
        _('In the section "{heading}", add a new paragraph after the first one: "{sentence}"'),
        params=a_section,
        checkpoints=[paragraph_is_added],
        oracle=add_paragraph,
        max_steps=18,
        tags=["easy"],
    ),
    _task(
        "table-cell",
        _('In the table, change the days for "{milestone}" to {days}.'),
        params=a_milestone,
        checkpoints=[days_are_set],
        oracle=set_days,
        max_steps=18,
        tags=["easy"],
        split="test",
    ),
    _task(
        "list",
        _('Turn the three paragraphs under "{heading}" into a {listing} list.'),
        params=a_list_kind,
        checkpoints=[steps_are_a_list],
        allowed_side_effects=[list_styles],
        oracle=make_list,
        max_steps=20,
        tags=["medium"],
    ),
    _task(
        "header-footer",
        _('Add a page {place} with the text "{text}".'),
        params=a_margin_text,
        checkpoints=[margin_has_the_text],
        allowed_side_effects=["files[{path}].content.{part}_look[align]"],
        oracle=add_margin_text,
        max_steps=20,
        tags=["medium"],
    ),
    _task(
        "owner-question",
        question(_('According to this plan, who owns the milestone "{milestone}"?'), _("the full name")),
        params=a_milestone,
        checkpoints=[answer_is_text],
        oracle=read_owner,
        max_steps=12,
        tags=["easy", "question"],
    ),
]
