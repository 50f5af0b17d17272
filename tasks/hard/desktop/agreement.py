"""Bring a contract up to date with a negotiation that runs through its comments and then through mail."""

from collections.abc import Iterator
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Note, Paragraph
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import shuffled
from gui_gym.tasks.desktop.checks import blank_is_filled
from gui_gym.tasks.hard.desktop import tours, verdicts
from gui_gym.tasks.hard.desktop.jobs import Block, Job, Message, heading, job_task, moment

_BLANK = "[figure]"
# A heading, and the sentence that has its figure.
_CLAUSES = (
    (_("Payment"), _("Invoices are due after {figure} days.")),
    (_("Late payment"), _("Interest begins {figure} days after a reminder.")),
    (_("Delivery"), _("Goods arrive within {figure} days of an order.")),
    (_("Late delivery"), _("Each day of delay costs the seller {figure} dollars.")),
    (_("Minimum order"), _("An order is for at least {figure} units.")),
    (_("Minimum stock"), _("The seller keeps {figure} units ready.")),
    (_("Warranty"), _("Goods are guaranteed for {figure} months.")),
    (_("Warranty on repairs"), _("A repair is guaranteed for {figure} weeks.")),
    (_("Returns"), _("Unused goods may go back for {figure} days.")),
    (_("Inspection"), _("The buyer reports damage within {figure} hours.")),
    (_("Notice of termination"), _("Either side may leave after {figure} days.")),
    (_("Notice of price changes"), _("New prices are announced {figure} days ahead.")),
    (_("Training"), _("The seller gives {figure} hours of instruction a year.")),
    (_("Support"), _("A call is returned within {figure} minutes.")),
    (_("Records"), _("Papers are kept for {figure} months.")),
    (_("Secrecy"), _("Silence is owed for {figure} months after the end.")),
    (_("Audits"), _("A visit is announced {figure} days before.")),
)
_BOILERPLATE = (
    _("This applies to every site of the buyer, and to any that it opens later."),
    _("Neither side gives up this right by not using it at once."),
    _("Any message under this clause is given in writing, to the usual address."),
    _("Events beyond the control of both sides suspend it for as long as they last."),
    _("Each side bears its own costs of keeping to it, unless the law says otherwise."),
)
_SAYINGS = {
    "first": _("I propose {first}."),
    "second": _("Let us make it {second} instead."),
    "halfway": _("I offer the middle between the draft and your proposal."),
    "more": _("Could we add 4 to the last figure that was named?"),
    "draft": _("Let us go back to the draft's figure."),
    "yes": _("Agreed."),
    "no": _("No, I cannot accept that."),
}
# Who says what in each round, and the figure that stands in the end. A and B sign, and a and b assist them.
# Two rounds are comments and three are mails. In the last round, the buyer's assistant may sign too.
_CHANGING = (
    ("A first, B yes", "first"),
    ("A first, B second, A yes", "second"),
    ("A first, B yes, , B second, A yes", "second"),
    ("A first, B yes, B second, A no", "first"),
    ("A first, B halfway, , A yes", "halfway"),
    ("A first, b yes, B second, A yes", "second"),
    ("A first, B yes, B second, a yes", "first"),
    ("seller first, buyer no, , seller second, aide yes", "second"),
    ("buyer first, seller yes, , buyer second, clerk yes", "first"),
    ("A first, B second, A more, B yes", "more"),
    ("A first, B yes, A draft, , B no", "first"),
    (", , A first, B halfway, A yes", "halfway"),
)
_STANDING = ("A first, B no", "A first, b yes", "A first, B yes, , B draft, A yes", "A first, B second", "")
CHANGES = len(_CHANGING)
_ROUNDS = (-24, -21, -14, -9, -3)


def _turns(script: str, cast: dict[str, str], rng: Random) -> Iterator[tuple[int, str, str]]:
    """The round, the speaker and what is said. Either side may be A."""
    sides = shuffled(rng, [("buyer", "aide"), ("seller", "clerk")])
    roles = dict(zip("AaBb", (*sides[0], *sides[1]), strict=True))
    for number, turn in enumerate(script.split(",")):
        if turn.strip():
            role, saying = turn.split()
            yield number, cast[roles.get(role, role)], saying


