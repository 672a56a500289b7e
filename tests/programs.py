"""Finds the programs that the tests drive. `python -m tests.programs` installs the missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_ELSEWHERE = ("/usr/sbin", "/usr/local/sbin", "/opt/homebrew/bin")
_PACKAGES = {  # by package manager: how to install, and each program's package
    "apt-get": (["install", "-y", "--no-install-recommends"], {"postgres": "postgresql", "nginx": "nginx"}),
    "dnf": (["install", "-y"], {"postgres": "postgresql-server", "nginx": "nginx"}),
    "pacman": (["-S", "--noconfirm"], {"postgres": "postgresql", "nginx": "nginx"}),
    "brew": (["install"], {"postgres": "postgresql@17", "nginx": "nginx"}),
}


def find(name):
    return shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *_ELSEWHERE]))


def postgres_folder():
    patterns = (
        "usr/lib/postgresql/*/bin/initdb",
        "opt/homebrew/opt/postgresql*/bin/initdb",
        "usr/local/opt/postgresql*/bin/initdb",
    )
    found = [
        find("initdb"),
        *(path for pattern in patterns for path in sorted(Path("/").glob(pattern), reverse=True)),
    ]
    return next((Path(path).resolve().parent for path in found if path), None)


def system_chromium():
    """None leaves it to Playwright's own download."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return os.environ.get("CHROMIUM") or next(filter(None, map(find, names)), None)


def _install(names):
    manager = next(filter(find, _PACKAGES), None)
    if manager is None:
        sys.exit(f"Please install {', '.join(names)}: no known package manager was found.")
    how, packages = _PACKAGES[manager]
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", manager]
    print(f"Installing {', '.join(names)} with {manager}", flush=True)
    if manager == "apt-get":
        subprocess.run([*command, "update", "-qq"], check=False)
    if subprocess.run([*command, *how, *(packages.get(name, name) for name in names)]).returncode:
        sys.exit(f"Please install {', '.join(names)}, then run this again.")


def _has_playwrights_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def main():
    found = {"postgres": postgres_folder(), "nginx": find("nginx"), "openssl": find("openssl")}
    missing = [name for name, path in found.items() if not path]
    if not system_chromium() and not _has_playwrights_chromium():
        release = Path("/etc/os-release")
        if release.exists() and "ID=debian" in release.read_text().splitlines():
            missing += ["chromium", "fonts-liberation", "fonts-dejavu-core"]
        else:
            subprocess.run(
                [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True
            )
    if missing:
        _install(missing)


if __name__ == "__main__":
    main()
