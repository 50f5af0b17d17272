"""Take out of a report those who have not agreed to be named, wherever and however it mentions them."""

from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Moves, _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Note, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.bulk import prose, topics
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import (
    Block,
    Job,
    heading,
    job_task,
    moment,
    numbered_pictures,
    strangers,
)
from gui_gym.tasks.hard.desktop.pad import GREY, Pad

# What the form and the mail say of each person. The first eight must not be named.
_CASES = (
    *["refused"] * 4,
    "unsigned",
    "unsigned",
    "withdrew",
    "no form",
    *["agreed"] * 6,
    "relented",
    "wavered",
)
HIDDEN = 8

_QUESTIONS = (
    _("The interview may be recorded."),
    _("I may be contacted again."),
    _("I may be quoted without my name."),
    _("I may be named in the report."),
)
_MENTIONS = (
    _("{who} found the old way quicker."),
    _("The strongest doubts came from {who} in the second week."),
    _("We heard much the same from {who} on a later visit."),
)
_BLUE = "#1d3f9b"


def _form(rng: Random, t: Locale, name: str, case: str) -> Pad:
    pad = Pad(t, (640, 420), scale=1)
    pad.text((320, 40), t("Consent form"), 26)
    pad.text((40, 92), name, 22, _BLUE, "lm")
    columns = dict(zip(shuffled(rng, [True, False]), (500, 570), strict=True))
    for says_yes, x in columns.items():
        pad.text((x, 130), t("Yes") if says_yes else t("No"))
    for row, question in enumerate(shuffled(rng, _QUESTIONS)):
        y, says_yes = 166 + 44 * row, rng.random() < 0.6
        pad.text((40, y), t(question), 18, anchor="lm")
        for x in columns.values():
            pad.box((x - 11, y - 11), (22, 22))
        x = columns[case not in ("refused", "relented") if question == _QUESTIONS[-1] else says_yes]
        pad.line([(x - 7, y), (x - 2, y + 7), (x + 10, y - 12)], _BLUE, 3)
    pad.text((40, 376), t("Signature"), anchor="lm")
    pad.line([(140, 388), (400, 388)], GREY)
    if case != "unsigned":
        pad.line([(150 + 9 * n, rng.randint(356, 386)) for n in range(20)], _BLUE, 2)
    return pad


def _report(rng: Random, t: Locale, people: list[dict[str, Any]]) -> Document:
    """The first three have their rarer mentions in the header, in a comment, and under a former name."""
    writers, mentioned = [person.name for person in colleagues(t)[4:7]], shuffled(rng, people * 2)
    sentences = [t(rng.choice(_MENTIONS), who=person["name"]) for person in mentioned]
    sentences += [t(_MENTIONS[0], who=person["former"]) for person in people if person["former"]]
    notes = [
        Note(t("To check a quote, call {phone} in the morning.", phone=person["phone"]))
        for person in rng.sample(people, 8)
    ]
    notes.append(Note(t("Ask {who} about this.", who=people[1]["name"]), writers[0], moment(rng, t, -5)))
    paragraphs = [
        Paragraph(f"{prose(rng, t, writers, 1)} {sentence}") for sentence in shuffled(rng, sentences)
    ]
    for index, note in zip(rng.sample(range(len(paragraphs)), len(notes)), notes, strict=True):
        paragraphs[index] = replace(paragraphs[index], notes=[note])
    blocks: list[Block] = [Paragraph(t("What our staff told us"), "title")]
    for topic, first in zip(topics(t), range(0, len(paragraphs), 6), strict=False):
        blocks += [heading(topic), *paragraphs[first : first + 6]]
    calls = [[person["phone"], str(rng.randint(12, 55))] for person in rng.sample(people, 8)]
    blocks += [heading(t("Interviews by phone")), [[t("Phone"), t("Minutes")], *calls]]
    return replace(Document.of(*blocks), header=t("Title suggested by {who}", who=people[0]["name"]))


