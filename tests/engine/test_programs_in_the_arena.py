"""Bots that are programs of their own, saved matches, and round robins."""

import itertools
import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import playwright
import psutil
import pytest

import gin
from gin.arena.lines import line_of, result_of
from gin.arena.playing import Fault
from storage.files import read_import
from tests.engine.test_arena import BAD_BOTS, ROOT, arena, untimed
from tests.positions import drawn_rules, random_match, reshuffled
from tests.secrecy import cards_named, may_know
from tests.servers import wait_for
from ui.cli.arena.program import Program

ONE_HAND = "--rules", '{"target": 1}'
BOT = """import json, os, subprocess, sys, time
how = sys.argv[1]
child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
with open("pids", "a") as pids:
    print(os.getpid(), child.pid, file=pids)
for number, line in enumerate(sys.stdin):
    with open("lines", "a") as lines:
        lines.write(line)
    if number == 2:
        if how == "hangs": time.sleep(600)
        if how == "crashes": sys.exit(3)
        if how == "babbles": print("thinking\\ndraw", flush=True)
        if how == "cheats": print("fold", flush=True); continue
        while how == "floods": sys.stdout.write("x" * 999)
    print(json.loads(line)["legal_moves"][-1], end="\\r\\n", flush=True)
"""


def bot(folder, how, *more):
    (folder / "bot.py").write_text(BOT)
    return "cmd:" + shlex.join([sys.executable, "-S", "bot.py", how, *more])


def has_left_nothing(folder):
    def is_gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    pids = [int(pid) for pid in (folder / "pids").read_text().split()]
    wait_for(lambda: all(map(is_gone, pids)), "the end of every bot")
    return bool(pids)


def test_the_bot_in_the_docs_plays_and_its_matches_can_be_reviewed_and_imported(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "arena.md").read_text()
    (source,) = re.findall(r"```js\n(.*?)```", page, re.DOTALL)
    (command,) = re.findall(r'gin-rummy arena ("cmd:.*)', page)
    (tmp_path / "bot.js").write_text(source)
    monkeypatch.setenv(
        "PATH", f"{Path(playwright.__file__).parent / 'driver'}:{os.environ['PATH']}"
    )  # its Node
    run = arena(*shlex.split(command), "--matches", "2", "--json", folder=tmp_path)
    mine, _ = untimed(run)["players"]
    files = sorted((tmp_path / "matches").iterdir())
    matches = [gin.loads(read_import(file.read_bytes())) for file in files]
    assert [match.header.names for match in matches] == [
        ("cmd:node bot.js", "easy"),
        ("easy", "cmd:node bot.js"),
    ]
    assert sum(match.winner == seat for seat, match in enumerate(matches, 1)) == mine["wins"]
    assert mine["points_per_hand"] > 0 and len(mine["habits"]) == 3
    assert mine["strength"] == pytest.approx(
        gin.strength(zip(matches, (1, 2), strict=True))._asdict(), abs=0.1
    )
    assert "holds saved matches already" in arena(*shlex.split(command), folder=tmp_path).stderr


def test_a_program_hears_every_result_gets_no_shell_and_ends_with_the_run(tmp_path):
    name = bot(tmp_path, "plays", "$(touch ran)") + " ; touch ran"
    figures = untimed(
        arena(name, "medium", "--matches", "4", "--jobs", "1", "--json", "--save", ".", folder=tmp_path)
    )
    lines = [json.loads(line) for line in (tmp_path / "lines").read_text().splitlines()]
    results = [one for line in lines for one in line["results"]]
    hands = [hand for file in sorted(tmp_path.glob("match-*")) for hand in gin.loads(file.read_text()).hands]
    assert len(results) == figures["hands"] and sum(bool(one["match_winner"]) for one in results) == 4
    assert [(one["points"], [gin.cards(" ".join(cards)) for cards in one["hands"]]) for one in results] == [
        (hand.result.points, list(hand.held)) for hand in hands
    ]
    assert [line["last"] for line in lines] == [False] * (len(lines) - 1) + [True]
    documented = re.findall(
        r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", (ROOT / "docs" / "arena.md").read_text(), re.M))
    )
    assert set(lines[0]) <= set(documented) and gin.Rules(**lines[0]["rules"]) == gin.Rules()
    assert has_left_nothing(tmp_path) and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("seed", range(6))
