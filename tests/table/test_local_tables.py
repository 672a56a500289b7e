"""Playing on one device and against the computer, through the controller."""

import pytest

import gin
from gin.computer import LEVELS
from gin.core.header import Header, Origin
from gin.core.rules import Rules
from gin.core.table import Refusal, Stale, Table
from gin.players.finished import counted_level
from storage.browser.preferences import Preferences
from storage.store import MemoryStore
from tests.bench.stage import after_void_hands
from tests.matches import GIN_READY, KNOCKED, OPENING, before_the_last_move, noting, whole_match
from tests.secrecy import cards_named, may_know
from tests.tables import EN, Seat, Storage, against, in_a_loop, play_out, same_device
from ui.lesson import script as lesson
from ui.local import levels, modes
from ui.shell.help import sections
from ui.table.commands import AskForNewRound, Leave, Reveal
from ui.text import translator

LAST_MOVE = str(whole_match().hand.moves[-1])


@pytest.mark.parametrize("level", LEVELS)
@in_a_loop
async def test_a_whole_match_against_the_computer_is_saved_at_every_move_and_filed_once(level):
    storage = Storage()
    player = await against(level, storage=storage)
    player.store.watch(
        lambda: player.complaints.extend(["differs"] * (storage.text != gin.dumps(player.match)))
    )
    await play_out(player)
    await player.do("review", "close")
    [entry] = player.history
    assert (entry.kind, entry.level, (await player.ledger.one(entry.id)).record) == (
        "computer",
        level,
        storage.text,
    )
    assert player.buttons - {"onwards"} == {"new round", "review", "rules", "scores"}
    assert player.complaints == []


@pytest.mark.parametrize("language", ["en", "de"])
@in_a_loop
async def test_a_whole_match_on_one_device_shows_each_player_only_their_own_cards(language):
    player, leaks = await same_device(language=language), []
    player.store.watch(
        lambda: leaks.extend(
            cards_named(repr(player.screen._replace(commands=())))
            - may_know(player.match.hand, player.board["seat"])
        )
    )
    await play_out(player)
    assert leaks == [] and [entry.kind for entry in player.history] == ["same-device"]
    assert await player.do("new round") is None, "the match is over, so nothing is asked"
    assert (player.match.scores, player.board["mode"], player.board["seat"]) == ((0, 0), "curtain", 1)


@in_a_loop
async def test_the_curtain_falls_after_each_turn_and_a_late_reveal_does_not_lift_it():
    player = await same_device(OPENING)
    late = Reveal(position=player.board["position"])
    await player.do("reveal", "take", "discard 9C", late)
    assert (player.board["mode"], player.board["near"]) == ("curtain", {"count": 10})
    assert not player.command("hint")


@in_a_loop
async def test_a_move_for_an_earlier_position_is_refused():
    player = await against("easy", OPENING)
    late = player.command("take")
    await player.do("take", "discard AD")
    with pytest.raises(Stale):
        await player.do(late)


@in_a_loop
async def test_new_round_asks_while_the_match_is_unfinished_and_its_answer_counts_once():
    player = await against("easy", KNOCKED)
    late = AskForNewRound(position=player.board["position"])
    question = await player.do("new round")
    assert player.match.scores == (64, 0)
    await player.do("next hand", question.then)
    restarted = player.match
    assert await player.do(question.then, late) is None
    assert (player.match, restarted.scores, restarted.header.level) == (restarted, (0, 0), "easy")


@in_a_loop
async def test_after_a_void_hand_the_same_player_deals():
    match = OPENING.play("pass").play("pass").play("draw")
    while match.hand.stock > 2:
        match = match.play(f"discard {match.hand.drawn}").play("draw")
    player = await against("easy", match)
    await player.do(f"discard {match.hand.drawn}", "next hand")
    assert player.screen.news.startswith("Easy deals")


@in_a_loop
async def test_a_hint_lasts_until_the_move():
    player = await against("easy", GIN_READY)
    await player.do("hint")
    assert player.screen.status == "Knock with K♣: it gives gin."
    assert player.board["marked"] == "knock KC"
    await player.do("discard KC")
    assert "marked" not in player.board


@in_a_loop
async def test_the_lesson_takes_only_its_own_moves_and_leads_on_to_a_real_match():
    pupil = Seat(MemoryStore(Table(lesson.MATCH)), lesson.MODE)
    with pytest.raises(Refusal, match="In this lesson, make the marked move"):
        await pupil.do("take")
    while marked := pupil.board.get("marked"):
        await pupil.do(marked)
    assert (
        pupil.screen.ending.headline == "You knock and score 7" and "First to 100 wins" in pupil.screen.status
    )
    assert await pupil.do("next hand") == Leave("/computer?after=lesson")


@in_a_loop
async def test_a_greeting_stays_until_the_first_turn_has_ended():
    player = await against("easy", OPENING, greeting=lesson.MODE.script.refusal)
    await player.do("take")
    assert player.notice and player.answers == ("new round", "close the greeting")
    await player.do("discard AD")
    assert (player.notice, player.answers) == ("", ())


@in_a_loop
async def test_a_match_whose_level_changed_counts_for_the_easiest_and_a_new_round_starts_clean():
    match = noting(before_the_last_move(whole_match()), level="hard")
    for level in ("easy", "medium", "expert"):
        match = levels.at_level(match, level)
    player = await against("easy", match)
    await player.do(LAST_MOVE)
    assert (player.plates[2], player.history[0].level) == ("Expert", "easy")
    await player.do("new round")
    assert counted_level(player.match.header) == "expert"
    assert counted_level(levels.at_level(noting(OPENING, level="easy"), "hard").header) == "hard"


