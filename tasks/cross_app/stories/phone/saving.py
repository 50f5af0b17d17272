"""Spending less."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    friend, day = rng.choice(friends(t)).name, world.now.date() + datetime.timedelta(rng.randint(10, 19))
    return Story(
        t(rng.choice((_("Money is tight this month."), _("I'm saving up for a bike.")))),
        [
            wish(
                "wallet.set-budget",
                _("make my monthly {category} budget in Wallet {amount}"),
                category=rng.choice(("dining", "shopping", "entertainment")),
            ),
            wish("wallet.freeze-card", _("stop me using {card} by freezing it in Wallet")),
            wish("shop.remove-from-cart", _("take {item} back out of my Juniper cart")),
            wish("shop.cancel-order", _("call off {order} on Juniper")),
            wish(
                "calendar.create-all-day",
                _("mark {day} in my calendar with an all-day event {title}"),
                title=_("Check my spending"),
                day=day,
            ),
            wish(
                "messages.text",
                _("make a cheaper plan with {contact} by texting {body}"),
                contact=friend,
                body=_("Shall we cook at my place instead?"),
            ),
            wish(
                "notes.write",
                _("jot down {body} in a new note called {title}"),
                title=_("Money rules"),
                body=_("No takeaways on weekdays"),
            ),
            wish(
                "clock.add-repeating-alarm",
                _("remind me {days} at {time} with an alarm called {label}"),
                label=_("Pack lunch"),
                time=datetime.time(7, rng.choice((5, 20, 35))),
                days="weekdays",
            ),
            wish("settings.mobile-data", _("save my data allowance by turning mobile data off"), on=False),
        ],
    )
