"""Finds the programs that the tests drive. `python -m tests.programs` installs the missing ones.

Debian's nginx, Caddy and PostgreSQL packages enable and start a system service, so they are only unpacked,
into the user's cache folder. The other package managers start nothing by themselves.
"""

import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

CACHE = user_cache_path("gin-rummy-tests", False)
_ELSEWHERE = (
    "/usr/sbin",
    "/usr/local/sbin",
    "/opt/homebrew/bin",
    "/Applications/Firefox.app/Contents/MacOS",
    *(
        str(CACHE / folder)
        for folder in ("nginx/usr/sbin", "caddy/usr/bin", "geckodriver/bin", "firefox/bin/FirefoxApp")
    ),
)
# By program, the Debian packages that have a service.
_UNPACKED = {"nginx": "nginx", "caddy": "caddy", "postgres": "postgresql"}
_PACKAGES = {  # by package manager: how to install, and the packages of each program that goes by other names
    "apt-get": (
        "install -y --no-install-recommends",
        {
            # GTK needs a session bus. Without dbus-x11, apt picks one that brings systemd and the system bus.
            "chromium": "dbus-x11 chromium-headless-shell fonts-liberation fonts-dejavu-core",
            "firefox": "dbus-x11 firefox-esr",
            "WebKitWebDriver": "dbus-x11 webkit2gtk-driver",
            "Xvfb": "xvfb",
        },
    ),
    "dnf": (
        "install -y",
        {"postgres": "postgresql-server", "WebKitWebDriver": "webkitgtk6.0", "Xvfb": "xorg-x11-server-Xvfb"},
    ),
    "pacman": (
        "-S --noconfirm",
        {"postgres": "postgresql", "WebKitWebDriver": "webkitgtk-6.0", "Xvfb": "xorg-server-xvfb"},
    ),
    "brew": ("install", {"postgres": "postgresql@17"}),
}
_GECKODRIVER = (
    "https://github.com/mozilla/geckodriver/releases/download/v0.37.1/geckodriver-v0.37.1-{}.tar.gz"
)


def find(name):
    return shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *_ELSEWHERE]))


def postgres_folder():
    patterns = (
        "usr/lib/postgresql/*/bin/initdb",
        "opt/homebrew/opt/postgresql*/bin/initdb",
        "usr/local/opt/postgresql*/bin/initdb",
    )
    roots = (CACHE / "postgres", Path("/"))
    found = [
        find("initdb"),
        *(
            path
            for root in roots
            for pattern in patterns
            for path in sorted(root.glob(pattern), reverse=True)
        ),
    ]
    return next((Path(path).resolve().parent for path in found if path), None)


def system_chromium():
    """The headless shell opens a page in half the time. None leaves it to Playwright's own download."""
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    )
    return os.environ.get("CHROMIUM") or next(filter(None, map(find, names)), None)


def firefox():
    return find("firefox-esr") or find("firefox")


def _output(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def _as_root(manager, *words):
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    return subprocess.run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", manager, *words]).returncode == 0


def _unpack(name):
    """Put a Debian package's files into the cache without running its scripts, and install its libraries."""
    package = _UNPACKED[name]
    parts = re.findall(rf"Depends: ({package}-(?:\d+|core))$", _output("apt-cache", "depends", package), re.M)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        _output("apt-get", "download", "-qq", package, *parts, cwd=folder)
        needs = []
        for archive in Path(folder).glob("*.deb"):
            _output("dpkg-deb", "--extract", archive, Path(folder, "files"))
            needs += map(str.strip, _output("dpkg-deb", "--field", archive, "Depends").split(","))
        # nginx's modules depend on the package with the service.
        libraries = [need for need in needs if re.match(r"lib(?!nginx)|tzdata", need)]
        if not _as_root("apt-get", "satisfy", "-y", "--no-install-recommends", *libraries):
            sys.exit(f"Please install {', '.join(libraries)}, then run this again.")
        shutil.rmtree(CACHE / name, ignore_errors=True)
        Path(folder, "files").rename(CACHE / name)


def _install(manager, names):
    if manager is None:
        sys.exit(f"Please install {', '.join(names)}: no known package manager was found.")
    print(f"Installing {', '.join(names)} with {manager}", flush=True)
    if manager == "apt-get":
        _as_root(manager, "update", "-qq")
        for name in _UNPACKED.keys() & names:
            _unpack(name)
        names = [name for name in names if name not in _UNPACKED]
    how, packages = _PACKAGES[manager]
    wanted = [package for name in names for package in packages.get(name, name).split()]
    if wanted and not _as_root(manager, *how.split(), *wanted):
        sys.exit(f"Please install {', '.join(names)}, then run this again.")


def _from_conda_forge(name):
    conda = next(filter(None, map(find, ("micromamba", "mamba", "conda"))), None)
    how = ("create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix")
    return bool(conda) and subprocess.run([conda, *how, CACHE / name, name]).returncode == 0


def _download_geckodriver():
    build = "linux-aarch64" if platform.machine() == "aarch64" else "linux64"
    with suppress(OSError, tarfile.TarError), urlopen(_GECKODRIVER.format(build), timeout=60) as response:
        with tarfile.open(fileobj=io.BytesIO(response.read())) as archive:
            content = archive.extractfile("geckodriver").read()
        program = CACHE / "geckodriver" / "bin" / "geckodriver"
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_bytes(content)
        program.chmod(0o755)


def _has_playwrights_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def main():
    CACHE.mkdir(parents=True, exist_ok=True)
    manager = next(filter(find, _PACKAGES), None)
    release = Path("/etc/os-release")
    debian = release.exists() and "ID=debian" in release.read_text().splitlines()
    plain = ["nginx", "caddy", "openssl"]
    if sys.platform != "darwin":  # where Safari is the WebKit
        plain += ["WebKitWebDriver", "Xvfb"]
    if manager in ("pacman", "brew"):
        plain.append("geckodriver")
    missing = [name for name in plain if not find(name)]
    if not postgres_folder():
        missing.append("postgres")
    if not system_chromium() and not _has_playwrights_chromium():
        if debian:
            missing.append("chromium")
        else:
            subprocess.run(
                [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True
            )
    if not firefox():
        if debian or manager != "apt-get":
            missing.append("firefox")
        else:  # Ubuntu's package is a snap, which would bring its service
            _from_conda_forge("firefox")
    if missing:
        _install(manager, missing)
    if not find("geckodriver") and not _from_conda_forge("geckodriver"):
        _download_geckodriver()
    for name, path in (("Firefox", firefox()), ("geckodriver", find("geckodriver"))):
        if not path:  # one test needs them, which is no reason to hold up the others
            print(f"The Firefox test will fail: put {name} on your PATH, or install micromamba.", flush=True)


if __name__ == "__main__":
    main()
