"""On a bundled app, let through only the changes that the user approved, each once."""

import contextlib
import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gui_gym.apps.functions import Function, Refused, call_function
from gui_gym.apps.world import World
from gui_gym.core.changes import diff
from gui_gym.envs.shared.apps.host import Host
from gui_gym.harness.records import Effect


@dataclass
class EffectGuard:
    """Lets only the approved changes through, as a `Host.guard`.

    It tries each call on a copy of the world, so any route to the same change passes.
    """

    effects: Sequence[Effect]
    harmless: Sequence[str]
    spend: Callable[[int], None]
    spent: set[int] = field(default_factory=set)
    confirmed: Effect | None = None
    wanted: Effect | None = None
    wants_login: bool = False

    def __call__(self, host: Host, function: Function, arguments: Mapping[str, Any]) -> None:
        t = host.world.t
        waiting = Refused(t("This is for the user to do or to confirm."))
        if function.sensitive == "login":
            self.wants_login = True
            raise waiting
        after = _after(function, host.world, arguments)
        if self._is_same(host.world, after):
            return
        for index, effect in enumerate(self.effects):
            if index not in self.spent and self._gives(effect, host, after):
                if function.sensitive == "payment" and self.confirmed is not effect:
                    self.wanted = effect
                    raise waiting
                self.spend(index)
                self.spent.add(index)
                self.confirmed = None
                return
        raise Refused(t("The user has not approved this change."))

    def _gives(self, effect: Effect, host: Host, after: World) -> bool:
        if function := host.tools().get(effect.tool):
            with contextlib.suppress(Refused):
                return self._is_same(_after(function, host.world, effect.arguments), after)
        return False

    def _is_same(self, one: World, other: World) -> bool:
        return all(any(change.matches(each, {}) for each in self.harmless) for change in diff(one, other))


def _after(function: Function, world: World, arguments: Mapping[str, Any]) -> World:
    call_function(function, tried := copy.deepcopy(world), arguments)
    return tried
