"""A project's plan, as a document and as slides."""

from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Document, Paragraph, Slide
from gui_gym.tasks.desktop.authoring import day, documents, names, shuffled
from gui_gym.tasks.desktop.bulk import prose, topics

_PROJECTS = (
    _("Harbor"),
    _("Juniper"),
    _("Lantern"),
    _("Meadow"),
    _("Orchid"),
)
_MILESTONES = (
    _("Site survey"),
    _("Prototype"),
    _("Pilot run"),
    _("Handover"),
)


def projects(t: Locale) -> list[str]:
    return [t(project) for project in _PROJECTS]


def plan_path(t: Locale) -> str:
    return f"{documents(t)}/{t('Project plan')}.docx"


def deck_path(t: Locale) -> str:
    return f"{documents(t)}/{t('Kickoff')}.pptx"


def project_of(state: Home, t: Locale) -> str:
    return next(name for name in projects(t) if name in state.document(plan_path(t)).texts[0])


def _side_topics(rng: Random, t: Locale) -> list[tuple[str, str]]:
    """Those of a hard world, each with a line that is its own."""
    codes = rng.sample(range(1000, 9999), len(topics(t))) if t.is_hard else []
    return [
        (topic, t("Cost centre {code}.", code=code)) for topic, code in zip(topics(t), codes, strict=False)
    ]


def _plan(rng: Random, t: Locale) -> Document:
    project, (lead, deputy, buyer, tester) = rng.choice(projects(t)), names(rng, t, 4)
    cost, launch = t.money(rng.randrange(20, 90) * 100_000), t.date(day(rng.randint(30, 120), t), year=True)
    owners = shuffled(rng, [lead, deputy, buyer, tester])
    milestones = [
        [t(name), owner, str(rng.randint(5, 30))] for name, owner in zip(_MILESTONES, owners, strict=True)
    ]
    texts = [
        (
            t("Overview"),
            t("{lead} leads the project, and {deputy} reports on it every Friday.", lead=lead, deputy=deputy),
        ),
        (
            t("Budget"),
            t("The finance team has approved {cost}. {lead} signs all orders.", cost=cost, lead=lead),
        ),
        (
            t("Risks"),
            t("The main worry is late delivery, which {deputy} watches closely.", deputy=deputy),
        ),
        (
            t("Schedule"),
            t("We launch on {launch}, after two weeks of testing.", launch=launch),
        ),
    ]
    texts += [(topic, f"{prose(rng, t, [lead, deputy], 6)} {code}") for topic, code in _side_topics(rng, t)]
    blocks: list[str | Paragraph | list[list[str]]] = [
        Paragraph(t("Project {project}", project=project), "title")
    ]
    for heading, text in [texts[0], *shuffled(rng, texts[1:])]:
        blocks += [Paragraph(heading, "heading 1"), text]
        if launch in text:
            blocks.append([[t("Milestone"), t("Owner"), t("Days")], *milestones])
    steps = [
        t("Ask {buyer} for three quotes.", buyer=buyer),
        t("Book the large meeting room."),
        t("Send the checklist to {tester}.", tester=tester),
    ]
    return Document.of(*blocks, Paragraph(t("Next steps"), "heading 1"), *shuffled(rng, steps))


def plan(home: Home, rng: Random, t: Locale) -> None:
    home.write(plan_path(t), _plan(rng, t))


def plan_with_plain_headings(home: Home, rng: Random, t: Locale) -> None:
    document = _plan(rng, t)
    plain = {
        key: Paragraph(each.text) for key, each in document.paragraphs.items() if each.style == "heading 1"
    }
    home.write(plan_path(t), replace(document, paragraphs={**document.paragraphs, **plain}))


def kickoff(home: Home, rng: Random, t: Locale) -> None:
    project, people = rng.choice(projects(t)), names(rng, t, 4)
    middle = [
        Slide.of(
            t("Goals"),
            *[t("Halve the delivery time"), t("Open two new regions")],
        ),
        Slide.of(t("Team"), *people),
        Slide.of(
            t("Timeline"),
            *(
                f"{t(name)}: {t.date(day(20 * n + rng.randint(1, 15), t))}"
                for n, name in enumerate(_MILESTONES[:3])
            ),
        ),
        Slide.of(
            t("Costs"),
            *(f"{name}: {t.money(rng.randrange(5, 60) * 100_000)}" for name in [t("Equipment"), t("Travel")]),
        ),
        Slide.of(
            t("Open risks"),
            *[t("A single supplier"), t("Holidays in August")],
        ),
    ]
    middle += [Slide.of(topic, prose(rng, t, people, 1), code) for topic, code in _side_topics(rng, t)]
    first = Slide.of(
        t("Project {project} kickoff", project=project), t.date(day(rng.randint(2, 9), t), year=True)
    )
    last = Slide.of(t("Thank you"), t("Write to {people}", people=people[0]))
    home.write(deck_path(t), Deck.of(first, *shuffled(rng, middle), last))
