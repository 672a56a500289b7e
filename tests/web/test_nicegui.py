"""The game's use of NiceGUI's internals. test_guards, test_memory and test_breaks hold the rest."""

import ast
import json
import re
import sys

from tests.servers import ROOT, get
from tests.wire import on_the_wire, opened

DOCUMENTED = {"app", "background_tasks", "binding", "html", "json", "ui", "GenericEventArguments"}


def test_one_module_and_one_script_touch_the_internals():
    def undocumented(path):
        imports = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
        return {
            alias.name for one in imports if one.module.startswith("nicegui") for alias in one.names
        } - DOCUMENTED

    assert [path.name for path in (ROOT / "ui").rglob("*.py") if undocumented(path)] == [
        "nicegui_internals.py"
    ]
    inner = re.compile(r"window\.socket|nextMessageId|clientId|getElement\(|mounted_app")
    touching = {path.name for path in (ROOT / "ui").rglob("*.js") if inner.search(path.read_text())}
    assert touching == {"connection.js", "bundle.js"}


@on_the_wire
async def test_an_idle_page_sleeps_without_a_timer_and_still_gets_its_updates(http, own_server):
    server = own_server(probed=True)
    page = await opened(http, server.url, "/pad")
    await page.settled()
    assert json.load(get(f"{server.url}/probe/outboxes")) == ["wait"], "and not `wait_for`, with its timer"
    await page.tap("Void hand")
    await page.sees("Choose a hand to correct it.")


_WITH_A_SMUGGLED_SCRIPT = """
import sys, app
from nicegui import ui
ui.add_body_html("<script>smuggled()</script>", shared=True)
sys.exit(app.main())
"""


def test_only_the_templates_own_scripts_get_the_nonce(own_server, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    server = own_server(command=[sys.executable, "-c", _WITH_A_SMUGGLED_SCRIPT])
    answers = [get(server.url) for _ in range(2)]
    nonces = [re.search(r"'nonce-(\w+)'", answer.headers["Content-Security-Policy"])[1] for answer in answers]
    inline = re.findall(r"<script(?![^>]* src=)[^>]*>.{0,8}", answers[0].read().decode())
    assert [tag for tag in inline if nonces[0] not in tag] == ["<script>smuggled"]
    assert len(inline) > 2 and nonces[0] != nonces[1]
