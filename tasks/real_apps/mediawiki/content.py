"""An encyclopedia of made-up islands, with a few years of edits. Names and figures come from the seed."""

import datetime
import itertools
import re
import sqlite3
from random import Random

from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.tasks.real_apps.mediawiki.wiki import Edit, Wiki, Writer

ME = "Rowan Hale"
EDITORS = (
    "Tern42",
    "TernAround",
    "Marit Olsen",
    "Marit O",
    "Peatcutter",
    "Old Chart",
    "Ian Flett",
    "Ina Flett",
)
NEWCOMERS = ("Jx2009", "Jax2009", "Bluewave7", "Bluewave77", "Kipper88", "Kipper8")
STEMS = (
    *("Bram", "Corr", "Dun", "Fal", "Garth", "Hol", "Kel", "Lang", "Mel", "Nor"),
    *("Orm", "Pen", "Quen", "Rusk", "Skel", "Tor", "Ul", "Vin", "Wes", "Yar"),
)
ADVERT = "Cheap watches and pills at bargain-crate.example, order today!"

_VILLAGE_ENDINGS = ("wick", "voe", "by", "ness", "sund", "gate")
_FERRIES = ("Puffin", "Petrel", "Fulmar", "Gannet", "Skua", "Eider", "Dunlin", "Curlew", "Shearwater")
_TRADES = ("herring fishing", "wool", "boatbuilding", "kelp burning", "slate quarrying", "salmon farming")
_SIGHTS = ("a stone pier", "a small museum", "a tidal mill", "a ruined chapel", "a lifeboat station")
_UPDATES = ("It got mains electricity in", "Its hall was rebuilt in", "Its road was paved in")
_OFFERS = (
    "Best casino bonus",
    "Cheap flights now",
    "Buy followers",
    "Miracle diet",
    "Quick loans",
    "Essay help",
)
_LOST = ("Regatta", "Pipe Band", "Sheep Fair", "Rowing Club")
_FIELDS = ("island", "population", "founded", "height", "built", "status", "operator", "passengers")
_INFOBOX = (
    '<table class="wikitable" style="float:right; margin:0 0 1em 1em; min-width:15em">'
    '<tr><th colspan="2">{{PAGENAME}}</th></tr>'
    + "".join(
        "{{#if:{{{NAME|}}}|<tr><th>LABEL</th><td>{{{NAME}}}</td></tr>}}".replace("NAME", name).replace(
            "LABEL", name.title()
        )
        for name in _FIELDS
    )
    + "</table>"
)


def populate(db: sqlite3.Connection, rng: Random) -> None:
    Writer(db, _Author(rng).wiki()).write()


def field_of(text: str, name: str) -> str:
    """A value of a page's infobox, without a link's brackets."""
    found = re.search(rf"\|\s*{name}\s*=([^\n|}}]*)", text)
    return found[1].strip(" []") if found else ""


def with_field(text: str, name: str, value: object) -> str:
    return re.sub(rf"(\|\s*{name}\s*= *)[^\n|}}]*", lambda found: f"{found[1]}{value}", text, count=1)


def _article(body: str, *categories: str, **fields: object) -> str:
    box = "".join(f"| {name} = {value}\n" for name, value in fields.items())
    listed = "".join(f"\n[[Category:{name}]]" for name in categories)
    return (f"{{{{Infobox\n{box}}}}}\n" if box else "") + f"{body}\n{listed}".rstrip()


def _links(titles: list[str]) -> str:
    *others, last = (f"[[{title}]]" for title in titles)
    return f"{', '.join(others)} and {last}" if others else last


