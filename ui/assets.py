"""The game's static files. Their address holds a hash of them all, so a browser may keep them for good."""

import hashlib
from functools import cache
from html import escape
from pathlib import Path

STATIC = Path(__file__).parent / "static"
_FILES = sorted(path for path in STATIC.iterdir() if path.is_file())
ROOT = "/static/" + hashlib.sha256(b"".join(path.read_bytes() for path in _FILES)).hexdigest()[:12]
_NOT_MODULES = ("boot.js", "service-worker.js", "supported.js")


@cache
def _head() -> str:
    styles = [f'<link rel="stylesheet" href="@/{path.name}">' for path in _FILES if path.suffix == ".css"]
    modules = [
        f'<link rel="modulepreload" href="@/{path.name}">'
        for path in _FILES
        if path.suffix == ".js" and path.name not in _NOT_MODULES
    ]
    return "".join(
        [
            '<meta name="theme-color" content="#14553e">',
            '<link rel="manifest" href="@/manifest.webmanifest">',
            '<link rel="icon" href="@/icon.svg" type="image/svg+xml">',
            '<link rel="apple-touch-icon" href="@/icon-192.png">',
            '<script src="@/boot.js"></script>',
            *styles,
            *modules,
            '<script type="module" src="@/main.js"></script>',
        ]
    )


def head(prefix: str, too_old: str) -> str:
    """`too_old` is what a browser says that lacks something which the game needs."""
    root = escape(prefix) + ROOT
    return f'<script src="{root}/supported.js" data-text="{escape(too_old)}"></script>' + _head().replace(
        "@", root
    )
