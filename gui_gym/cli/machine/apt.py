"""Installs Debian's packages, and keeps those of the real web apps from serving the whole machine.

Left alone, they start servers that are open to the network, and add themselves to the user's own
web server and database server. We run our own copy of each app, and need none of that.
"""

import shlex
import shutil
from collections.abc import Collection

from gui_gym.envs.desktop.versions import dpkg_query

Command = list[str]

_APT = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
# The package that we ask for, the server's package that comes with it, and that server's unit.
_SERVERS = (("mediawiki", "apache2", "apache2"), ("dovecot-imapd", "dovecot-core", "dovecot"))
_ROUNDCUBES_ANSWERS = """\
roundcube-core roundcube/database-type select sqlite3
roundcube-core roundcube/reconfigure-webserver multiselect"""
_BEFORE = {
    # The mark that `a2disconf` leaves, which packages respect. That command needs the package first.
    "mediawiki": ["install", "-Dm644", "/dev/null", "/var/lib/apache2/conf/disabled_by_admin/mediawiki"],
    "roundcube-core": ["sh", "-c", f"echo {shlex.quote(_ROUNDCUBES_ANSWERS)} | debconf-set-selections"],
}


def commands(packages: Collection[str]) -> list[Command]:
    """The commands that install these packages as root.

    To be run as root. A package that is installed already is the user's own, and keeps its settings.
    """
    new = [package for package in sorted(packages) if not _is_installed(package)]
    before = [_BEFORE[package] for package in new if package in _BEFORE]
    units = [unit for package, server, unit in _SERVERS if package in new and not _is_installed(server)]
    if units and shutil.which("systemctl"):
        # They stay masked, since the next upgrade would start one that was only disabled.
        before.append(["systemctl", "mask", *units])
    # Unless another PHP comes first, apt takes Apache's module for it, and turns that on.
    php = ["php-cgi"] if {"mediawiki", "roundcube-core"} & set(new) else []
    install = [*_APT, "install", "-y", "--no-install-recommends", *php, *sorted(packages)]
    return [[*_APT, "update"], *before, install]


def _is_installed(package: str) -> bool:
    """dpkg still knows a package that was removed and left its settings behind."""
    status = dpkg_query("--show", "--showformat=${db:Status-Status}", package)
    return status not in {"", "not-installed", "config-files"}
