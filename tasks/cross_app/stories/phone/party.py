"""A surprise for a friend."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import friends


def story(world: World, rng: Random, t: Locale) -> Story:
    guest, first, second = (person.name for person in rng.sample(friends(t), 3))
    day, hour = world.now.date() + datetime.timedelta(rng.choice((2, 9, 16))), rng.choice((17, 18, 19))
    return Story(
        t("I'm throwing a surprise party for {guest} on {day}.", guest=guest, day=t.date(day)),
        [
            wish(
                "calendar.create-at-place",
                _("keep {start} to {end} on that day free in my calendar as {title}, at {location}"),
                title=_("Surprise party"),
                day=day,
                start=datetime.time(hour),
                end=datetime.time(hour + 4),
                location=_("Roof terrace"),
            ),
            wish(
                "chat.create-group",
                _("get {first} and {second} together in a new Pipit Chat group called {name}"),
                name=_("Top secret"),
                first=first,
                second=second,
            ),
            wish(
                "messages.text",
                _("make sure that {contact} is free by texting {body}"),
                contact=guest,
                body=_("Keep that evening free for me"),
            ),
            wish(
                "wallet.send-with-note",
                _("give {contact} {amount} for the cake from my Wallet balance, with the note {note}"),
                contact=first,
                note=_("Cake"),
            ),
            wish(
                "notes.add-item",
                _("make sure that {text} is on the checklist in {note}"),
                note=_("Groceries"),
                text=rng.choice((_("Candles"), _("Lemonade"), _("Crisps"))),
            ),
            wish("shop.wish", _("keep {product} in mind as a present, on my Juniper wish list")),
            wish("gallery.favourite", _("put {photo} among my favourites, for the slide show")),
            wish(
                "contacts.create-label",
                _("give me a contact label {name} for those who come"),
                name=_("Party guests"),
            ),
            wish("contacts.star", _("put {contact} among my favourite contacts"), contact=second),
        ],
    )
