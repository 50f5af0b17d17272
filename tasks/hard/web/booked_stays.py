"""Cancel or move many of the team's hotel stays, by what the tracker and the mail say."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do, meanwhile
from gui_gym.apps.people import Person, crowd
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.travel import TRAVEL, charges
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS, NOTICE_FREE_FIELDS
from gui_gym.tasks.apps.travel.functions import cancel_booking, change_stay
from gui_gym.tasks.apps.travel.hotels import hotel_ids
from gui_gym.tasks.apps.travel.state import Rate, Stay
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, page_of

family_task = partial(
    scenes.hard_task,
    split="test",
    tags=["cross-site"],
    incidental=["mail.messages"],
    allowed_side_effects=HARMLESS,
    free_fields=NOTICE_FREE_FIELDS,
)

_TO_CANCEL, _TO_MOVE = 9, 11
_OFF = _("The customer has called this visit off.")
_BACK_ON = _("They have found a room after all, so the visit is back on.")
_DOUBT = _("The customer may have to call this off. I will ask.")
_OTHER_OFF = _("The dinner is called off. That changes nothing else.")
_THREADS = {
    True: ([_OFF], [_DOUBT, _OFF], [_OFF, _BACK_ON, _("It is off again, and this time for good.")]),
    False: ([_OFF, _BACK_ON], [_DOUBT, _("I asked, and it goes ahead.")], [_OTHER_OFF]),
}


def _a_stay(world: World, rng: Random, guest: str, days_away: int, rate: Rate = "flexible") -> Stay:
    """It is not yet in the account."""
    account, check_in = TRAVEL.of(world), world.now.date() + datetime.timedelta(days_away)
    hotel = rng.choice(hotel_ids(rng.choice([code for code in CITIES if code != account.home][:5]), world.t))
    check_out = check_in + datetime.timedelta(rng.randint(3, 5))
    key = account.new_reference(rng.getrandbits(32))
    return Stay(key, hotel, rng.choice(("double", "twin")), rate, check_in, check_out, 1, guest, "company")


def visits_called_off(world: World, rng: Random, t: Locale) -> Params:
    account, manager, today = TRAVEL.of(world), rng.choice(teammates(world)), world.now.date()
    market = account.market
    limit, old_limit = (market.cents(dollars) for dollars in rng.sample((130, 150, 170), 2))

    def draw() -> Stay:
        rate: Rate = "saver" if rng.random() < 0.15 else "flexible"
        return _a_stay(world, rng, rng.choice(crowd(t)[10:34]).name, rng.randint(2, 9), rate)

    def cost(stay: Stay) -> str:
        charge = charges.stay_total(market, stay) - charges.stay_refund(market, stay, today)
        return (
            "all" if stay.rate == "saver" else "none" if not charge else "low" if charge <= limit else "high"
        )

    # The first are to be cancelled. Of the others, the first three go ahead and the rest cost too much.
    stays = scenes.some_of_each(draw, cost, {"low": 4, "none": _TO_CANCEL - 4 + 3, "high": 3, "all": 1})
    account.stays |= {stay.id: stay for stay in stays}
    issues = scenes.spare_issues(world, rng, len(stays), "feature")
    for index, (issue, stay) in enumerate(zip(issues, stays, strict=True)):
        issue.title = t("Customer visit {number}", number=issue.number * 7 % 900 + 100)
        is_off, is_mixed_up = (
            not _TO_CANCEL <= index < _TO_CANCEL + 3,
            index in (1, 5, _TO_CANCEL, _TO_CANCEL + 1),
        )
        partner = {1: _TO_CANCEL, 5: _TO_CANCEL + 1, _TO_CANCEL: 1, _TO_CANCEL + 1: 5}.get(index, index)
        issue.description = t(
            "The hotel is booked on Farwing under {reference}.", reference=stays[partner].id
        )
        fix = [t("I pasted the wrong reference above. This visit's is {reference}.", reference=stay.id)]
        scenes.discuss(world, rng, issue, fix * is_mixed_up + list(map(t, rng.choice(_THREADS[is_off]))))
    rule = t(
        "When a customer visit is off, cancel its hotel if the cancellation charge is at most {limit}. If "
        "it would cost more, keep the booking: someone else may use it.",
        limit=t.money(old_limit),
    )
    change = t(
        "Finance has looked again at hotels for visits that are off. The limit for the cancellation charge "
        "is now {limit}.",
        limit=t.money(limit),
    )
    mail = [
        deliver(world, rng, manager, t("Hotels for visits that are off"), rule, 27),
        deliver(world, rng, manager, t("New limit"), change, 10, "archive"),
    ]
    label = t("Visit")
    listed = scenes.put_under_label(world, label, issues)
    dear = [f"travel:/trips/{stay.id}?cancel=1" for stay in stays[_TO_CANCEL + 3 :]]
    reading = [*mail, listed, *map(page_of, issues), *dear]
    return {
        "person": manager.name,
        "label": label,
        "reading": reading,
        "jobs": [{"id": s.id} for s in stays[:_TO_CANCEL]],
    }


def cancel(world: World, id: str) -> Iterator[Step]:
    yield do(cancel_booking, booking_id=id)


CALLED_OFF = family_task(
    "cancel-called-off-stays",
    _(
        'The Tasklane issues labelled "{label}" are our customer visits, and some of those are off. Cancel '
        "their hotels on Farwing as far as the rules that {person} has emailed me now allow. Change nothing "
        "else."
    ),
    visits_called_off,
    *each_job(_TO_CANCEL, cancel),
    start="tracker:/",
    max_steps=340,
)

# Each with the days by which it moves the check-in and the check-out.
_REQUESTS = {
    _("I need to arrive a day earlier, and leave as booked."): (-1, 0),
    _("I need two more nights at the end."): (0, 2),
    _("The whole stay has to be a week later."): (7, 7),
    _("The whole stay has to be three days earlier."): (-3, -3),
    _("I do not need the first night."): (1, 0),
    _("I arrive two days later, and leave one day later."): (2, 1),
}
_LATE_REQUEST = _("Sorry, one more for you")


def requests_for_other_dates(world: World, rng: Random, t: Locale) -> Params:
    """Some guests have a second stay in another city. The last request comes in midway."""
    account, guests = TRAVEL.of(world), rng.sample(crowd(t)[10:34], _TO_MOVE + 2)
    mail, jobs, news = [], [], ""
    for index, guest in enumerate(guests):
        stay, other = (_a_stay(world, rng, guest.name, rng.randint(20, 50)) for _each in "ab")
        has_two = index % 3 == 0 and other.hotel_id[:3] != stay.hotel_id[:3]
        account.stays |= {each.id: each for each in (stay, other)[: 1 + has_two]}
        first, last = rng.sample(list(_REQUESTS), 2)
        opening = t(
            "You booked my hotel in {city} for me, and I am afraid that my plans have changed. ",
            city=city_name(t, stay.hotel_id[:3]),
        )
        is_withdrawn, is_revised = index < 2, index in (3, 6, 9)
        if guest == guests[-1]:
            news = opening + t(last)
        else:
            text = opening + t(first if is_revised else last)
            mail.append(deliver(world, rng, guest, t("My hotel dates"), text, rng.randint(4, 9)))
        if is_withdrawn or is_revised:
            text = t("Please ignore what I asked the other day, and start from the original booking. ")
            text += t(last) if is_revised else t("It is fine as it is.")
            mail.append(deliver(world, rng, guest, t("Change of plan"), text, rng.randint(1, 3)))
        check_in, check_out = (
            day + datetime.timedelta(by)
            for day, by in zip((stay.check_in, stay.check_out), _REQUESTS[last], strict=True)
        )
        jobs += [{"booking_id": stay.id, "check_in": check_in, "check_out": check_out}] * (not is_withdrawn)
    return {"guest": guests[-1].name, "email": guests[-1].email, "news": news, "reading": mail, "jobs": jobs}


def move(world: World, **dates: object) -> Iterator[Step]:
    yield do(change_stay, **dates)


def one_more_request(world: World, t: Locale, guest: str, email: str, news: str) -> None:
    scenes.arrive(world, Person(guest, email), t(_LATE_REQUEST), news)


*_EARLIER, _LAST = each_job(_TO_MOVE, move)
NEW_DATES = family_task(
    "move-stays-as-asked",
    _(
        "In the last ten days, people for whom I booked hotels on Farwing have emailed me about other "
        "dates, some more than once. Change each one's booking to what they last asked for, also if a "
        "request comes in while you work. Make no new bookings."
    ),
    requests_for_other_dates,
    *_EARLIER,
    meanwhile(one_more_request),
    read_mail(_LATE_REQUEST),
    _LAST,
    max_steps=360,
)
