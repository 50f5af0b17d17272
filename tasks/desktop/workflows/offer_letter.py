"""Find an offer among documents, check the salary in a sheet, write the letter and file it."""

from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, FILES, WRITER, day, documents, names, shuffled
from gui_gym.tasks.desktop.checks import filled_in, is_filed
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.desktop.workflows import Params, workflow

_ROLES = (
    _("Analyst"),
    _("Senior Analyst"),
    _("Designer"),
    _("Buyer"),
)


def _places(t: Locale) -> Params:
    folder = f"{documents(t)}/{t('Hiring')}"
    return {
        **{"offers": f"{folder}/{t('Offers')}", "sent": f"{folder}/{t('Sent')}"},
        **{
            "salaries": f"{folder}/{t('Salaries')}.xlsx",
            "template": f"{folder}/{t('Letter template')}.docx",
        },
    }


def _blanks(t: Locale) -> list[str]:
    return [t("[FULL NAME]"), t("[ROLE]"), t("[DATE]"), t("[SALARY]")]


def hiring(home: Home, rng: Random, t: Locale) -> None:
    places, roles = _places(t), [t(role) for role in _ROLES]
    pay = {role: sorted(rng.sample(range(52_000, 99_000, 500), 3)) for role in roles}
    header = t("Role|Level 1|Level 2|Level 3")
    home.write(
        places["salaries"],
        Workbook.of({t(_("Salaries", "offer letter")): table(header, [[r, *pay[r]] for r in roles])}),
    )
    for number, name, role in zip(
        rng.sample(range(101, 160), 3), names(rng, t, 3), shuffled(rng, roles), strict=False
    ):
        level, start, path = (
            rng.randint(1, 3),
            day(rng.randint(20, 80), t),
            f"{places['offers']}/HR-{number}.docx",
        )
        text = t(
            "We will hire {name} as {role}, at level {level}. The first day is {start}.",
            name=name,
            role=role,
            level=level,
            start=t.date(start, year=True),
        )
        home.write(path, Document.of(Paragraph(t("Approved offer"), "title"), text))
        home.facts[path] = name, role, start, pay[role][level - 1]
    who, job, when, amount = _blanks(t)
    filled = [
        t("Dear {name},", name=who),
        t("We are glad to offer you the position of {role}, starting on {start}.", role=job, start=when),
        t("Your yearly salary will be {salary}.", salary=amount),
    ]
    home.write(places["template"], Document.of(Paragraph(t("Offer of employment"), "title"), *filled))
    home.write(places["sent"], None)


def a_candidate(state: Home, rng: Random, t: Locale) -> Params:
    offers, places = sorted(state.facts), _places(t)
    values = state.facts[offer := rng.choice(offers)]
    blanks = dict(zip(("name", "role", "date", "salary"), zip(_blanks(t), values, strict=True), strict=True))
    letter = f"{places['sent']}/{values[0]}.docx"
    return {
        **places,
        "name": values[0],
        "offer": offer,
        "read": offers[: offers.index(offer) + 1],
        "blanks": blanks,
        "letter": letter,
    }


def offer_is_filed(e: Evidence) -> bool:
    return is_filed(e, e.params["offer"], e.params["sent"])


def solve(
    screen: DesktopScreen,
    t: Locale,
    read: list[str],
    salaries: str,
    template: str,
    blanks: Params,
    letter: str,
    sent: str,
) -> Moves:
    yield from moves.read_each(screen, read)
    yield from moves.open_file(screen, salaries)
    yield from moves.write_letter(screen, template, blanks, letter)
    yield from moves.carry(screen, read[-1:], sent)
    yield actions.done()


def solve_in_the_shell(
    screen: DesktopScreen,
    offers: str,
    offer: str,
    salaries: str,
    template: str,
    blanks: Params,
    letter: str,
    sent: str,
) -> shell.Batches:
    yield [shell.print_files(offers), shell.print_files(salaries), shell.print_files(template)]
    yield [shell.fill(template, blanks, letter), shell.run("mv", offer, sent), actions.done()]


TASKS = [
    workflow(
        "offer-letter",
        _(
            "Find the approved offer for {name} in {offers}, and look up the salary for "
            "that role and level in "
            "{salaries}. Fill in the blanks of {template}, and save the letter as {letter}. "
            "Then move the offer "
            "into that folder too."
        ),
        files=[hiring],
        needs=[FILES, WRITER, CALC],
        params=a_candidate,
        checkpoints=[
            filled_in("letter_names_the_candidate", "name"),
            filled_in("letter_has_the_role_and_date", "role", "date"),
            filled_in("letter_has_the_salary", "salary"),
            offer_is_filed,
        ],
        oracle=solve,
        shortcut=solve_in_the_shell,
        split="test",
    )
]
