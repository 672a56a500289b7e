"""A feature's folder can be deleted, with its line, and the rest still runs."""

import shutil
import sys

import pytest

import gin
from storage.browser.saves import COMPUTER
from tests.matches import KNOCKED
from tests.servers import ROOT
from tests.wire import on_the_wire, opened
from ui.features import FOLDERS

PAGES = {
    "start": ("/", "Two players"),
    "local": ("/computer/easy", "To 100"),
    "online": ("/watch/" + "0" * 32, "link"),
    "lesson": ("/learn", "To 100"),
    "review": ("/computer?review=1-0", "Hand 1, as dealt"),
    "course": ("/course", "Five rules"),
    "study": ("/analysis", "Or type them"),
    "history": ("/history", "Finished matches"),
    "my_game": ("/my-game", "Milestones"),
    "pad": ("/pad", "Who knocked?"),
    "me": ("/me", "My data"),
    "club": ("/club", "A new club"),
}


def without(deleted, target):
    shutil.copytree(ROOT / "ui", target / "ui")
    for name in ("gin", "storage"):
        (target / name).symlink_to(ROOT / name)
    lines = (ROOT / "ui" / "features.py").read_text()
    for folder in deleted:
        shutil.rmtree(target / "ui" / folder)
        lines = lines.replace(f'    "{folder}",\n', "")
    (target / "ui" / "features.py").write_text(lines)
    return shutil.copy(ROOT / "app.py", target)


@pytest.mark.parametrize(
    "deleted", ["online club study lesson history", "local review course pad my_game me", "start"]
)
@on_the_wire
async def test_the_rest_runs_and_links_to_nothing_that_is_gone(http, own_server, tmp_path, deleted):
    server = own_server(command=(sys.executable, without(deleted.split(), tmp_path)))
    for folder in set(FOLDERS) - set(deleted.split()):
        path, words = PAGES[folder]
        page = await opened(http, server.url, path, {COMPUTER: gin.dumps(KNOCKED)})
        await page.sees(words)
        assert not page.failures
        for link in {one.get("props", {}).get("data-go") for one in page.elements.values()} - {None, "/"}:
            assert (await http.get(server.url + link)).ok, (path, link)