def study(home: Home, rng: Random, t: Locale) -> None:
    job, names = Job(home, t, t("Staff study")), strangers(rng, t, len(_CASES) + 2)
    cases = [*shuffled(rng, _CASES[:HIDDEN]), *shuffled(rng, _CASES[HIDDEN:])]
    formers = {2: names.pop(), HIDDEN: names.pop()}
    numbers = zip(
        names, rng.sample(range(11, 99), len(names)), rng.sample(range(100), len(names)), strict=True
    )
    people: list[dict[str, Any]] = [
        {"name": name, "code": f"P{code}", "phone": f"555-01{line:02}", "former": formers.get(index, "")}
        for index, (name, code, line) in enumerate(numbers)
    ]
    forms = [_form(rng, t, name, case) for name, case in zip(names, cases, strict=True) if case != "no form"]
    job.pictures(t("Forms"), numbered_pictures(rng, "scan", forms))
    listed = shuffled(rng, people)
    comments = {
        f"B{row}": t("Was called {name} at the first interviews.", name=each["former"])
        for row, each in enumerate(listed, 2)
        if each["former"]
    }
    sheet = table(t("Code|Name|Phone"), [[each["code"], each["name"], each["phone"]] for each in listed])
    job.add(t("Participants"), Workbook.of({t("Participants"): replace(sheet, comments=comments)}))
    who, no, yes = (
        dict(zip(cases, names, strict=True)),
        t("Please keep my name out of the report."),
        t("I have changed my mind. You may name me."),
    )
    other = t("Please do not contact me again. The rest of my form stands.")
    job.mail(
        [
            (-19, who["wavered"], no),
            (-15, who["relented"], yes),
            (-11, who["withdrew"], no),
            (-8, who["agreed"], other),
            (-4, who["wavered"], yes),
        ]
    )
    path = job.add(t("Report"), _report(rng, t, people))
    hidden = [
        {each[key]: each["code"] for key in ("name", "phone", "former") if each[key]}
        for each in people[:HIDDEN]
    ]
    job.params.update(path=path, file=moves.name_of(path), codes=hidden)


def _texts(document: Document) -> dict[str, list[str]]:
    """By the pattern that names their place."""
    cells = {
        f"tables[{key}].cells[{at}]": [text]
        for key, each in document.tables.items()
        for at, text in each.cells.items()
    }
    body = {f"paragraphs[{key}].text": [each.text] for key, each in document.paragraphs.items()}
    return {
        **body,
        **cells,
        "header": [document.header],
        "comments": [*document.comments],
        "footnotes": [*document.footnotes],
    }


def _coded(text: str, codes: dict[str, str]) -> str:
    for mention, code in codes.items():
        text = text.replace(mention, code)
    return text


def _sound_texts(e: Evidence) -> dict[str, list[str]]:
    """Those of the places in which each text is as it was, or as it should be."""
    before, now = (_texts(home.document(e.params["path"])) for home in (e.start, e.state))
    codes = {mention: code for each in e.params["codes"] for mention, code in each.items()}

    def when_done(texts: list[str]) -> list[str]:
        return sorted(_coded(text, codes) for text in texts)

    return {
        place: texts for place, texts in now.items() if when_done(texts) == when_done(before.get(place, []))
    }


def person_is_hidden(e: Evidence, index: int) -> bool:
    before, now, codes = _texts(e.start.document(e.params["path"])), _sound_texts(e), e.params["codes"][index]
    wanted = ((place, _coded(text, codes), text) for place, texts in before.items() for text in texts)
    return all(new in now.get(place, ()) for place, new, old in wanted if new != old)


def coded_so_far(e: Evidence) -> list[str]:
    return [f"files[{{path}}].content.{place}" for place in _sound_texts(e)]


def replace_mentions(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, path: str, codes: list[dict[str, str]]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder, path)
    everything = str(_texts(state.document(path)))
    # The name in the comment comes last.
    pairs = [
        pair for each in (codes[0], *codes[:0:-1]) for pair in reversed(each.items()) if pair[0] in everything
    ]
    yield from moves.replace_each(screen, t, dict(pairs), in_a_comment=True)
    yield from moves.save_and_finish()


ANONYMISE = job_task(
    "anonymise",
    _(
        "{file} in {folder} may name a participant only if their signed form allows it, though a later mail "
        "from them overrides the form. For every other participant, replace each name and phone number of "
        "theirs with their code, in all parts of the document, comments included. Do not track changes."
    ),
    study,
    checkpoints=verdicts.each("person", HIDDEN, person_is_hidden),
    allowed_side_effects=[coded_so_far],
    oracle=replace_mentions,
    max_steps=320,
    split="test",
)