def test_any_level_after_a_finished_match_starts_a_new_one():
    won = noting(whole_match(), level="medium")
    fresh = levels.at_level(won, "expert")
    assert (fresh.scores, fresh.header.level, levels.at_level(won, "medium").scores) == (
        (0, 0),
        "expert",
        (0, 0),
    )


@in_a_loop
async def test_an_imported_match_is_in_no_statistics_and_a_new_round_leaves_its_names_behind():
    imported = noting(before_the_last_move(whole_match()), origin="imported", names=["Ada", "Grace"])
    player = await against("hard", imported)
    await player.do(LAST_MOVE)
    assert (player.history[0].imported, player.plates[0]) == (True, "Ada")
    await player.do("new round")
    header = player.match.header
    assert (header.origin, header.names, header.level) == (Origin.PLAYED, ("", ""), "hard")


@in_a_loop
async def test_practice_is_not_filed():
    player = await against("hard", noting(whole_match(), origin="practice"))
    assert player.match.winner and player.history == []


@in_a_loop
async def test_the_human_keeps_seat_2_of_a_record():
    player = await against("easy", noting(KNOCKED, seat=2))
    assert (player.board["seat"], player.plates) == (2, ("You", "0", "Easy", "64"))
    await player.do("next hand")
    assert player.board["legal"] == {"take": "", "pass": ""}


@in_a_loop
async def test_an_export_on_one_device_holds_finished_hands_only():
    assert (await same_device(OPENING)).controller.shareable is None
    assert (await same_device(KNOCKED.next_hand())).controller.shareable == KNOCKED


@in_a_loop
async def test_a_move_late_in_a_long_match_writes_out_no_earlier_hand(monkeypatch):
    storage = Storage(after_void_hands(40))
    player = await against("easy", storage=storage)
    await player.do("take")
    monkeypatch.setattr("gin.core.record._text", None)
    await play_out(player, hand_only=True)
    await player.do("next hand")
    monkeypatch.undo()
    assert storage.text == gin.dumps(player.match) and max(map(len, storage.sent[1:])) < 300


@in_a_loop
async def test_other_rules_reach_the_board_the_computer_the_coach_and_the_words():
    rules = Rules(target=40, gin_bonus=7, undercut_bonus=3, knock_limit=4)

    def seat(match):
        match = gin.Match.start(match.hand.deal, Header("0" * 20, rules).against("expert"))
        return Seat(MemoryStore(Table(match)), modes.computer(EN))

    player = seat(OPENING)
    await player.do("take", "hint")
    assert (player.board["limit"], player.board["legal"]["knock"]) == (4, "9C")
    with pytest.raises(gin.IllegalMove, match="needs 4 or less, not 9"):
        await player.do("knock AD")
    await player.do("knock 9C")
    assert player.screen.ending.headline == "You win the match, 64 to 0!"
    player = seat(GIN_READY)
    await player.do("take", "knock KC")
    assert "7 for gin +" in player.screen.ending.detail
    for start in (lesson.MATCH, whole_match(), OPENING):
        player = seat(start)
        await play_out(player)
        assert player.complaints == []
    words = repr(
        [getattr(one, "words", one) for part in sections(translator("en"), rules).values() for one in part]
    )
    assert all(
        part in words for part in ("reach 40 points", "leaves 4 or less", "scores 3 plus", "scores 7 plus")
    )


@in_a_loop
async def test_the_board_is_told_what_happened_and_in_which_hand():
    player, told = await against("easy", noting(OPENING, level="easy")), []
    for action in ("take", "knock 9C", "next hand"):
        await player.do(action)
    for screen in player.screens:
        told += [one for one in [(screen.board["event"], screen.board["hand"])] if one not in told]
    (_, first), (_, second) = told[0], told[3]
    assert told[:4] == [("dealt", first), ("moved", first), ("ended", first), ("dealt", second)]
    assert first != second


@in_a_loop
async def test_a_plate_has_the_face_that_its_player_chose():
    for player, faces in ((await against("easy"), ["5", "easy"]), (await same_device(), ["", "9"])):
        player.preferences = Preferences(face=5, secondFace=9)
        player.controller.redraw()
        assert [plate.face for plate in player.screen.heading.plates] == faces


@in_a_loop
async def test_a_greeting_can_be_closed():
    player = await against("easy", OPENING, greeting=lesson.MODE.script.refusal)
    await player.do("close the greeting")
    assert not player.notice


@in_a_loop
async def test_a_move_is_not_lost_to_another_tab_that_only_names_the_level():
    storage = Storage(OPENING.play("take"))
    player = await against("easy", storage=storage)
    aimed = player.command("knock 9C")
    storage.text, storage.version = gin.dumps(noting(OPENING.play("take"), level="hard")), 1
    await player.do(aimed)
    assert player.match.scores == (64, 0)


@in_a_loop
async def test_the_board_is_told_how_the_hand_lay_before_the_draw():
    player = await against("easy", OPENING)
    before = player.board["near"]["groups"]
    await player.do("take")
    assert player.board["kept"] == before != player.board["near"]["groups"]
