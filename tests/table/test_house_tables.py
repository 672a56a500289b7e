"""What a table shows and does under house rules."""

import json
from dataclasses import replace

import pytest

import gin
from gin.core.rules import PRESETS, SETTINGS, STANDARD, changed, differences
from gin.players.career import career_of
from gin.players.people import People
from tests.matches import OPENING, before_the_last_move, noting, whole_match
from tests.positions import cases, drawn_rules, house_edge, house_match
from tests.tables import Keys, against, in_a_loop, play_out, same_device
from ui.shell.help import sections
from ui.table.sheet import score_sheet
from ui.text import rule_words, translator


@pytest.mark.parametrize("seed", range(8))
@in_a_loop
async def test_hands_under_drawn_rules_are_played_and_reviewed_from_the_screen(seed):
    match = gin.new_match(rules=drawn_rules(seed))
    player = await (against("medium", match) if seed % 2 else same_device(match, language="de"))
    await play_out(player, hand_only=True)
    await player.do("review", "whole hand", "last")
    assert player.complaints == [] and len(player.shown.verdicts) == 2
    assert gin.loads(gin.dumps(player.controller.shareable)).rules == match.rules


@in_a_loop
async def test_a_running_match_keeps_its_rules_and_a_new_round_takes_the_chosen_ones():
    player = await against("easy", OPENING)
    player.choose(PRESETS["oklahoma"])
    await player.do("pass")
    assert (player.match.rules, player.screen.heading.terms, player.screen.heading.stakes) == (
        STANDARD,
        "To 100",
        "",
    )
    await player.do((await player.do("new round")).then)
    assert (player.match.rules, player.match.header.level) == (PRESETS["oklahoma"], "easy")


@in_a_loop
async def test_the_limit_and_the_doubling_stay_shown_and_are_worked_out():
    player = await against("easy", house_edge("the limit and the doubling outlast a taken upcard", 1))
    limit = player.match.hand.deal.deck[20].value
    assert (player.screen.heading.terms, player.screen.heading.stakes) == (
        "To 150",
        f"Knock with {limit} or less · Double points",
    )
    assert player.board["limit"] == limit
    await player.do("knock KD")
    assert "= 40, doubled to 80" in player.screen.ending.detail
    ace = await against("easy", house_edge("an ace allows only gin", 1))
    assert ace.screen.heading.stakes.startswith("Gin only") and ace.board["reasons"]["knock"] == "gin only"


@in_a_loop
async def test_big_gin_has_its_button_only_when_it_is_there():
    player = await against("easy", house_edge("Big Gin with a loose card", 1))
    assert "big-gin" not in player.buttons
    player = await against("easy", house_edge("Big Gin from the stock", 1))
    await player.do("hint")
    assert "big-gin" in player.buttons and player.board["marked"] == "big-gin"
    assert not any(group.startswith("loose") for group in player.board["near"]["groups"])
    await player.do("big-gin")
    assert (player.screen.ending.headline, player.screen.ending.detail) == (
        "Big Gin! You score 96",
        "31 for Big Gin + 65 deadwood = 96",
    )


@in_a_loop
async def test_the_fiftieth_card_is_offered_with_the_reason_against_each_other_move():
    player = await same_device(house_edge("take the fiftieth card without a knock in reach", 1))
    await player.do("reveal")
    assert (player.board["legal"], player.board["reasons"]) == ({"pass": ""}, {"take": "no knock in reach"})
    player = await same_device(house_edge("take the fiftieth card and knock", 2))
    await player.do("reveal", "take")
    assert (set(player.board["legal"]), player.board["reasons"]["discard"]) == ({"knock"}, "must knock")
    assert player.screen.heading.stakes == "The last discard may be taken"


