"""A small service's logs and source tree."""

from random import Random

from gui_gym import Locale
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.desktop.authoring import day

SERVICES = ("billing", "search", "mailer", "gateway")
HOSTS = ("db1.northwind.example", "cache.northwind.example", "queue.northwind.example")

_EVENTS = {
    "INFO": ("request served", "job finished", "error page rendered", "cache warmed"),
    "WARN": ("slow reply", "retrying after error", "disk above 80%"),
    "ERROR": ("connection refused", "timeout", "out of memory"),
}


def logs(home: Home, rng: Random, t: Locale) -> None:
    """Lines of other levels mention errors too."""
    for service in SERVICES:
        lines = []
        for second in sorted(rng.sample(range(86400), rng.randint(250, 400) * (10 if t.is_hard else 1))):
            level = rng.choices(list(_EVENTS), (12, 3, 2))[0]
            clock = f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
            lines.append(f"{day(-1, t)} {clock} {level} {rng.choice(_EVENTS[level])}\n")
        home.write(f"logs/{service}.log", "".join(lines))


def source_tree(home: Home, rng: Random, t: Locale) -> None:
    for index, service in enumerate(SERVICES):
        hosts = [HOSTS[index % 3], HOSTS[(index + 1) % 3]]
        settings = f"name={service}\nprimary={hosts[0]}\nfallback={hosts[1]}\nworkers={rng.randint(2, 9)}\n"
        home.write(f"app/{service}/settings.conf", settings)
        home.write(
            f"app/{service}/notes.txt",
            t("It moved to {hosts} last year.\n", hosts=hosts[0]),
        )
        home.write(f"app/{service}/start.sh", f"#!/bin/sh\necho starting {service}\n")
        for kind in ("tmp", "bak", "old"):
            for place in rng.sample(["", "cache/", f"{kind}/"], rng.randint(1, 2)):
                home.write(f"app/{service}/{place}part{rng.randint(10, 99)}.{kind}", f"{rng.random()}\n")
        home.write(f"app/{service}/tmp.txt", "keep\n")
