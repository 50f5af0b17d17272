"""The words that the seeded company is made of. They are model-written, and all is fictional."""

import csv
from functools import cache
from pathlib import Path

PROJECTS = {
    "Storefront": "The web shop, from search to checkout.",
    "Warehouse": "Receiving, stock, picking and shipping in our two halls.",
    "Billing": "Invoices, payments, tax and the reports for Finance.",
    "Driver App": "Routes and proof of delivery on our drivers' phones.",
    "Help Centre": "Tickets, chat and the articles that customers read.",
}
RELEASES = ("Stability and speed", "Fixes asked for by Support", "New features", "Clean-up of old code")
SUBTASKS = {
    "Design": "Sketch the screens, and agree on them with the team.",
    "Back end": "The tables and the API, with their tests.",
    "Front end": "Build the screens from the agreed design.",
    "Rollout": "Turn it on for a few users first, and watch the logs.",
}
ERROR_LINES = ("The log shows error {}.", "It ends with error {} in the log.", "Monitoring reports it as {}.")
VAGUE_REPORTS = (
    (
        "Error message reported by phone",
        "The caller could not say what they were doing, but read out error {}.",
    ),
    ("Something went wrong this morning", "A colleague sent a photo of the screen, which shows error {}."),
    ("Unexplained error at a customer", "It has happened twice this week. All that we have is the code {}."),
)
COMMENTS = {
    "Bug": (
        "I can reproduce this on staging, but not on my own machine.",
        "Support has had three more reports of this.",
        "It seems to have started with the last release.",
        "There is a workaround, but it is too awkward to recommend.",
        "I have added a failing test, so we will know when it is fixed.",
        "This needs a look at the old data too, not only a fix to the code.",
    ),
    "Feature": (
        "Two of our larger customers have asked for this.",
        "Could we start with a smaller version, and see how it is used?",
        "The first sketches are ready for comments.",
        "Legal has no objections.",
        "Let us put it behind a switch, so that we can turn it off again.",
        "The estimate does not include the help pages.",
    ),
    "Support": (
        "I have asked for the missing details.",
        "This is best done outside office hours.",
        "We did the same last year, and it took longer than planned.",
        "Please tell the team leads before you start.",
    ),
}
WORK = {
    "Design": ("Sketches", "Review with the team", "Wording and layout"),
    "Development": ("First version", "Changes after review", "Pairing", "Tracing the cause"),
    "Testing": ("Checks on staging", "Regression tests", "Tried the edge cases"),
    "Support": ("Call with the customer", "Collected examples", "Wrote up the steps"),
}
NEWS = (
    ("Staging is down on Friday", "Its database moves to new disks. Save your test data by Thursday."),
    ("Please log your time weekly", "Finance closes each month on its last working day."),
    ("Planning moves to Tuesdays", "Same room and same hour, from next week on."),
    ("New rules for code review", "Every change now needs one reviewer from outside its own area."),
    ("Thank you for the bug hunt", "We tried every screen in one afternoon, and the cake was gone by three."),
)
CHECKLIST = (
    "Move what is unfinished to the next version.",
    "Run the regression tests on staging.",
    "Take a backup of the database.",
    "Deploy before noon, and never on a Friday.",
    "Close the version, and post the news.",
)


@cache
def topics(project: str) -> tuple[dict[str, str], ...]:
    """What issues can be about. Those with no project suit any, and so give namesakes."""
    with Path(__file__).with_name("issues.tsv").open(encoding="utf-8") as file:
        lines = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return tuple(line for line in lines if line["project"] == project)
