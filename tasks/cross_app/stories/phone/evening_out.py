"""An evening out with a friend."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import friends
from gui_gym.apps.values import say_time

_OUTINGS = ((_("dinner"), _("Dinner")), (_("a film"), _("Cinema")), (_("a concert"), _("Concert")))


def story(world: World, rng: Random, t: Locale) -> Story:
    friend, third = (person.name for person in rng.sample(friends(t), 2))
    (what, named), hour = rng.choice(_OUTINGS), rng.choice((18, 19, 20))
    start, end, title = datetime.time(hour, 30), datetime.time(hour + 2, 30), t(named)
    hours, today = [say_time(time, t) for time in (start, end)], world.now.date()
    return Story(
        t(
            "I'm meeting {friend} for {what} tonight, from {start} to {end}.",
            friend=friend,
            what=t(what),
            start=hours[0],
            end=hours[1],
        ),
        [
            wish(
                "calendar.create",
                _("keep that time free in my calendar as {title}"),
                title=title,
                day=today,
                start=start,
                end=end,
            ),
            wish(
                "clock.add-alarm",
                _("have an alarm called {label} ring an hour before we meet"),
                label=_("Get ready"),
                time=datetime.time(hour - 1, 30),
            ),
            wish(
                "messages.text",
                _("confirm with {contact} by texting {body}"),
                contact=friend,
                body=_("See you tonight"),
            ),
            wish(
                "chat.message",
                _("ask {contact} along on Pipit Chat with {text}"),
                contact=third,
                text=_("Want to join us tonight?"),
            ),
            wish(
                "wallet.send", _("pay {contact} my share, {amount}, out of my Wallet balance"), contact=friend
            ),
            wish("contacts.star", _("put {contact} among my favourite contacts"), contact=friend),
            wish(
                "notes.write",
                _("jot down {body} in a new note called {title}"),
                title=_("Tonight"),
                body=_("Bring the borrowed book"),
            ),
            wish("settings.battery-saver", _("make the phone last all evening with Battery Saver"), on=True),
            wish("settings.vibrate-for-calls", _("make sure that the phone vibrates for calls"), on=True),
            wish("chat.mute", _("silence {chat} on Pipit Chat")),
        ],
    )