def test_a_line_holds_nothing_but_the_view(seed):
    rng = random.Random(seed)
    for match in itertools.islice(random_match(seed, drawn_rules(seed)), 0, 150, 3):
        if seat := match.turn:
            line = json.loads(line_of(match.view(seat)))
            assert line == json.loads(line_of(reshuffled(match, seat, rng).view(seat)))
            assert len(line.pop("unseen")) == len(match.view(seat).unseen)
            assert cards_named(str(line)) <= may_know(match.hand, seat)
        else:
            assert cards_named(str(result_of(match.view(1)))) <= may_know(match.hand, None)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("hangs", "gave no move within 1 s"),
        ("crashes", "ended with status 3"),
        ("babbles", "wrote more than one line"),
        ("floods", "wrote more than 500 bytes"),
        ("cheats", "played 'fold', which is illegal"),
    ],
)
def test_a_fault_is_named_with_its_place_saved_and_leaves_no_process(tmp_path, how, message):
    run = arena(
        bot(tmp_path, how), "medium", "--move-time", "1", "--save", ".", "--jobs", "1", folder=tmp_path
    )
    place = re.search(rf"^match 1, hand 1, move (\d+): cmd:.* {how} {message}", run.stderr, re.M)
    assert (run.returncode, run.stdout) == (1, "") and place and "Traceback" not in run.stderr, run.stderr
    saved = gin.loads((tmp_path / "match-001.json").read_text())
    assert (len(saved.hand.moves) + 1, saved.winner) == (int(place[1]), 2)
    assert has_left_nothing(tmp_path)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_bot_outlives_an_arena_that_is_ended(tmp_path, ending):
    command = [
        sys.executable,
        ROOT / "app.py",
        "arena",
        bot(tmp_path, "hangs"),
        "easy",
        "--jobs",
        "1",
        "--move-time",
        "99",
    ]
    lines = tmp_path / "lines"
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        wait_for(lambda: lines.exists() and lines.read_text().count("\n") == 3, "the bot to hang")
        run.send_signal(ending)
    assert has_left_nothing(tmp_path)


def test_a_program_that_never_reads_or_never_starts_is_given_up(monkeypatch):
    monkeypatch.setattr("ui.cli.arena.program.START", 0)
    program = Program(["sleep", "600"], 0.01)
    for cause in ["no move within"] * 3 + ["is not started again"]:
        with pytest.raises(Fault, match=cause):
            program.ask(b"x" * 500_000)
        program.stop()


def test_in_a_round_robin_a_faulty_bot_forfeits_and_the_run_goes_on(tmp_path):
    (tmp_path / "bad.py").write_text(
        BAD_BOTS + "def fine(view):\n    print('hm')\n    return view.legal_moves[-1]\n"
    )
    names = "medium", "bad:crashing", bot(tmp_path, "cheats"), "bad:fine"
    run = arena(*names, "--matches", "2", "--json", *ONE_HAND, folder=tmp_path)
    figures = json.loads(run.stdout)
    medium, crashing, cheating, fine = figures["players"]
    assert figures["matches"] == sum(one["wins"] for one in figures["players"]) == 12
    assert (medium["wins_against"][:3], medium["forfeits"], fine["forfeits"]) == ([None, 2, 2], 0, 0)
    assert crashing["forfeits"] == 6 and cheating["forfeits"] >= 2 and fine["ms_per_move"] > 0
    assert "match 1, hand 1, move 2: bad:crashing ended with status 3" in run.stderr
    assert has_left_nothing(tmp_path)


def test_a_round_robin_has_one_table_with_the_best_first():
    _, head, *rows = arena("easy", "hard", "medium", "--matches", "30").stdout.splitlines()
    assert head.split()[-6:] == ["v", "1", "v", "2", "v", "3"]
    assert [row.split()[1] for row in rows] == ["hard", "medium", "easy"] and "% to " in rows[0]