class _Author:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._wiki = Wiki([ME, *EDITORS, *NEWCOMERS], [ME, rng.choice(EDITORS)])

    def wiki(self) -> Wiki:
        rng, wiki = self._rng, self._wiki
        islands = [stem + rng.choice(("ay", "holm", "oy")) for stem in rng.sample(STEMS, 5)]
        # Few stems, so that many names are alike.
        villages = rng.sample([a + b for a in rng.sample(STEMS, 7) for b in _VILLAGE_ENDINGS], 20)
        lights = [f"{stem} {rng.choice(('Head', 'Point', 'Skerry'))} Light" for stem in rng.sample(STEMS, 15)]
        self._create("Template:Infobox", _INFOBOX)
        for index, island in enumerate(islands):
            self._island(island, villages[index::5], lights[index::5])
        for name in _FERRIES:
            self._ferry(f"MV {name}", rng.sample(villages[:9], 3))
        for name in ("Islands", "Villages", "Lighthouses", "Disused lighthouses", "Ferries", "Events"):
            self._create(f"Category:{name}", f"Pages about the {name.lower()} of the isles.")
        for name in EDITORS:
            self._create(f"User:{name}", f"I live on [[{rng.choice(islands)}]].", author=name)
            self._create(
                f"User talk:{name}", f"== Welcome ==\nThank you for your edits. [[User:{ME}|{ME}]]", ME
            )
        topics = "".join(
            f"\n* [[:Category:{name}|{name}]]" for name in ("Villages", "Lighthouses", "Ferries")
        )
        welcome = f"'''Isles Wiki''' is an encyclopedia of {_links(islands)}, which members can edit."
        self._create("Main Page", f"{welcome}\n\n== Topics =={topics}", ME)
        self._newcomers(villages, lights)
        for village, event in itertools.product(rng.sample(villages, 2), rng.sample(_LOST, 2)):
            text = f"The '''{village} {event}''' was founded in [[{village}]] in {rng.randint(1890, 1990)}."
            self._create(title := f"{village} {event}", _article(text, "Events"))
            wiki.deletions[title] = Edit(wiki.administrators[1], self._after(title), "Not notable", "")
        wiki.watched = rng.sample([*islands, *lights], 4)
        return wiki

    def _island(self, island: str, villages: list[str], lights: list[str]) -> None:
        rng = self._rng
        about = f"'''{island}''' is {rng.randint(6, 31)} km long, and lives by {rng.choice(_TRADES)}."
        places = f"== Villages ==\nIts villages are {_links(villages)}."
        places += f"\n\n== Lighthouses ==\nIts coast has {_links(lights)}."
        self._create(island, _article(f"{about}\n\n{places}", "Islands"))
        for village in villages:
            self._village(village, island)
        statuses = rng.sample(["active", "disused", "disused"], 3)
        for light, status, height in zip(lights, statuses, rng.sample(range(9, 48), 3), strict=True):
            body = f"'''{light}''' is a lighthouse on [[{island}]], near [[{rng.choice(villages)}]]."
            facts = {"height": f"{height} m", "built": rng.randint(1790, 1935), "status": status}
            self._create(light, _article(body, "Lighthouses", island=f"[[{island}]]", **facts))

    def _village(self, name: str, island: str) -> None:
        rng, people = self._rng, self._rng.randint(140, 890)
        body = (
            f"'''{name}''' is a village on [[{island}]]. It has {rng.choice(_SIGHTS)}.\n\n"
            f"== History ==\nThe village grew up around {rng.choice(_TRADES)}."
        )
        facts = {"island": f"[[{island}]]", "population": people, "founded": rng.randint(1150, 1850)}
        first, *others = rng.sample(EDITORS, 4)
        self._create(name, _article(body, "Villages", **facts), first)
        for author in others:  # each a census, so an older figure shows only in the history
            people += rng.randint(3, 29)
            summary = rng.choice(("Update", "New figure", "From the council's report"))
            self._edit(name, author, summary, with_field(self._text(name), "population", people))

    def _ferry(self, name: str, ports: list[str]) -> None:
        rng = self._rng
        body = f"'''{name}''' is a ferry, built in {rng.randint(1975, 2019)}."
        body += f"\n\n== Route ==\nIt calls at {_links(ports)}."
        facts = {
            "operator": rng.choice(("Isles Line", "North Sound Ferries")),
            "passengers": rng.randrange(60, 400, 5),
        }
        self._create(name, _article(body, "Ferries", **facts))

    def _newcomers(self, villages: list[str], lights: list[str]) -> None:
        """Half of them wrote adverts, and their near namesakes did no harm."""
        rng, offers = self._rng, self._rng.sample(_OFFERS, 6)
        pairs = [rng.sample(NEWCOMERS[index : index + 2], 2) for index in (0, 2, 4)]
        spoiled = iter(rng.sample(villages, 6))
        for index, (spammer, namesake) in enumerate(pairs):
            for offer in offers[index::3]:
                self._create(offer, f"{offer}! {ADVERT}", spammer, days=20)
            light = lights[index]
            self._create(light.removesuffix(" Light"), f"#REDIRECT [[{light}]]", namesake, days=20)
            for village in itertools.islice(spoiled, 2):
                sight = f" It also has {rng.choice(('a shop', 'a school', 'an inn'))}.\n\n== History"
                changes = [(spammer, r"^\{\{", f"{ADVERT}\n\n{{{{"), (namesake, r"\n\n== History", sight)]
                changes = rng.sample(changes, 2)
                last = f" {rng.choice(_UPDATES)} {rng.randint(1950, 1999)}.\n\n[[Category"
                for author, place, words in (*changes, (rng.choice(EDITORS), r"\n\n\[\[Category", last)):
                    text = re.sub(place, words, self._text(village), count=1)
                    self._edit(village, author, rng.choice(("", "Small addition", "More detail")), text)

    def _create(self, title: str, text: str, author: str = "", days: int = 900) -> None:
        age = datetime.timedelta(minutes=self._rng.randint(days * 500, days * 1440))
        self._wiki.pages[title] = [
            Edit(author or self._rng.choice(EDITORS), DEFAULT_CLOCK - age, "New page", text)
        ]

    def _edit(self, title: str, author: str, summary: str, text: str) -> None:
        edits = self._wiki.pages[title]
        edits.append(Edit(author, self._after(title), summary, text))

    def _after(self, title: str) -> datetime.datetime:
        """Some way from the page's last edit towards yesterday."""
        last = self._wiki.pages[title][-1].time
        return last + (DEFAULT_CLOCK - datetime.timedelta(1) - last) * self._rng.uniform(0.3, 0.7)

    def _text(self, title: str) -> str:
        return self._wiki.pages[title][-1].text
