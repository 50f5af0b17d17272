"""The running Redmine, with the manager signed in."""

from typing import Any

from gui_gym import LocalServer, TaskSpec
from gui_gym.tasks.real_apps.redmine.company import LOGIN, PASSWORD
from gui_gym.tasks.real_apps.redmine.content import populate
from gui_gym.tasks.real_apps.redmine.install import APP, RUBY
from gui_gym.tasks.real_apps.redmine.state import IGNORED, State, reshaped


class Redmine(LocalServer):
    def state(self) -> State:
        return reshaped(super().state())


REDMINE = Redmine(
    [*RUBY, "serve.rb", "{port}"],
    APP.data,
    ready="/login",
    populate=populate,
    login=("/login", {"username": LOGIN, "password": PASSWORD}),
    ignore=IGNORED,
)


def task(name: str, words: str, **fields: Any) -> TaskSpec:
    return APP.task(name, words, REDMINE, start="/my/page", **fields)
