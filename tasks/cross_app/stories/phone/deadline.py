"""Hours of undisturbed work."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import colleagues

_WORKS = (_("report"), _("proposal"), _("presentation"))


def story(world: World, rng: Random, t: Locale) -> Story:
    work, (colleague, helper) = t(rng.choice(_WORKS)), (p.name for p in rng.sample(colleagues(t), 2))
    hour, tomorrow = rng.choice((13, 14, 15)), world.now.date() + datetime.timedelta(1)
    return Story(
        t("I have to finish my {work} by tomorrow night.", work=work),
        [
            wish(
                "calendar.create",
                _("keep {start} to {end} tomorrow free in my calendar as {title}"),
                title=_("Writing time"),
                day=tomorrow,
                start=datetime.time(hour),
                end=datetime.time(hour + 3),
            ),
            wish(
                "clock.add-labelled-timer",
                _("time my first {minutes} minutes with a timer called {label}"),
                minutes=rng.choice((20, 25, 40, 45)),
                label=_("First draft"),
            ),
            wish(
                "chat.message",
                _("let {contact} know on Pipit Chat, with the message {text}"),
                contact=colleague,
                text=_("I will be slow to reply today"),
            ),
            wish(
                "mail.send",
                _("ask {person} for a review in an email with the subject {subject} and the message {body}"),
                person=helper,
                subject=_("A favour"),
                body=_("Could you read my draft tomorrow?"),
            ),
            wish(
                "mail.create-label",
                _("give me a mail label {name} to sort things under"),
                name=_("After the deadline"),
            ),
            wish(
                "files.create-folder",
                _("make room for my drafts in a new subfolder {name} of {parent}"),
                parent="Documents",
                name=_("Drafts"),
            ),
            wish(
                "notes.write",
                _("jot down {body} in a new note called {title}"),
                title=_("Still to do"),
                body=_("Check the figures"),
            ),
            wish(
                "settings.screen-timeout",
                _("keep the screen from turning off until {seconds} have passed"),
                seconds=rng.choice((600, 1800)),
            ),
            wish("settings.block-notifications", _("stop {app} from sending notifications")),
            wish("settings.do-not-disturb", _("spare me interruptions with Do Not Disturb"), on=True),
        ],
    )
