"""Keeping somebody at a distance."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    them, confidant = (person.name for person in rng.sample(friends(t), 2))
    return Story(
        t("I've fallen out with {them}.", them=them),
        [
            wish(
                "wallet.send-with-note",
                _("pay back the {amount} that I owe {contact} from my Wallet balance, with the note {note}"),
                contact=them,
                note=_("We are even"),
            ),
            wish(
                "messages.archive",
                _("get our text conversation out of my sight by archiving it"),
                conversation=them,
            ),
            wish("chat.mute", _("silence {chat} on Pipit Chat"), chat=them),
            wish(
                "dialer.clear-history", _("wipe every call with {caller} from my call history"), caller=them
            ),
            wish("contacts.unlabel", _("take {contact} out of {label}"), contact=them),
            wish(
                "contacts.set-note",
                _("warn me with the note {note} on {contact}'s contact card"),
                contact=them,
                note=_("Do not pick up"),
            ),
            wish(
                "dialer.block",
                _("make sure that {contact}'s mobile can't reach me any more, by blocking it"),
                contact=them,
            ),
            wish(
                "chat.message",
                _("reach out to {contact} on Pipit Chat with {text}"),
                contact=confidant,
                text=_("Do you have time to talk?"),
            ),
            wish(
                "notes.write",
                _("jot down {body} in a new note called {title}"),
                title=_("To get back"),
                body=_("My spare key"),
            ),
        ],
    )
