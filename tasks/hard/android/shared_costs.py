"""A weekend's purchases in a note, the corrections to them in a group chat, and who owes what."""

from dataclasses import dataclass, replace

from gui_gym.apps import Params, Step, _, people
from gui_gym.tasks.apps.wallet import WALLET, skills
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.state import BALANCE
from gui_gym.tasks.hard.android.cases import Case, for_items, hard_task

_THINGS = _(
    "Firewood|Boat hire|Bike hire|Friday dinner|Saturday dinner|Saturday lunch|Sunday lunch|Fuel there|Fuel "
    "back|Sauna|Museum|Cable car|Breakfast things|Cleaning fee|Fishing permits|Snacks"
)
_ME = ""
_CREDITORS = 4  # at least
_PARTY, _DIVISIBLE = 7, 420  # any share of a multiple of this is whole cents


@dataclass(frozen=True)
class _Purchase:
    thing: str
    cents: int
    payer: str
    absent: tuple[str, ...]

    @property
    def share(self) -> int:
        return self.cents // (_PARTY - len(self.absent))

    def share_of(self, name: str) -> int:
        return 0 if name in self.absent else self.share


def _line(case: Case, purchase: _Purchase) -> str:
    t, me = case.t, case.t("me")
    line = t(
        "{thing}: {amount}, paid by {payer}.",
        thing=purchase.thing,
        amount=t.money(purchase.cents),
        payer=purchase.payer or me,
    )
    names = t(" and ").join(name or me for name in purchase.absent)
    return line + (t(" Without {names}.", names=names) if names else "")


def _purchases(
    case: Case, friends: list[str], count: int, mine: int
) -> tuple[list[_Purchase], list[_Purchase], list[tuple[str, str]]]:
    """As they are listed, as they were, and who says so. The user paid for the last few."""
    t, rng = case.t, case.rng
    payers, listed = [*(rng.sample(friends, 6) * 3)[: count - mine], *[_ME] * mine], []
    for thing, payer in zip(case.words(_THINGS, count), payers, strict=True):
        absent = rng.sample([name for name in (_ME, *friends) if name != payer], rng.choice((0, 0, 1, 2)))
        listed.append(
            _Purchase(thing, _DIVISIBLE * rng.randint(6, 18 if payer == _ME else 40), payer, tuple(absent))
        )
    true, said = list(listed), []
    for kind, place in enumerate(chosen := rng.sample(range(count - mine), 6)):
        old = listed[place]
        other = rng.choice([name for name in friends if name != old.payer and name not in old.absent])
        if kind < 3:
            true[place] = replace(old, cents=old.cents + _DIVISIBLE * rng.choice((-3, -2, 2, 3)))
            text = t(
                "{thing} came to {amount}, going by my receipt.",
                thing=old.thing,
                amount=t.money(true[place].cents),
            )
        elif kind < 5:
            true[place] = replace(old, absent=(*old.absent, other))
            text = t("{thing}: I had no part in that, so leave me out.", thing=old.thing)
        else:
            true[place] = replace(old, payer=other)
            text = t("{thing} was on me, not {name}.", thing=old.thing, name=old.payer)
        said.append((old.payer if kind < 3 else other, text))
    rng.shuffle(said)
    kept = true[chosen[0]] = listed[chosen[0]]
    said.append((kept.payer, t("{thing}: I had the wrong receipt. The list is right.", thing=kept.thing)))
    return listed, true, said


def _debts_to(friends: list[str], purchases: list[_Purchase]) -> dict[str, int]:
    """What the user owes, to those who owe less."""
    balances = {
        friend: sum(each.share_of(_ME) for each in purchases if each.payer == friend)
        - sum(each.share_of(friend) for each in purchases if each.payer == _ME)
        for friend in friends
    }
    return {friend: cents for friend, cents in balances.items() if cents > 0}


def _weekend(case: Case, count: int, mine: int) -> tuple[Params, list[_Purchase], list[_Purchase]]:
    """Gives the purchases as they are listed, and as they were."""
    t, rng, friends = case.t, case.rng, [person.name for person in people.friends(case.t)[2:]]
    while True:
        listed, true, said = _purchases(case, friends, count, mine)
        if len(_debts_to(friends, true)) >= _CREDITORS:
            break
    title, name = t("Cabin costs"), t("Cabin weekend")
    head = t("There were seven of us. Each cost is split evenly among those who took part.")
    case.note(title, [head, *(_line(case, each) for each in rng.sample(listed, count))], 7)
    case.group(name, friends, said)
    wallet = WALLET.of(case.world)
    for request in wallet.open_requests():
        del wallet.requests[request.id]
    wallet.deposited += sum(each.cents for each in true) // 2
    return {"note": title, "group": name, "friends": friends}, listed, true


def _requests(case: Case) -> Params:
    params, listed, true = _weekend(case, 14, mine=0)
    rng, wallet, items = case.rng, WALLET.of(case.world), []
    for old, new in zip(listed, true, strict=True):
        miscounted = replace(new, absent=new.absent[1:] if new.absent else (_ME,))
        basis = new if rng.random() < 0.6 else miscounted if old == new else old
        key = wallet.add_request(basis.payer, basis.share, new.thing, case.ago(rng.randint(2, 4))).id
        items.append({"key": key, "is_due": (basis.payer, basis.share) == (new.payer, new.share_of(_ME))})
    for item in [each for each in items if each["is_due"]][:1]:
        again, at = wallet.requests[str(item["key"])], case.ago(6)
        first = wallet.add_request(again.person, again.cents, again.reason, at)
        wallet.pay(first.person, first.cents, BALANCE, at, first.reason, first.id)
        item["is_due"] = False
        case.see(f"wallet:/request/{first.id}")
    return {**params, "items": items}


def _answered(key: str, is_due: bool) -> Step:
    return (skills.PAY_REQUEST if is_due else skills.DECLINE_REQUEST)(request=key)


SETTLE = hard_task(
    "settle-requests",
    _(
        'Answer all the requests for money in Wallet. My note "{note}" lists what we spent, and the Pipit '
        'group "{group}" has corrections to it. Pay a request from my balance if it is for exactly my '
        "share, comes from the one who paid, and I have not paid that share before. Decline the others."
    ),
    _requests,
    for_items(14, "request", _answered),
    max_steps=240,
    split="train",
)


def _debts(case: Case) -> Params:
    params, _listed, true = _weekend(case, 16, mine=2)
    debts = _debts_to(params["friends"], true)
    items = [{"friend": friend, "cents": cents, "note": params["note"]} for friend, cents in debts.items()]
    return {**params, "items": items}


def _sent(friend: str, cents: int, note: str) -> Step:
    return skills.SEND_WITH_NOTE(contact=friend, amount=as_amount(cents), note=note)


PAY_BACK = hard_task(
    "pay-friends-back",
    _(
        'My note "{note}" lists what we spent, and the Pipit group "{group}" has corrections to it. For '
        "each friend, take my shares of what they paid, less their shares of what I paid. Where that leaves "
        'me owing, send it in one payment from my Wallet balance, with the note "{note}".'
    ),
    _debts,
    for_items(_CREDITORS, "payment", _sent),
    max_steps=250,
    split="train",
)
