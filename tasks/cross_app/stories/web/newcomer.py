"""Somebody joins the team."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.contacts.skills import STRANGERS, an_email


def story(world: World, rng: Random, t: Locale) -> Story:
    name, mentor = t(rng.choice(STRANGERS)), rng.choice(colleagues(t)).name
    address = an_email(name, rng)
    return Story(
        t("{name} joins my team next week.", name=name),
        [
            wish(
                "mail.add-contact",
                _("make sure that my mail contacts have them, with the address {email}"),
                name=name,
                email=address,
            ),
            wish(
                "mail.send",
                _("ask {person} to help, in an email with the subject {subject} and the message {body}"),
                person=mentor,
                subject=_("Our new colleague"),
                body=_("Would you show them around?"),
            ),
            wish(
                "mail.create-label",
                _("give me a mail label {name} to sort things under"),
                name=_("Onboarding"),
            ),
            wish(
                "tracker.create-issue",
                _("track the work as a new issue {title} in {project} on Tasklane"),
                title=t("Set up accounts for {name}", name=name),
            ),
            wish("tracker.unassign", _("free up {issue} on Tasklane, so that nobody is assigned to it")),
            wish(
                "tracker.comment",
                _("point out {issue} on Tasklane with the comment {text}"),
                text=_("A good first task"),
            ),
            wish("shop.wish", _("keep {product} in mind as a welcome present, on my Juniper wish list")),
        ],
    )
