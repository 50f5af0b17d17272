"""Find apps by name, and open them. Android's shell knows no labels, so we keep a table."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from gui_gym.core.errors import ActionError
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.outputs import parse_components, parse_packages, parse_start

# An app that shows nothing without an account of this type.
SIGNED_IN = {"com.google.android.calendar": "com.google", "com.google.android.gm": "com.google"}

_LAUNCHER = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER"]
_URL = re.compile(r"https?://[^\s/]\S*", re.I)
_VAGUE = {"com", "org", "net", "android", "google", "app", "apps"}


@dataclass(frozen=True)
class StockApp:
    """The first name is its key. The first package that is installed is taken."""

    names: tuple[str, ...]
    packages: tuple[str, ...]


def _app(names: str, packages: str) -> StockApp:
    full = (
        name.replace("~", "com.google.android.").replace("^", "com.android.") for name in packages.split()
    )
    return StockApp(tuple(names.split(",")), tuple(full))


# ~ is Google's prefix, and ^ the open-source project's.
APPS = (
    _app("settings,设置", "^settings"),
    _app("contacts,通讯录,联系人", "~contacts ^contacts"),
    _app("calendar,日历", "^calendar ws.xsoh.etar org.lineageos.etar ~calendar"),
    _app("files,文件,文件管理", "~documentsui ^documentsui ~apps.nbu.files"),
    _app("clock,时钟", "~deskclock ^deskclock"),
    _app("phone,dialer,电话", "~dialer ^dialer"),
    _app("messages,信息,短信", "~apps.messaging ^messaging ^mms"),
    _app("camera,相机", "~GoogleCamera ^camera2 ^camera"),
    _app("photos,gallery,相册,图库", "~apps.photos ^gallery3d ^gallery"),
    _app("calculator,计算器", "~calculator ^calculator2"),
    _app("chrome,browser,浏览器", "^chrome org.chromium.chrome ^browser"),
    _app("gmail,mail,邮件", "~gm ^email"),
    _app("maps,google maps,地图", "~apps.maps"),
    _app("play store,google play,应用商店", "^vending"),
    _app("drive,google drive,云端硬盘", "~apps.docs"),
    _app("keep,notes,笔记", "~keep"),
    _app("youtube", "~youtube"),
    _app("wechat,微信", "com.tencent.mm"),
    _app("qq", "com.tencent.mobileqq"),
    _app("alipay,支付宝", "com.eg.android.AlipayGphone"),
    _app("taobao,淘宝", "com.taobao.taobao"),
    _app("jd,京东", "com.jingdong.app.mall"),
    _app("meituan,美团", "com.sankuai.meituan"),
    _app("amap,高德地图", "com.autonavi.minimap"),
    _app("douyin,抖音", "com.ss.android.ugc.aweme"),
    _app("rednote,xiaohongshu,小红书", "com.xingin.xhs"),
    _app("bilibili,哔哩哔哩", "tv.danmaku.bili"),
)


def key_of(name: str) -> str:
    """The same for each name and package of an app."""
    return app.names[0] if (app := _known(name)) else name


def packages_of(name: str, installed: Collection[str]) -> list[str]:
    """The installed packages that a name or a package stands for."""
    if name in installed:
        return [name]
    app = _known(name)
    return [package for package in app.packages if package in installed] if app and "." not in name else []


def read_packages(link: Link) -> list[str]:
    return parse_packages(link.read(["pm", "list", "packages"]))


def is_url(text: str) -> bool:
    return bool(_URL.fullmatch(text))


def find(link: Link, name: str) -> str:
    """The package for a policy's name. One that the table lacks may be a word of just one package."""
    installed, word = read_packages(link), name.casefold().replace(" ", "")
    if found := packages_of(name, installed):
        return found[0]
    worded = [package for package in installed if word in set(package.casefold().split(".")) - _VAGUE]
    if len(worded) == 1 and not _known(name):
        return worded[0]
    names = [app.names[0] for app in APPS if packages_of(app.names[0], installed)]
    raise ActionError(
        f"OPEN takes an http(s) URL, a package, or one of: {', '.join([*names, *worded[:20]])}."
    )


def launch(link: Link, package: str, display: int) -> None:
    """Not with `monkey`, which knows no displays and turns auto-rotate on."""
    for question in ("resolve-activity", "query-activities"):
        if found := parse_components(
            link.run(["cmd", "package", question, "--brief", *_LAUNCHER, package]).text
        ):
            return _start(link, display, [*_LAUNCHER, "-n", found[0]])
    raise ActionError(f"{package} has no screen to open.")


def browse(link: Link, url: str, display: int) -> None:
    _start(link, display, ["-a", "android.intent.action.VIEW", "-d", url])


def _start(link: Link, display: int, intent: list[str]) -> None:
    reply = link.run(["am", "start", "-W", *(["--display", str(display)] if display else []), *intent])
    if error := parse_start(reply.said)[1]:
        raise ActionError(f"It did not open. {error[:300]}")
    if reply.status:
        raise link.fault(f"`am start` failed: {reply.brief}")


def _known(name: str) -> StockApp | None:
    return next((app for app in APPS if name.casefold() in app.names or name in app.packages), None)
