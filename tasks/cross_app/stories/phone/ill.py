"""A day in bed."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import colleagues, friends


def story(world: World, rng: Random, t: Locale) -> Story:
    colleague, friend = rng.choice(colleagues(t)).name, rng.choice(friends(t)).name
    today, pills = world.now.date(), datetime.time(rng.choice((13, 14, 16)), rng.choice((10, 20, 40)))
    return Story(
        t(rng.choice((_("I've got the flu and am staying home today."), _("I'm off sick today.")))),
        [
            wish(
                "mail.send",
                _("let {person} know in an email with the subject {subject} and the message {body}"),
                person=colleague,
                subject=_("Off sick"),
                body=_("I will not be in today"),
            ),
            wish(
                "mail.set-away",
                _("have my email answer {message} by itself, with tomorrow as the last day"),
                until=today + datetime.timedelta(1),
                message=_("I am off sick"),
            ),
            wish(
                "calendar.create-all-day",
                _("block the whole day in my calendar with an all-day event {title}"),
                title=_("Sick day"),
                day=today,
            ),
            wish(
                "clock.add-alarm",
                _("remind me of my tablets with an alarm at {time} called {label}"),
                label=_("Tablets"),
                time=pills,
            ),
            wish("clock.alarm-off", _("stop {alarm} from ringing, without deleting it")),
            wish(
                "messages.text",
                _("ask {contact} for help with the text {body}"),
                contact=friend,
                body=_("Could you bring me some soup?"),
            ),
            wish(
                "notes.add-item",
                _("make sure that {text} is on the checklist in {note}"),
                note=_("Groceries"),
                text=rng.choice((_("Honey"), _("Lemons"), _("Ginger"))),
            ),
            wish("chat.mute", _("silence {chat} on Pipit Chat")),
            wish(
                "wallet.log-expense",
                _("note in Wallet, under Health, the {amount} that I spent at {merchant} today"),
                category="health",
                merchant=_("Corner Chemist"),
                day=today,
            ),
            wish("settings.do-not-disturb", _("let me sleep, with Do Not Disturb on"), on=True),
        ],
    )
