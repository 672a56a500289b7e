"""Setting up the tests leaves no service behind. The package manager here is a script that keeps notes."""

import os
import re

from tests import programs

_APT = r"""#!/bin/sh
echo "$(basename "$0") $*" >> "$NOTES"
case "$(basename "$0") $1" in
    "apt-cache depends") printf '%s\n  Depends: %s-15\n  Depends: %s-common\n' "$2" "$2" "$2" ;;
    "apt-get download") touch "$3.deb" ;;
    "dpkg-deb --extract") mkdir -p "$3/usr" ;;
    "dpkg-deb --field") echo "libssl3 (>= 3), nginx-common, libnginx-mod-mail, postgresql-common" ;;
esac
"""


def test_debians_servers_are_unpacked_and_never_installed(tmp_path, monkeypatch):
    for name in ("apt-get", "apt-cache", "dpkg-deb"):
        (tmp_path / name).write_text(_APT)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("NOTES", str(tmp_path / "notes"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)  # so that sudo does not look for the real one
    monkeypatch.setattr(programs, "CACHE", tmp_path)
    programs._install("apt-get", ["nginx", "caddy", "postgres", "Xvfb"])
    installed = " ".join(re.findall(r"apt-get (?:install|satisfy) .*", (tmp_path / "notes").read_text()))
    assert "xvfb" in installed and "libssl3" in installed
    assert not re.search("nginx|caddy|postgres", installed)
    assert (tmp_path / "nginx" / "usr").is_dir() and (tmp_path / "postgres" / "usr").is_dir()