@pytest.mark.parametrize("preset", ["oklahoma", "straight", "classic", "modern", "hollywood"])
@in_a_loop
async def test_the_score_sheet_adds_up_to_the_totals(preset):
    match = house_match(preset)
    sheet = score_sheet(translator("en"), (await same_device(match)).controller.names, match)
    if match.rules.hollywood:
        assert sheet.columns == ("Game I", "Game II", "Game III")
        assert sheet.sums.pop() == ("Winner", ("Player 1",) * 3)
    rows = {row.title: [int(n) for cell in row.cells for n in cell.split("–")] for row in sheet.sums}
    totals = [total for game in gin.core.record.summary(match)["games"] for total in game["totals"]]
    assert rows.pop("Total") == totals and len(sheet.hands) == match.number
    if box := match.rules.box_bonus:
        assert [won * box for won in rows.pop("Hands won")] == rows[f"Boxes, {box} each"]
        assert list(map(sum, zip(*rows.values(), strict=True))) == totals


@in_a_loop
async def test_hollywood_says_who_won_each_game_and_the_history_who_won_the_match():
    def four_hands_to(target):
        record = json.loads(gin.dumps(house_match("hollywood")))
        record["rules"]["target"], record["hands"] = target, record["hands"][:4]
        return gin.loads(json.dumps(record))

    player = await against("easy", four_hands_to(40))
    assert (player.screen.news, player.match.winner) == ("Easy wins game I · Easy wins game II", None)
    player = await against("easy", match := house_match("hollywood"))
    assert (
        player.screen.ending.headline == "You win the match, 3 games to 0!"
        and player.screen.heading.terms.count("✓") == 3
    )
    assert (player.history[0].rules, player.history[0].winner) == ("hollywood", match.winner)


@in_a_loop
async def test_on_one_device_each_keeps_their_side_and_a_match_counts_once():
    keys, match = Keys(), noting(whole_match(), names=["Ada", "Grace"])
    for _ in range(2):
        player = await same_device(before_the_last_move(match), keys=keys)
        await player.do("reveal", str(match.hand.moves[-1]))
        assert (player.screen.news, player.controller.filer.tally.points) == ("Matches won: 1–0", (116, 94))
    assert len(player.history) == 1
    await player.do("new round", "reveal", "pass")
    assert (player.board["seat"], player.plates) == (2, ("Ada", "0", "Grace", "0"))
    imported = await same_device(
        noting(house_match("quick"), names=["Ada", "Grace"], origin="imported"), keys=keys
    )
    assert imported.controller.filer.tally is None
    assert career_of(imported.history, People()).tallies[0].wins == (1, 0)


def test_every_setting_and_preset_has_its_words():
    assert (list(rule_words.LABELS), list(rule_words.PRESET_WORDS)) == (list(SETTINGS), list(PRESETS))
    for key, (_, choices) in SETTINGS.items():
        assert set(rule_words.LABELS[key].choices) == set(choices) - {False, True}


def test_the_rules_page_follows_each_setting_of_the_worked_matches():
    t = translator("en")
    for rules in (
        gin.Rules(**case["record"]["rules"]) for case in cases("house-matches") + cases("further-rules")
    ):
        rules = replace(rules, head_start=(0, 0))
        for key in differences(rules).keys() - ({"undercut_bonus"} if rules.knock_limit == 0 else set()):
            assert sections(t, changed(rules, key, getattr(STANDARD, key))) != sections(t, rules), key


@in_a_loop
async def test_hollywood_ticks_the_winner_of_each_game_and_crosses_one_that_you_lost():
    match = house_match("hollywood")
    won = [game.scores[0] >= 100 for game in match.games]
    for seat in (1, 2):
        games = (await against("easy", noting(match, level="easy", seat=seat))).screen.heading.terms.split(
            " · "
        )[1:]
        assert ["✓" in game for game in games] == [one == (seat == 1) for one in won]
        assert ["✗" in game for game in games] == [one != (seat == 1) for one in won]
    shared = (await same_device(match)).screen.heading.terms.split(" · ")[1:]
    assert [not game.endswith("✓") for game in shared] == won
