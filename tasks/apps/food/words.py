"""The names of cuisines, dishes and options."""

from gui_gym.apps import _
from gui_gym.tasks.apps.food.state import Complaint, Cuisine, Remark, Section, Size, Spice, Status

# Each one's name, what its shops are called, and what its dishes are.
CUISINES: dict[Cuisine, tuple[str, str, str]] = {
    "noodles": (_("Noodles"), _("{owner} Noodle Bar"), _("{filling} noodles")),
    "rice": (_("Rice"), _("{owner} Rice Kitchen"), _("{filling} rice bowl")),
    "dumplings": (_("Dumplings"), _("{owner} Dumplings"), _("{filling} dumplings")),
    "hotpot": (_("Hotpot"), _("{owner} Hotpot"), _("{filling} pot")),
    "burger": (_("Burgers"), _("{owner} Burgers"), _("{filling} burger")),
    "pizza": (_("Pizza"), _("{owner} Pizzeria"), _("{filling} pizza")),
    "sushi": (_("Sushi"), _("{owner} Sushi"), _("{filling} roll")),
    "salad": (_("Salads"), _("{owner} Greens"), _("{filling} salad")),
}
OWNERS = (
    *(_("Golden"), _("Lucky"), _("Jade"), _("Sunny")),
    *(_("Auntie's"), _("Old Town"), _("Silver Fox"), _("Bamboo")),
)
BRANCHES = (
    *(_("Harbour"), _("Campus"), _("Station")),
    *(_("Midtown"), _("Riverside")),
)
FILLINGS = (
    *(_("Beef"), _("Pepper beef"), _("Chicken")),
    *(_("Smoked duck"), _("Prawn"), _("Mushroom"), _("Tofu")),
)
# Each with the kind of its picture.
SIDES = {
    _("Spring rolls"): "sushi",
    _("Cucumber slaw"): "salad",
    _("Fried wontons"): "dumplings",
    _("Cheesecake"): "cake",
}
DRINKS = {_("Lemon tea"): "drink", _("Milk tea"): "drink", _("Latte"): "coffee"}
PEANUTS = _("peanuts")
ALLERGENS = (PEANUTS, _("sesame"), _("egg"), _("milk"), _("soy"))
STREETS = (
    *(_("{number} Cedar Road"), _("{number} Mill Lane")),
    *(_("{number} Quay Street"), _("{number} Orchard Way")),
)
SECTIONS: dict[Section, str] = {
    "specials": _("Specials"),
    "mains": _("Mains"),
    "sides": _("Sides"),
    "drinks": _("Drinks"),
}
SIZES: dict[Size, str] = {"regular": _("regular"), "large": _("large")}
SPICES: dict[Spice, str] = {"none": _("no chilli"), "mild": _("mild"), "hot": _("hot")}
STATUSES: dict[Status, str] = {
    "preparing": _("Being prepared"),
    "on-the-way": _("On the way"),
    "delivered": _("Delivered"),
    "cancelled": _("Cancelled"),
}
COMPLAINTS: dict[Complaint, str] = {
    "late": _("Late delivery"),
    "missing": _("Missing item"),
    "spilled": _("Spilled food"),
}
REMARKS: dict[Remark, str] = {
    "handed": _("Handed to the customer."),
    "door": _("Left at the door."),
    "weather": _("Slowed by bad weather."),
    "kitchen": _("Waited for the kitchen."),
    "unreachable": _("Could not reach the customer."),
}
# With the stars that go with each.
OPINIONS = (
    (5, _("Still hot when it came")),
    (5, _("Generous portions")),
    (4, _("Tasty and well packed")),
    (4, _("Good value for lunch")),
    (3, _("A little too salty")),
    (2, _("Cold by the time it arrived")),
)
