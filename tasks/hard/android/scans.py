"""Scanned invoices with meaningless names. An account tells the client, and the last line what is void."""

from dataclasses import dataclass

from gui_gym.apps import Params, Step, _, people
from gui_gym.tasks.apps.files import FILES, skills
from gui_gym.tasks.apps.files.state import DOCUMENTS
from gui_gym.tasks.hard.android.cases import DAY, Case, for_items, hard_task

_CLIENTS = _("Orwin Dairy|Orwin Dental|Orton Dairy|Pellam Tiles|Pellam Tyres")
_TERMS = _(
    "Payment is due within thirty days of the date above, by transfer to our usual account.|"
    "Goods remain our property until they have been paid for in full.|"
    "Please report any damage in writing within seven days of delivery.|"
    "Prices include packing and carriage, unless the order says otherwise.|"
    "Late payment bears interest from the first day after it is due.|"
    "Returns need our agreement beforehand, and travel at the buyer's risk.|"
    "Quote the number of this invoice in all letters and with your payment.|"
    "Pallets are lent, and are collected with the next delivery.|"
    "We keep your details only for as long as the law requires.|"
    "No change to these terms holds unless both sides have signed it."
)
_COUNT = 11


@dataclass(frozen=True)
class _Scan:
    key: str
    number: str
    client: str
    is_draft: bool
    is_replaced: bool


def _scans(case: Case, rules: str) -> tuple[Params, list[_Scan]]:
    t, rng, clerk = case.t, case.rng, case.rng.choice(people.colleagues(case.t))
    folder, readme, clients = t("Incoming scans"), t("Read me.txt"), case.words(_CLIENTS, 5)
    sources = t(
        'An invoice\'s account tells its client: see "Accounts.pdf" in Documents, and any mail from {clerk} '
        "about accounts.",
        clerk=clerk.name,
    )
    case.document(f"{DOCUMENTS}/{folder}/{readme}", [sources, *rules.split("|")], 30)
    accounts = [
        f"K-{number}"
        for number in rng.sample((4417, 4471, 4147, 4174, 4714, 4741, 7414, 7441, 1447, 1474), 10)
    ]
    owners = dict(zip(accounts, clients * 2, strict=True))
    listing = [f"{account}\t{owners[account]}" for account in sorted(accounts)]
    case.document(f"{DOCUMENTS}/{t('Accounts.pdf')}", [t("Accounts"), *listing], 60)
    sold, since = accounts[0], case.today - DAY * rng.randint(18, 24)
    news = t(
        "Account {account} has passed to {client}. That holds for invoices dated {day} or later. Earlier "
        "ones stay with the old client.",
        account=sold,
        client=clients[1],
        day=t.date(since),
    )
    case.mail(clerk, t("An account changes hands"), news, 14)
    numbers = [f"{case.today:%y}/{number}" for number in rng.sample(range(310, 340), _COUNT)]
    # The first three have the account that was sold. Of the rest, two replace the two before them.
    own = [sold] * 3 + [*rng.sample(accounts[1:], 2)] * 2 + rng.choices(accounts[1:], k=_COUNT - 7)
    days = [
        since + DAY * offset for offset in (-1, 0, 4, -6, -5, 5, 6, *rng.choices(range(-9, 9), k=_COUNT - 7))
    ]
    replacing, continuing = (
        t("This replaces invoice {number}."),
        t("This adds to invoice {number}, which stands."),
    )
    endings = {
        5: replacing.format(number=numbers[3]),
        6: replacing.format(number=numbers[4]),
        8: continuing.format(number=numbers[9]),
    }
    endings[7], scans = t("This is a draft, and was never sent."), []
    for serial, place in zip(
        sorted(rng.sample(range(100, 999), _COUNT)), rng.sample(range(_COUNT), _COUNT), strict=True
    ):
        facts = t(
            "Invoice|Number\t{number}|Date\t{day}|Account\t{account}|Amount\t{amount}",
            number=numbers[place],
            day=t.date(days[place], year=True),
            account=own[place],
            amount=t.money(rng.randrange(9_000, 90_000, 50)),
        )
        lines = [
            *facts.split("|"),
            *case.words(_TERMS, 10),
            endings.get(place, t("Thank you for your order.")),
        ]
        file = case.document(f"{DOCUMENTS}/{folder}/SCN{serial:04}.pdf", lines, 3)
        client = clients[1] if own[place] == sold and days[place] >= since else owners[own[place]]
        scans.append(_Scan(file.id, numbers[place], client, place == 7, place in (3, 4)))
    return {"folder": folder, "readme": readme, "clients": clients}, scans


def _to_file(case: Case) -> Params:
    t, store = case.t, FILES.of(case.world)
    rules = t(
        "Move each invoice to its client's folder in Documents/Clients.|But a draft goes to the trash, and "
        "so does an invoice that another one replaces.|This file stays here."
    )
    params, scans = _scans(case, rules)
    outer = store.add(store.find(DOCUMENTS), t("Clients"), case.ago(90), is_folder=True)
    folders = {
        client: store.add(outer, client, case.ago(90), is_folder=True).id for client in params["clients"]
    }
    items = [
        {"key": scan.key, "folder": "" if scan.is_draft or scan.is_replaced else folders[scan.client]}
        for scan in scans
    ]
    return {**params, "items": items}


def _filed(key: str, folder: str) -> Step:
    return skills.MOVE(file=key, folder=folder) if folder else skills.TRASH(file=key)


FILE = hard_task(
    "file-scans",
    _('Put away the scans in Documents/{folder}, as "{readme}" there says.'),
    _to_file,
    for_items(_COUNT, "scan", _filed),
    max_steps=460,
    split="train",
)


def _to_name(case: Case) -> Params:
    t = case.t
    rules = t(
        'Name each invoice "CLIENT NUMBER.pdf". Where Files refuses a character, write a hyphen for it.|One '
        'that another invoice replaces is named "CLIENT NUMBER old.pdf".|A draft keeps its name, as does '
        "this file."
    )
    params, scans = _scans(case, rules)
    old = t(" old")
    names = {
        scan.key: f"{scan.client} {scan.number.replace('/', '-')}{old * scan.is_replaced}.pdf"
        for scan in scans
        if not scan.is_draft
    }
    return {**params, "items": [{"file": key, "name": name} for key, name in names.items()]}


NAME = hard_task(
    "name-scans",
    _('Rename the scans in Documents/{folder}, as "{readme}" there says.'),
    _to_name,
    for_items(_COUNT - 1, "scan", skills.RENAME),
    max_steps=450,
    split="train",
)
