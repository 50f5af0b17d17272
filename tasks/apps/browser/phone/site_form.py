"""A site's fields and intents, in the phone's terms. What the user enters is in the drafts of the page."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from gui_gym.apps import World
from gui_gym.envs.android.session import Page
from gui_gym.envs.shared.apps.host import Place, accepted, split_target
from gui_gym.envs.shared.apps.intents import Intent
from gui_gym.envs.shared.apps.views import url
from gui_gym.envs.web.markup import Field, Form, sent
from gui_gym.tasks.apps.browser import web


class Entries:
    """The `fields` of one drawing of a site, which in a dialog are just the dialog's."""

    def __init__(
        self, world: World, page: Page, fields: Mapping[Field, Form | None], in_dialog: bool
    ) -> None:
        self._sites, self._site = web.sites(world), web.split(page.address)[0]
        self._drafts, self._in_dialog = page.drafts, in_dialog
        self._lists: dict[str, list[Field]] = {}  # the boxes that are ticked into one list
        self.names: dict[Field, str] = {}
        counts, by_group = Counter[str](), dict[Hashable, str]()
        for field, form in fields.items():
            is_box_of_a_list = field.is_item and field.widget == "checkbox"
            group = (form, field.name) if is_box_of_a_list else field
            if group not in by_group:
                counts[field.argument] += 1
                is_plain = counts[field.argument] == 1 and (is_box_of_a_list or not field.is_item)
                by_group[group] = field.argument if is_plain else f"{field.argument}#{counts[field.argument]}"
            self.names[field] = by_group[group]
            if is_box_of_a_list:
                self._lists.setdefault(by_group[group], []).append(field)

    def held(self, field: Field) -> Any:
        """As the site would have it: a text, or for a checkbox a bool."""
        if (name := self.names[field]) not in self._drafts or field.change:
            return field.initial
        draft = self._drafts[name]
        if name in self._lists:
            return next(iter(field.options)) in draft
        return draft if field.widget == "checkbox" else str(draft or "")

    def setting(self, field: Field, value: Any) -> list[Intent]:
        """What happens when a field gets this value."""
        if field.change:
            return self.translated(field.change, sent([field], {field.key: value}), "change")
        if boxes := self._lists.get(self.names[field]):
            ticked = [box for box in boxes if (value if box is field else self.held(box))]
            value = [option for box in ticked for option in box.options]
        return [Intent("put", values={self.names[field]: value})]

    def using(self, intents: Sequence[Intent], form: Form | None, gesture: str) -> list[Intent]:
        """What a link, a button or the Enter key does, with the fields of its `form`."""
        fields = form.fields if form else []
        values = sent(fields, {each.key: self.held(each) for each in fields})
        return self.translated(intents, values, gesture, fields)

    def translated(
        self, intents: Sequence[Intent], values: Mapping[str, Any], gesture: str, form: Sequence[Field] = ()
    ) -> list[Intent]:
        """It follows the rules of `Navigator.perform`."""
        own: list[Intent] = []
        for intent in intents:
            if intent.verb in ("call", "submit"):
                is_given = intent.verb == "submit" or gesture == "change"
                own.append(self._call(intent, values if is_given else {}))
                own += self._forgetting(form if intent.verb == "submit" else ())
            elif intent.verb in ("go", "swap"):
                place = Place(*split_target(intent.target, self._site))
                takes_fields = intent is intents[0] and gesture != "tap"
                address = url(place.path, **{**place.query, **values}) if takes_fields else place.address
                own += self._forgetting(list(self.names) if self._in_dialog else form if takes_fields else ())
                own.append(Intent(intent.verb, web.address_on(place.app, address)))
            elif intent.verb in ("back", "toast"):
                own.append(intent)
        return own

    def _call(self, intent: Intent, values: Mapping[str, Any]) -> Intent:
        other, _, name = intent.target.rpartition(".")
        app = other or self._site
        # The phone says what is wrong with a call of something that does not exist.
        function = self._sites[app].functions.get(name) if app in self._sites else None
        return Intent(
            "call", f"{app}.{name}", {**(accepted(function, values) if function else {}), **intent.values}
        )

    def _forgetting(self, fields: Sequence[Field]) -> list[Intent]:
        names = sorted({self.names[each] for each in fields} & self._drafts.keys())
        return [Intent("forget", values={"names": names})] if names else []
