"""The words that the seeded workspace is made of."""

from gui_gym.apps import _

PROJECTS = {
    "WEB": (_("Web Store"), _("The storefront, from search to checkout.")),
    "APP": (_("Shopper App"), _("Ordering and tracking on the phone.")),
    "COU": (_("Courier App"), _("Routes, scanning and pay for couriers.")),
    "PAY": (_("Payments"), _("Charges, refunds, payouts and invoices.")),
}
LABELS = {
    "bug": _("Bug"),
    "feature": _("Feature"),
    "chore": _("Chore"),
    "customer": _("Customer"),
    "design": _("Design"),
    "debt": _("Tech debt"),
    "blocked": _("Blocked"),
}
# The label that tells an issue's kind, then its title.
TITLES = {
    "WEB": (
        ("bug", _("Cart badge shows the wrong count")),
        ("bug", _("Cart total ignores the coupon")),
        ("bug", _("Search drops the last letter")),
        ("bug", _("Product photos load slowly")),
        ("bug", _("Footer covers the Pay button")),
        ("feature", _("Filter products by size")),
        ("feature", _("Filter products by colour")),
        ("feature", _("Allow guest checkout")),
        ("feature", _("Share a wish list")),
        ("feature", _("Show recently viewed items")),
        ("chore", _("Compress the home page banners")),
        ("chore", _("Retire the old checkout page")),
    ),
    "APP": (
        ("bug", _("Crash when opening an order")),
        ("bug", _("Crash when opening a receipt")),
        ("bug", _("Push alerts arrive twice")),
        ("bug", _("Keyboard hides the address field")),
        ("bug", _("Saved cards vanish after an update")),
        ("feature", _("Add a dark theme")),
        ("feature", _("Sign in with a fingerprint")),
        ("feature", _("Sign in with a text message")),
        ("feature", _("Reorder with one tap")),
        ("feature", _("Rate a delivery")),
        ("chore", _("Shrink the download size")),
        ("chore", _("Refresh the store screenshots")),
    ),
    "COU": (
        ("bug", _("Map freezes in tunnels")),
        ("bug", _("Scanner misses damaged barcodes")),
        ("bug", _("Battery drains during a shift")),
        ("bug", _("Route skips the last stop")),
        ("bug", _("Route repeats the first stop")),
        ("feature", _("Take a photo on delivery")),
        ("feature", _("Show daily earnings")),
        ("feature", _("Show weekly earnings")),
        ("feature", _("Swap shifts with a teammate")),
        ("feature", _("Read directions aloud")),
        ("chore", _("Update the offline maps")),
        ("chore", _("Rewrite the onboarding guide")),
    ),
    "PAY": (
        ("bug", _("Refunds are rounded down")),
        ("bug", _("Card is charged twice on retry")),
        ("bug", _("Invoice omits the tax number")),
        ("bug", _("Payouts stall on holidays")),
        ("bug", _("Webhooks arrive out of order")),
        ("feature", _("Support partial refunds")),
        ("feature", _("Support instant refunds")),
        ("feature", _("Pay in instalments")),
        ("feature", _("Export monthly statements")),
        ("feature", _("Accept gift cards")),
        ("chore", _("Renew the gateway certificate")),
        ("chore", _("Archive last year's ledgers")),
    ),
}
# Each of these appears in several projects, as look-alikes.
SHARED_TITLES = (
    ("bug", _("Dates use the wrong time zone")),
    ("bug", _("Error messages are not translated")),
    ("feature", _("Add a usage dashboard")),
    ("chore", _("Update the privacy notice")),
    ("chore", _("Upgrade the logging library")),
    ("chore", _("Remove unused feature flags")),
)
DESCRIPTIONS = {
    "bug": (
        _("Support has had several reports since the last release. It also happens on staging."),
        _("Found in regression testing. It happens about one time in five, and there is no workaround."),
    ),
    "feature": (
        _("One of the top requests in this quarter's survey. Keep the first version small."),
        _("Agreed at the roadmap review. Roll it out gradually and watch the numbers."),
    ),
    "chore": (
        _("We have put this off twice. It should be finished before the next audit."),
        _("Routine upkeep. Tell the on-call engineer before anything goes live."),
    ),
}
STEPS = (
    _("Agree on the scope"),
    _("Write unit tests"),
    _("Write integration tests"),
    _("Get a code review"),
    _("Get a security review"),
    _("Check it on staging"),
    _("Update the help page"),
)
REMARKS = (
    _("I have added my notes to the team wiki."),
    _("Happy to pair on this one."),
    _("Support asked about this again today."),
    _("This may be smaller than it looks."),
    _("Let's go over it at stand-up."),
)
JOBS = (
    _("Engineer"),
    _("Senior engineer"),
    _("QA engineer"),
    _("Designer"),
    _("Product manager"),
    _("Support engineer"),
)
GOALS = (
    _("Make checkout faster"),
    _("Cut support tickets"),
    _("Get ready for the spring sale"),
    _("Pay down technical debt"),
    _("Fix the top crashes"),
)
POINTS = {
    1: _("1 point"),
    2: _("2 points"),
    3: _("3 points"),
    5: _("5 points"),
    8: _("8 points"),
    13: _("13 points"),
}
