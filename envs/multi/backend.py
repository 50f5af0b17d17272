"""Three backends on one world, of which one is in front."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gui_gym.apps.devices import DEFAULT_DEVICES, Device, get_device
from gui_gym.apps.world import World
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.backend import Backend, Element, Match, Query
from gui_gym.core.errors import ActionError
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.desktop.backend import DesktopBackend
from gui_gym.envs.desktop.desktop import Options
from gui_gym.envs.desktop.env import screen_for
from gui_gym.envs.desktop.sandbox import Access
from gui_gym.envs.multi.folder import SharedFolder, Sync
from gui_gym.envs.multi.stage import MultiStage
from gui_gym.envs.shared.apps.host import Host
from gui_gym.envs.web.navigator import SiteSession
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.stage import OwnPage
from gui_gym.envs.web.toolbar.backend import BrowserBackend

PHONE, BROWSER, DESKTOP = DEVICES = ("phone", "browser", "desktop")

_OTHER_NAMES = {
    **dict.fromkeys(("android", "mobile", "手机"), PHONE),
    **dict.fromkeys(("web", "chrome", "浏览器"), BROWSER),
    **dict.fromkeys(("computer", "pc", "电脑", "桌面"), DESKTOP),
}
_WEB_SECONDS, _DESKTOP_SECONDS, _CLI_SECONDS = 15.0, 10.0, 30.0


def _part_of(task: TaskSpec, platform: str, device: str = "", stage: object = None) -> TaskSpec:
    """The task as the backend of one platform is to see it."""
    return replace(task, id=f"{platform}/{task.id.partition('/')[2]}", start="", device=device, stage=stage)


class _SharedSites(SiteStage):
    world: World

    @property
    def host(self) -> Host:
        return self._navigator

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> World:
        """The sites take the phone's state where it has the same app."""
        device, world = get_device(task.device), self.world
        further = [name for name in device.manifests if not hasattr(world, name)]
        vars(world).update({name: device.state_of(name, seed, t, world.now) for name in further})
        device.harden(world, seed, further)
        self._adopt(task, seed, t, SiteSession(self.world))
        return self.world


