"""Handing work over before a holiday."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Story, World, _, wish
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.kinds import ISSUE


def story(world: World, rng: Random, t: Locale) -> Story:
    returns = world.now.date() + datetime.timedelta(rng.randint(5, 14))
    deputy = rng.choice(colleagues(t)[:6]).name
    unfinished = [issue for issue in TRACKER.of(world).issues.values() if issue.status != "done"]
    passed, delayed, parked = map(ISSUE.title, rng.sample(unfinished, 3))
    return Story(
        t("I'm on holiday from tomorrow until {returns}.", returns=t.date(returns)),
        [
            wish(
                "mail.set-away",
                _("have my email answer {message} by itself, with {until} as the last day"),
                until=returns,
                message=_("I am on holiday"),
            ),
            wish(
                "mail.send",
                _("brief {person} in an email with the subject {subject} and the message {body}"),
                person=deputy,
                subject=_("While I am away"),
                body=_("Please cover for me"),
            ),
            wish(
                "mail.create-label",
                _("give me a mail label {name} to sort things under"),
                name=_("After the holiday"),
            ),
            wish("mail.star", _("flag {message} with a star for when I'm back")),
            wish(
                "tracker.assign",
                _("leave {issue} in the hands of {member} on Tasklane"),
                issue=passed,
                member=deputy,
            ),
            wish(
                "tracker.set-due",
                _("push the due date of {issue} on Tasklane to {due}, when I'm back"),
                issue=delayed,
                due=returns + datetime.timedelta(3),
            ),
            wish(
                "tracker.comment",
                _("explain with the comment {text} on {issue} in Tasklane"),
                issue=parked,
                text=_("I will pick this up after my holiday"),
            ),
            wish("travel.add-bags", _("let {passenger} bring {count} on {flight} with Farwing")),
            wish("shop.cancel-order", _("call off {order} on Juniper, since nobody will be home")),
        ],
    )
