"""The first release's Expert as a bot, from this clone's history: `tests.bench.former:move` in the arena."""

import atexit
import importlib
import io
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

COMMIT = "fb3a43b"


@cache
def _former():
    """Its package, under another name."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    command = ["git", "archive", "--format=zip", "--prefix=former_gin/", f"{COMMIT}:gin"]
    with zipfile.ZipFile(
        io.BytesIO(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    ) as files:
        files.extractall(folder)
    for path in folder.rglob("*.py"):
        path.write_text(re.sub(r"\bfrom gin\b", "from former_gin", path.read_text()))
    sys.path.append(str(folder))
    return [importlib.import_module(f"former_gin{part}") for part in ("", "._hand", "._move")]


def move(view):
    former, hands, moves = _former()

    def card(one):
        return one and former.Card(one)

    log = tuple(hands.Event(seat, moves.Action(action), card(one)) for seat, action, one in view.log)
    turn = view.seat, former.Cards(view.hand), hands.Phase(view.phase), view.turn, view.dealer
    cards = tuple(map(card, view.pile)), view.stock, card(view.drawn), card(view.taken)
    return str(former.choose(former.View(*turn, *cards, log, view.scores, None), "expert"))
