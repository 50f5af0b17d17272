"""Screens of the user's own page."""

from dataclasses import dataclass

from gui_gym.core.errors import UsageError
from gui_gym.core.task import TaskSpec
from gui_gym.envs.grounding.labels import Scene, label, text_decoys
from gui_gym.envs.grounding.studio import ANY_TARGET, Studio
from gui_gym.envs.web.backend import WebBackend

STEP_TIMEOUT = 30.0
# Words of many sites, for none of which an icon commonly stands.
STOCK_WORDS = (
    *(("Careers", "招贤纳士"), ("Warranty", "保修政策"), ("Press kit", "媒体资料"), ("Pricing", "价格方案")),
    *(("Investors", "投资者关系"), ("Case studies", "客户案例"), ("Affiliates", "推广联盟")),
    *(("Changelog", "更新日志"), ("Sitemap", "网站地图"), ("Webinars", "在线讲座"), ("Glossary", "术语表")),
)

_SCROLL = """scrollTo({{
    top: {number} % Math.ceil(document.documentElement.scrollHeight / innerHeight - 0.01) * innerHeight,
    behavior: 'instant',
}})"""


@dataclass(frozen=True)
class Page:
    """Each further screen is one window lower on the page, and then it starts over."""

    spec: TaskSpec
    name = "page"
    kinds = (ANY_TARGET, "absent")

    def scene(self, studio: Studio, number: int, attempt: int) -> Scene:
        if attempt > 1:  # the second was of the page's top
            raise UsageError(f"{self.spec.start} shows no text or control that a request could single out.")
        browser = studio.tool(self.name, lambda: WebBackend(studio.size, STEP_TIMEOUT, True))
        browser.prepare(self.spec, 0, studio.t)
        browser.show({})
        browser.observe()
        with browser.page() as tab:
            tab.evaluate(_SCROLL.format(number=0 if attempt else number))
        browser.observe()
        with browser.page() as tab:
            scene = label(tab)
        scene.decoys += text_decoys([studio.t(*word) for word in STOCK_WORDS])
        return scene
