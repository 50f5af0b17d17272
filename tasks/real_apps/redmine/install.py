"""What Redmine needs from the machine, and an empty instance of it that needs no root."""

import shutil
from pathlib import Path

from gui_gym.tasks.real_apps.kit import WebApp, run

# The variables of another Ruby, such as rbenv's, would hide Debian's gems.
RUBY = ("env", "-u", "GEM_HOME", "-u", "GEM_PATH", "-u", "RUBYLIB", "-u", "RUBYOPT", "/usr/bin/ruby")


def build(folder: Path) -> None:
    (folder / "config").mkdir()
    for file in Path(__file__).with_name("instance").iterdir():
        shutil.copyfile(file, folder / ("config" if file.suffix == ".yml" else "") / file.name)
    run([*RUBY, "install.rb"], folder)
    (folder / "Gemfile.lock").unlink()  # it would hold on to gems that an upgrade removes


_PARTS = {
    "share/redmine/config/application.rb": "redmine",
    "share/rubygems-integration/*/specifications/sqlite3-*.gemspec": "redmine-sqlite",
    "puma": "puma",
}
APP = WebApp("redmine", "Redmine", _PARTS, build)
