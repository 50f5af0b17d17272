"""The world clock's cities, by their hours from UTC in mid-March, which is a medium world's date."""

import datetime
from calendar import FRIDAY, SUNDAY

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.clock.state import City

_CITIES_BY_OFFSET = {
    -10: [_("Honolulu")],
    -7: [_("Seattle"), _("Vancouver")],
    -6: [_("Denver"), _("Mexico City")],
    -5: [_("Chicago"), _("Lima")],
    -4: [_("New York"), _("Toronto")],
    -3: [_("Buenos Aires")],
    0: [_("Dublin"), _("Lisbon"), _("London")],
    1: [_("Amsterdam"), _("Berlin"), _("Bern"), _("Budapest"), _("Madrid"), _("Paris"), _("Rome")],
    2: [_("Athens"), _("Bucharest"), _("Cairo"), _("Cape Town")],
    3: [_("Istanbul"), _("Nairobi")],
    4: [_("Dubai")],
    5.5: [_("New Delhi")],
    7: [_("Bangkok")],
    8: [_("Beijing"), _("Singapore")],
    9: [_("Seoul"), _("Tokyo")],
    11: [_("Melbourne"), _("Sydney")],
    13: [_("Auckland")],
}
# Summer time begins and ends on the first such weekday from these months and days.
_SUMMER_TIMES = {
    (SUNDAY, (3, 8), (11, 1)): ("Seattle", "Vancouver", "Denver", "Chicago", "New York", "Toronto"),
    (SUNDAY, (3, 25), (10, 25)): (*_CITIES_BY_OFFSET[0], *_CITIES_BY_OFFSET[1], "Athens", "Bucharest"),
    (FRIDAY, (4, 24), (10, 26)): ("Cairo",),
    (SUNDAY, (10, 1), (4, 1)): ("Melbourne", "Sydney"),
    (SUNDAY, (9, 24), (4, 1)): ("Auckland",),
}
_HOMES = ("seattle", "beijing")


def all_cities(t: Locale) -> dict[str, City]:
    """In the order of their English names."""
    listed = sorted((name, hours) for hours, names in _CITIES_BY_OFFSET.items() for name in names)
    then, now = _in_summer_time(Locale().start.date()), _in_summer_time(t.start.date())
    listed = [(name, hours + (name in now) - (name in then)) for name, hours in listed]
    cities = (City(name.lower().replace(" ", "-"), t(name), round(hours * 60)) for name, hours in listed)
    return {city.id: city for city in cities}


def cities_abroad(t: Locale) -> list[City]:
    """Those that are home in neither language, so that a draw from them is the same in both."""
    return [city for city in all_cities(t).values() if city.id not in _HOMES]


def home(t: Locale) -> City:
    """Where the phone is."""
    return all_cities(t)[t(*_HOMES)]


def _in_summer_time(today: datetime.date) -> set[str]:
    found: set[str] = set()
    for (weekday, *earliest), names in _SUMMER_TIMES.items():
        days = (datetime.date(today.year, *each) for each in earliest)
        begins, ends = (day + datetime.timedelta((weekday - day.weekday()) % 7) for day in days)
        if begins <= today < ends if begins < ends else not ends <= today < begins:
            found.update(names)
    return found