class MultiBackend(Backend):
    """The state is the phone's world, with the other sites, and with the home as `desktop`.

    `usual` is the stage of free play, and of a task that has none.
    """

    def __init__(self, sizes: Mapping[str, Size], usual: MultiStage) -> None:
        super().__init__()
        self.device, self._usual = PHONE, usual
        self.phone = PhoneBackend(sizes[PHONE], DEFAULT_DEVICES["android"], {}, None)
        self.browser = BrowserBackend(sizes[BROWSER], _WEB_SECONDS, True)
        options = Options(screen_for(sizes[DESKTOP]), Access(), False, _DESKTOP_SECONDS)
        self._desktop = DesktopBackend(options, (), _CLI_SECONDS)
        self._all: dict[str, Backend] = {PHONE: self.phone, BROWSER: self.browser, DESKTOP: self._desktop}
        self._sites = _SharedSites()
        self.apps: dict[str, Device] = {}  # those of the phone and of the browser, in this episode
        self._folder: SharedFolder | None = None
        self._sync: Sync | None = None
        self._stale: set[str] = set()  # the devices that may not show the world as it is
        self._turned = False

    @property
    def hosts(self) -> dict[str, Host]:
        """What runs the apps' functions on each device that has any."""
        return {PHONE: self.phone.phone, BROWSER: self._sites.host}

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> World:
        stage = task.stage if isinstance(task.stage, MultiStage) else self._usual
        self.device, self._sync, self._t = task.start or PHONE, None, t
        world = self._sites.world = self.phone.prepare(_part_of(task, "android", task.device), seed, t)
        self.browser.prepare(_part_of(task, "web", stage.sites, OwnPage(self._shared_sites)), seed, t)
        phone_apps = get_device(task.device or DEFAULT_DEVICES["android"])
        self.apps = {PHONE: phone_apps, BROWSER: get_device(stage.sites)}
        world.desktop = self._desktop.prepare(_part_of(task, "desktop", stage=stage.desktop), seed, t)
        self._folder = stage.folder(world) if stage.folder else None
        return world

    def show(self, params: Params) -> Params:
        if self._folder:
            self._sync = Sync(self._folder, self.state().desktop)
        for backend in self._all.values():
            backend.show(params)
            backend.observe()
            backend.events.clear()
        self._stale, self._turned = set(), True
        self._share()
        return {}

    def action_types(self) -> frozenset[ActionType]:
        return self._front.action_types() | {ActionType.SWITCH_DEVICE, ActionType.ASK_USER}

    def all_action_types(self) -> frozenset[ActionType]:
        return self.action_types().union(*(backend.action_types() for backend in self._all.values()))

    def act(self, action: Action) -> None:
        if action.type is ActionType.SWITCH_DEVICE:
            name = action.text.strip().casefold()
            if (device := _OTHER_NAMES.get(name, name)) not in DEVICES:
                raise ActionError(f"SWITCH_DEVICE takes one of: {', '.join(DEVICES)}.")
            self.device, self._turned = device, True
        else:
            self._stale |= {*DEVICES} - {self.device}
            try:
                self._front.act(action)
            except ActionError:  # a refused action is not observed
                self._take_events()
                raise

    def observe(self) -> tuple[Frame, str]:
        front, turned, self._turned = self._front, self._turned, False
        if self.device in self._stale:
            self._refresh()
        frame, output = front.observe()
        self._share()
        if self.device in self._stale:  # a program in the background has written to the shared folder
            self._refresh()
            frame, _ = front.observe()
        self._take_events()
        return frame, self._where() if turned else output

    def _take_events(self) -> None:
        self.events += self._front.events
        self._front.events.clear()

    def refresh(self) -> None:
        self._stale |= {PHONE, BROWSER}

    def way_past(self) -> ActionDict | None:
        """What dismisses an interruption on the desktop, if that is in front."""
        return self._desktop.way_past() if self.device == DESKTOP else None

    def briefing(self) -> str:
        return self.phone.briefing()

    def steps_owed(self) -> int:
        return sum(backend.steps_owed() for backend in self._all.values())

    def state(self) -> World:
        return self.phone.state()

    def blames_policy(self, error: Exception) -> bool:
        """Every step reads the desktop, whichever device is in front."""
        return self._desktop.blames_policy(error)

    def url(self) -> str:
        return f"{self.device}: {self._front.url()}"

    def location(self) -> str:
        return f"{self.device}: {self._front.location()}"

    def harmless(self) -> tuple[str, ...]:
        return self.phone.harmless()

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return self.phone.versions(task) | self._desktop.versions(task)

    def elements(self) -> list[Element]:
        return self._front.elements()

    def seen_elements(self) -> list[Element]:
        return self._front.seen_elements()

    def locate(self, query: Query) -> list[Match]:
        return self._front.locate(query)

    def tools(self) -> list[dict[str, Any]]:
        return self._front.tools()

    def close(self) -> None:
        for backend in self._all.values():
            backend.close()

    @property
    def _front(self) -> Backend:
        return self._all[self.device]

    def _shared_sites(self) -> SiteStage:
        return self._sites

    def _refresh(self) -> None:
        self._stale.discard(self.device)
        if self.device != DESKTOP:  # whose programs watch their files themselves
            (self.phone if self.device == PHONE else self.browser).refresh()

    def _share(self) -> None:
        if sync := self._sync:
            sync.push(self._desktop.desktop.sandbox)
        home = self._desktop.state()
        if sync and sync.pull(home):
            self._stale |= {PHONE, BROWSER}
        self.state().desktop = sync.rest_of(home) if sync else home

    def _where(self) -> str:
        names = ", ".join(DEVICES)
        return self._t("Device: {device}. The devices are {names}.", device=self.device, names=names)
