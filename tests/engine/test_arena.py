import json
import re
import subprocess
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gin.arena.figures import interval
from gin.arena.playing import ArenaError, Contestant, Pair, Side, built_in, play_pair
from gin.core.scoring import Outcome
from tests.arenas import report
from ui.cli import run_command
from ui.cli.arena.contest import Contest, hold

ROOT = Path(__file__).parents[2]


def arena(*arguments, folder=ROOT):
    command = [sys.executable, ROOT / "app.py", "arena", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.fixture
def refusal(tmp_path, monkeypatch, capfd):
    """The status and the complaint of the command, which is run in this process and in that folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            sys.exit(run_command("arena", arguments))
        printed, complaint = capfd.readouterr()
        assert not printed and "Traceback" not in complaint
        return ended.value.code, complaint

    return run


def untimed(run):
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout)
    for player in figures["players"]:
        assert player.pop("ms_per_move") > 0
    return figures


def test_a_seed_gives_the_same_figures_for_any_number_of_jobs():
    one_hand = "--rules", '{"target": 1}'
    one, three, other = (
        untimed(
            arena("expert", "easy", "--matches", "6", "--seed", seed, "--jobs", jobs, "--json", *one_hand)
        )
        for seed, jobs in [("5", "1"), ("5", "3"), ("6", "1")]
    )
    assert one == three
    assert one["players"] != other["players"]
    assert sum(player["wins"] for player in one["players"]) == one["matches"] == 6


def test_the_rules_are_a_preset_or_json_and_a_wrong_key_is_named(refusal):
    preset, spelled = (
        untimed(arena("hard", "easy", "--matches", "4", "--json", "--rules", rules))
        for rules in ("straight", '{"knock_limit": 0}')
    )
    assert preset == spelled and preset["rules"] == {"knock_limit": 0}
    assert [player["knock_rate"] for player in preset["players"]] == [0, 0]
    for rules, cause in (
        ("texas", "choose one of standard"),
        ('{"target": 0}', "target must be"),
        ("{", "cut off"),
    ):
        status, complaint = refusal("hard", "easy", "--rules", rules)
        assert status == 2 and cause in complaint


def test_a_pair_deals_the_same_cards_with_the_seats_swapped():
    openings = {"a": [], "b": []}

    def watching(name):
        def bot(view, rng):
            if not view.log and view.scores == (0, 0):
                openings[name].append((view.seat, view.hand, view.upcard))
            return built_in("baseline").bot(view, rng)

        return Contestant(name, bot)

    play_pair((watching("a"), watching("b")), seed=1, number=0)
    assert len(openings["a"]) == 1
    assert openings["a"] == openings["b"]


def test_the_figures_are_shares_of_all_matches_and_hands():
    first = Side(2, 210, 100, 0.5, Counter({Outcome.KNOCK: 4, Outcome.GIN: 2}))
    second = Side(0, 30, 100, 0.1, Counter({Outcome.UNDERCUT: 1}))
    figures = report(("a", "b"), [Pair((first, second), 10)] * 2)
    a, b = figures.players
    assert (figures.matches, figures.hands, figures.void_rate) == (4, 20, pytest.approx(0.3))
    assert (a.win_rate, a.points_per_hand, a.knock_rate, a.gin_rate, a.ms_per_move) == (1, 21, 0.4, 0.2, 5)
    assert (b.wins, b.undercut_rate) == (0, 0.1)


def test_the_interval_counts_pairs_and_doubts_a_short_sweep():
    assert interval({0: 500, 2: 500}) == pytest.approx((0.469, 0.531), abs=0.001)
    assert interval({1: 1000}) == pytest.approx((0.5, 0.5), abs=0.002)
    low, high = interval({2: 2})
    assert low < 0.5 and high == 1


def made_up(wins):
    return Pair(tuple(Side(won, 50, 100, 0.5, Counter({Outcome.KNOCK: 4})) for won in (wins, 2 - wins)), 10)


def test_the_figures_of_more_matches_take_no_more_memory():
    def peak(pairs):
        tracemalloc.start()
        try:
            report("ab", (made_up(number % 3) for number in range(pairs)))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(5000)  # which fills the interpreter's free lists
    # The least of three, since other threads of this process count too.
    assert min(peak(15_000) for _ in range(3)) < peak(5000) + 10_000


def test_a_huge_contest_queues_only_a_few_pairs_ahead(monkeypatch):
    class Pool(ThreadPoolExecutor):
        def __init__(self, *_):
            super().__init__(1)

        def submit(self, *work):
            assert work[-1] < len(counted) + 1000
            return super().submit(*work)

    def count(_players, played):
        counted.extend(next(played)[1] for _ in range(2000))

    counted = []
    monkeypatch.setattr("ui.cli.arena.contest.ProcessPoolExecutor", Pool)
    monkeypatch.setattr("ui.cli.arena.contest._play", lambda *work: ((0, 1), made_up(work[-1] % 3)))
    monkeypatch.setattr("ui.cli.arena.contest.added_up", count)
    hold(Contest(("easy", "easy"), 100_000_000), jobs=2)
    assert counted == [made_up(number % 3) for number in range(2000)]


def test_the_bot_in_the_docs_runs_from_the_current_folder(tmp_path):
    page = (ROOT / "docs" / "arena.md").read_text()
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (command,) = re.findall(r"gin-rummy arena (mybot.*)", page)
    (tmp_path / "mybot.py").write_text(source)
    run = arena(*command.split(), folder=tmp_path)
    assert run.returncode == 0, run.stderr
    assert len(source.splitlines()) == 10
    mine, easy = map(int, re.search(r"Matches won +(\d+) +(\d+)", run.stdout).groups())
    assert mine > easy and mine + easy == 20


def test_a_bot_that_prints_and_uses_random_still_gives_repeatable_json(tmp_path):
    source = "import random\ndef move(view):\n    print('hm')\n    return random.choice(view.legal_moves)\n"
    (tmp_path / "noisy.py").write_text(source)
    one, two = (
        untimed(arena("noisy:move", "baseline", "--matches", "4", "--jobs", jobs, "--json", folder=tmp_path))
        for jobs in "12"
    )
    assert one == two


BAD_BOTS = """import os
def raising(view): return 1 / 0
def illegal(view): return "draw"
def silent(view): pass
def crashing(view): os._exit(3)
"""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("wizard easy", 1, "'wizard' is not a player; choose easy, medium, hard, expert, baseline, book, or"),
        ("missing:move easy", 1, "cannot import missing"),
        ("bad:absent easy", 1, "bad has no function named absent"),
        ("bad:raising easy", 1, "match 1, hand 1, move 1: bad:raising raised ZeroDivisionError"),
        ("bad:illegal easy", 1, "played 'draw', which is illegal: the first upcard is on offer"),
        ("bad:silent easy", 1, "returned None; return a gin.Move or its text"),
        ("bad:crashing easy", 1, "move 1: bad:crashing ended with status 3"),
        ("bad:raising easy --move-time 30", 1, "move 1: bad:raising raised ZeroDivisionError"),
        ("cmd: easy", 1, "name a program after cmd:"),
        ("cmd:'x easy", 1, "no closing quotation"),
        ("cmd:./absent easy", 1, "cannot start ./absent: No such file"),
        ("easy easy --save bad.py", 1, "cannot save in bad.py"),
        ("easy easy --move-time nan", 2, "give seconds above 0"),
        ("easy easy --matches 3", 2, "give an even number, not 3"),
        ("easy easy --matches 0", 2, "above 0, not 0"),
        ("easy easy --matches -2", 2, "above 0, not -2"),
        ("easy easy --jobs 0", 2, "above 0, not 0"),
    ],
)
def test_bad_input_gets_a_clear_message(refusal, tmp_path, arguments, status, message):
    (tmp_path / "bad.py").write_text(BAD_BOTS)
    ended, complaint = refusal(*arguments.split())
    assert ended == status and message in complaint


def test_two_bots_that_never_knock_are_stopped():
    idle = Contestant("idle", lambda view, _: view.legal_moves[0])
    with pytest.raises(ArenaError, match="in a row were void"):
        play_pair((idle, idle), seed=1, number=0)
