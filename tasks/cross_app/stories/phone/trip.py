"""The day before a trip."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import friends
from gui_gym.tasks.apps.travel.cities import CITIES, city_name


def story(world: World, rng: Random, t: Locale) -> Story:
    city = city_name(t, rng.choice(list(CITIES)))
    leaves = world.now.date() + datetime.timedelta(1)
    returns, friend = leaves + datetime.timedelta(rng.randint(4, 12)), rng.choice(friends(t)).name
    wakes = datetime.time(rng.choice((4, 5)), rng.choice((10, 25, 40)))
    return Story(
        t("I leave for {city} tomorrow, and am away until {returns}.", city=city, returns=t.date(returns)),
        [
            wish(
                "clock.add-alarm",
                _("wake me at {time} with an alarm called {label}"),
                label=_("Airport"),
                time=wakes,
            ),
            wish("clock.add-city", _("make my world clock show the time there"), city=city),
            wish(
                "calendar.create-all-day",
                _("mark tomorrow in my calendar with an all-day event {title}"),
                title=_("Travel day"),
                day=leaves,
            ),
            wish(
                "mail.set-away",
                _("have my email answer {message} by itself, with {until} as the last day"),
                until=returns,
                message=_("I am travelling and will reply later"),
            ),
            wish(
                "notes.add-item",
                _("make sure that {text} is on the checklist in {note}"),
                note=_("Packing list"),
            ),
            wish("notes.pin", _("keep {note} at the top of my notes"), note=_("Packing list")),
            wish(
                "messages.text",
                _("ask {contact} a favour by text: {body}"),
                contact=friend,
                body=_("Could you water my plants?"),
            ),
            wish(
                "wallet.set-budget",
                _("give me a monthly travel budget of {amount} in Wallet"),
                category="travel",
            ),
            wish("wallet.pay-bill", _("settle {bill} from my Wallet balance before I go")),
            wish(
                "files.create-folder",
                _("make room for the tickets in a new subfolder {name} of {parent}"),
                parent="Documents",
                name=city,
            ),
        ],
    )