def negotiation(home: Home, rng: Random, t: Locale) -> None:
    job = Job(home, t, t("Supply contract"))
    people = [person.name for person in colleagues(t)]
    cast = dict(
        zip(
            ("buyer", "clerk", "seller", "aide"),
            [*rng.sample(people[:2], 2), *rng.sample(people[2:4], 2)],
            strict=True,
        )
    )
    scripts = shuffled(rng, [*_CHANGING, *((script, "draft") for script in _STANDING)])
    blocks, points, changes = list[Block](), dict[tuple[int, str], list[str]](), []
    for number, ((title, sentence), (script, outcome)) in enumerate(zip(_CLAUSES, scripts, strict=True), 1):
        draft, gap = rng.randrange(24, 62, 2), rng.choice((-16, -12, 12, 16, 20))
        figures = {"draft": draft, "first": draft + gap, "halfway": draft + gap // 2}
        figures["second"] = draft + rng.choice((-7, -5, 3, 5, 9))
        figures["more"] = figures["second"] + 4
        notes = []
        for turn, speaker, saying in _turns(script, cast, rng):
            said = t(_SAYINGS[saying], **figures)
            if turn < 2:
                # A full margin pushes a comment away from its clause.
                said = t("Clause {number}: {said}", number=number, said=said)
                notes.append(Note(said, speaker, moment(rng, t, _ROUNDS[turn])))
            else:
                points.setdefault((turn, speaker), []).append(
                    t("- {topic}: {said}", topic=t(title), said=said)
                )
        rest = " ".join(map(t, shuffled(rng, _BOILERPLATE)))
        old, new, form = (t(sentence, figure=figure) for figure in (draft, figures[outcome], _BLANK))
        blocks += [heading(f"{number}. {t(title)}"), Paragraph(f"{old} {rest}", notes=notes)]
        if outcome != "draft":
            changes.append(
                {
                    "key": str(2 * number + 2),
                    "form": f"{form} {rest}",
                    "figure": figures[outcome],
                    "old": old,
                    "new": new,
                }
            )
    preamble = t(
        "{buyer} signs for the buyer, assisted by {aide}. {seller} signs for the seller, assisted by "
        "{clerk}. A figure changes only when someone who may sign proposes it and someone who may sign for "
        "the other side agrees. It then stands until another is agreed.",
        **cast,
    )
    path = job.document(t("Agreement"), preamble, *blocks)
    mails: list[Message] = [
        (_ROUNDS[turn], speaker, "\n".join(shuffled(rng, said))) for (turn, speaker), said in points.items()
    ]
    job.mail(
        [*mails, (-6, cast["buyer"], t("I am travelling. From today, my assistant may sign for us too."))]
    )
    job.params.update(path=path, file=moves.name_of(path), changes=changes)


def clause_has_the_figure(e: Evidence, index: int) -> bool:
    change = e.params["changes"][index]
    paragraph = e.state.document(e.params["path"]).paragraphs.get(change["key"], Paragraph(""))
    return blank_is_filled(change["form"], paragraph.text, {_BLANK: change["figure"]})


def disputed_clauses(e: Evidence) -> list[str]:
    """A wrong figure in one of them earns nothing, and takes nothing from the others."""
    return [f"files[{{path}}].content.paragraphs[{change['key']}].text" for change in e.params["changes"]]


def retype_clauses(
    screen: DesktopScreen, state: Home, t: Locale, folder: str, path: str, changes: list[dict[str, str]]
) -> Moves:
    yield from tours.read_all(screen, state, t, folder, path)
    yield actions.key("ctrl+home")
    yield from moves.fill_blanks({change["old"]: change["new"] for change in changes})
    yield from moves.save_and_finish()


AGREED_CHANGES = job_task(
    "agreed-changes",
    _(
        "We negotiated {file} in its comments, and then by mail. Both are in {folder}. In each clause, "
        "replace the draft's figure with the one that now stands, in digits. Leave the comments in place, "
        "and do not track changes."
    ),
    negotiation,
    checkpoints=verdicts.each("clause", CHANGES, clause_has_the_figure),
    allowed_side_effects=[disputed_clauses],
    oracle=retype_clauses,
    max_steps=220,
    split="test",
)
