"""What the wiki's tasks draw from the state, and what their checkpoints share."""

import re

from gui_gym import Evidence
from gui_gym.apps import same_text
from gui_gym.tasks.real_apps.mediawiki.content import ADVERT, field_of
from gui_gym.tasks.real_apps.mediawiki.state import Page, State

NO_PAGE = Page("", (), 0, "", ())

# A section's heading, and what stands under it.
SECTION = re.compile(r"^== *([^=\n]+?) *== *\n(.*?)(?=^==|\Z)", re.MULTILINE | re.DOTALL)

# What the wiki fills in by itself as the reason for deleting a page.
_CONTENT = re.compile(r': content was: ".*"(, and the only contributor was "\[\[.*\]\]\))?$', re.DOTALL)


def members(state: State, category: str, **fields: str) -> list[str]:
    """The pages of a category whose infobox has these values."""
    return sorted(
        title
        for title, page in state.pages.items()
        if category in page.categories and all(field_of(page.body, name) == v for name, v in fields.items())
    )


def with_adverts(state: State) -> list[str]:
    return [title for title in members(state, "Villages") if ADVERT in state.pages[title].body]


def page_of(evidence: Evidence, name: str = "page") -> Page:
    """The page that a parameter names, as it is now."""
    page: Page = evidence.state.pages.get(evidence.params[name], NO_PAGE)
    return page


def same_wikitext(one: str, other: str) -> bool:
    """Empty lines, the spaces around markup and a number's commas do not count."""
    return _lines(one) == _lines(other)


def has_summary(page: Page, wanted: str) -> bool:
    """Besides what the wiki fills in for a section that is edited or added."""
    names = "|".join(["top", *(re.escape(name) for name, _ in SECTION.findall(page.body))])
    return same_text(re.sub(rf"/\* ({names}) \*/( new section)?", "", page.summary), wanted)


def has_the_summary(evidence: Evidence) -> bool:
    return has_summary(page_of(evidence), evidence.params["summary"])


def gave_reason(evidence: Evidence, action: str, title: str) -> bool:
    """From a form's list of reasons, in its field, or in both."""
    given = _CONTENT.sub("", evidence.state.reasons.get(f"{action} {title}", ""))
    return all(same_text(part, evidence.params["reason"]) for part in given.split(": "))


def _lines(text: str) -> list[str]:
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    return [
        re.sub(r" ?([=|]) ?", r"\1", " ".join(line.split())) for line in text.splitlines() if line.strip()
    ]
