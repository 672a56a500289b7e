import json
import os
import socket
import subprocess
import sys

import pytest

import app
from tests.positions import DATA, cases
from tests.servers import ROOT, command, wait_for
from ui.cli import options


def test_replay_prints_the_contracts_json_without_the_web_server(tmp_path):
    case = cases("matches")[0]
    file = tmp_path / "match.json"
    file.write_text(json.dumps(case["record"]), encoding="utf-16")
    done = command("replay", file, "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    game = {"scores": case["expected"]["scores"], "totals": case["expected"]["scores"], "winner": 1}
    assert json.loads(done.stdout) == case["expected"] | {"games": [game]}
    assert (
        "gin.core.record" in done.stderr and "nicegui" not in done.stderr and "sqlalchemy" not in done.stderr
    )
    assert "Player 1 wins the match" in command("replay", file).stdout


def test_replay_gives_hollywoods_games_and_refuses_rules_in_format_1():
    case = next(case for case in cases("house-matches") if case["preset"] == "hollywood")
    done = command("replay", "-", "--json", input=json.dumps(case["record"]))
    assert (json.loads(done.stdout), done.stderr) == (case["expected"], "")
    totals = case["expected"]["games"][2]["totals"]
    assert (
        "With bonuses: {} to {}".format(*totals)
        in command("replay", "-", input=json.dumps(case["record"])).stdout
    )
    case = cases("matches")[0]
    done = command("replay", "-", "--json", input=json.dumps(case["record"] | {"rules": {"target": 50}}))
    assert (done.returncode, done.stdout) == (1, "") and 'format 1 cannot have "rules"' in done.stderr


def test_the_python_example_in_the_manual_runs():
    example = (ROOT / "docs" / "api.md").read_text().split("```python")[1].split("```")[0]
    names = {}
    exec(example, names)
    assert max(names["match"].scores) >= 100


def test_a_bad_record_exits_1_naming_the_hand_and_the_move(tmp_path):
    record = cases("matches")[0]["record"]
    record["hands"][1]["moves"][6] = "pass"
    done = command("replay", "-", input=json.dumps(record))
    assert (done.returncode, done.stdout) == (1, "") and done.stderr.startswith("hand 2, move 7: ")
    assert "No such file" in command("replay", tmp_path / "none").stderr


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("--port", taken.getsockname()[1], "--data-dir", tmp_path, "--no-browser")
    assert done.returncode == 1 and "is already in use" in done.stderr and "--port" in done.stderr


@pytest.mark.parametrize("subcommand", ["serve", "backup", "restore"])
@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--database-url=nonsense", "must look like"),
        ("--database-url=mysql://localhost/x", "not supported"),
        ("--database-url=sqlite:///notes", "not a database"),
        ("--database-url=sqlite://data/x.db", "three slashes"),
        ("--database-url=sqlite+aiosqlite:///x.db", "not supported"),
        ("--database-url=sqlite+a+b:///x.db", "not supported"),
        ("--database-url=sqlite:///x.db?timeout=abc", "not valid"),
        ("--database-url=sqlite:///x.db?timeout=1&timeout=2", "not valid"),
        ("--database-url=sqlite:///notes?cached_statements=99999999999999999999", "not valid"),
        ("--database-url=sqlite:///x.db?plugin=abc", "not valid"),
        ("--database-url=sqlite:///file:x?mode=memory&uri=true", "needs a file"),
        ("--database-url=sqlite:///none/x.db", "none/x.db"),
        ("--database-url=sqlite:///x%00.db", "database"),
        ("--database-url=postgresql://127.0.0.1:abc/x", "must look like"),
        ("--database-url=postgresql://gin:secret@/x?host={}&port=abc", "not valid"),
        ("--database-url=postgresql://gin:secret@/x?host={}&autocommit=1", "not valid"),
        ("--database-url=postgresql://gin:secret@/x?host={}&connect_timeout=abc", "connect_timeout"),
        ("--database-url=postgresql://gin:secret@/x?host={}&connect_timeout=1&connect_timeout=2", "database"),
        ("--database-url=postgresql://gin:secret@/x?host={}&password=secret", "cannot use"),
        ("--data-dir=~nobody-here/x", "home folder"),
        ("--data-dir=notes/x", "notes/x"),
        (f"--data-dir={'x' * 300}", "too long"),
    ],
    ids=lambda text: text[:70],
)
def test_a_bad_database_gets_one_clear_line(tmp_path, monkeypatch, capsys, subcommand, flag, cause):
    (tmp_path / "notes").write_text("These are somebody's notes. " * 9)
    arguments = {
        "serve": ["--port", "0", "--no-browser"],
        "backup": ["backup", "new.backup"],
        "restore": ["restore", str(DATA / "formats" / "rooms-0001.db")],
    }
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["gin-rummy", *arguments[subcommand], flag.format(tmp_path)])
    monkeypatch.setitem(
        sys.modules, "ui.server.server", None
    )  # a database that is accepted must not be served
    assert app.main() == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and "secret" not in line


def test_each_flag_has_a_variable_and_goes_before_it(monkeypatch):
    default = options.parse([])[0]
    assert (default.host, default.open_browser, default.metrics, default.trusted_proxies) == (
        "127.0.0.1",
        True,
        False,
        (),
    )
    variables = {
        "HOST": "::",
        "PORT": "1",
        "NO_BROWSER": "true",
        "PUBLIC_URL": "https://example.org/",
        "LIMIT": "pages=3",
    }
    for name, value in (variables | {"DATA_DIR": "d", "DATABASE_URL": "u", "METRICS": "0"}).items():
        monkeypatch.setenv(f"GIN_{name}", value)
    settings, given = options.parse(["--port", "2", "--limit", "rooms=4"])
    assert (settings.host, settings.port, settings.open_browser, settings.metrics) == ("::", 2, False, False)
    assert (settings.public_url, str(given.data_dir), given.database_url) == ("https://example.org", "d", "u")
    assert (settings.limits.pages, settings.limits.rooms) == (3, 4)


@pytest.mark.parametrize("name", ["PORT", "PUBLIC_URL", "TRUSTED_PROXY", "LIMIT", "NO_BROWSER"])
def test_a_bad_variable_is_named(monkeypatch, capsys, name):
    monkeypatch.setenv(f"GIN_{name}", "nonsense")
    with pytest.raises(SystemExit):
        options.parse([])
    assert f"GIN_{name}: 'nonsense'" in capsys.readouterr().err


def test_the_browser_is_opened_at_the_games_address(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    arguments = [sys.executable, ROOT / "app.py", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(
        arguments, env=os.environ | {"BROWSER": str(browser)}, stdout=subprocess.PIPE, text=True
    ) as game:
        try:
            assert (
                wait_for(lambda: opened.exists() and opened.read_text(), "the browser")
                in game.stdout.readline()
            )
        finally:
            game.terminate()
