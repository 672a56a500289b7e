import io
import itertools
import re

import openpyxl
from playwright.sync_api import expect

from tests.e2e.members import fill, start_a_club

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


def pairs_on_the_sheet(olga):
    labels = olga.page.locator(".round-sheet .q-field__label").all_inner_texts()
    return list(zip(labels[::2], labels[1::2], strict=True))


class Paper:
    """What the organiser would have worked out by hand."""

    def __init__(self):
        self.evenings, self.byes = [], []

    def add(self, present, rounds):
        wins, margins = dict.fromkeys(present, 0), dict.fromkeys(present, 0)
        for lines in rounds:
            for (first, second), (own, others) in lines:
                for name, lead in ((first, own - others), (second, others - own)):
                    wins[name] += 1 if lead > 0 else 0 if lead else 0.5
                    margins[name] += lead
            leads = [abs(own - others) for _, (own, others) in lines if own != others]
            for name in {*present} - {name for pair, _ in lines for name in pair}:
                self.byes.append(name)
                wins[name] += 1
                margins[name] += int(sum(leads) / len(leads) + 0.5)
        self.evenings.append({name: (wins[name], margins[name]) for name in present})

    def rows(self):
        """By name: the place, wins, margin and attendance, and each evening's wins and margin."""
        own = {name: [one.get(name) for one in self.evenings] for name in ["Olga", *NAMES]}
        totals = {name: [*map(sum, zip(*filter(None, own[name]), strict=True))] for name in own}
        return {
            name: [
                1 + sum(one > totals[name] for one in totals.values()),
                *totals[name],
                sum(map(bool, own[name])),
                *(figure for one in own[name] for figure in one or (None, None)),
            ]
            for name in own
        }


def figures_in(page, latest_first=False):
    def figures(cell):
        parts = cell.replace("−", "-").replace("½", ".5").split()
        return [None, None] if cell == "–" else [*map(float, parts)]

    rows = page.get_by_role("table", name="Season").locator("tbody tr")
    expect(rows).to_have_count(13)
    cells = rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")
    cells = [[*row[:5], *row[:4:-1]] for row in cells] if latest_first else cells
    return {name: [one for cell in (place, *rest) for one in figures(cell)] for place, name, *rest in cells}


def test_three_evenings_of_a_season_with_real_cards_agree_with_a_hand_calculation(visit):
    olga, paper, scores = visit(by="touch"), Paper(), itertools.count(7)
    page, keyboard = olga.page, olga.page.keyboard
    start_a_club(olga, "Olga")
    club = page.url
    for name in ("Organise", "Add members by name"):
        olga.press(name)
    page.get_by_label(re.compile("^Names")).fill(", ".join(NAMES))
    for name in ("Check the list", "Add them", "Organise", "New season"):
        olga.press(name)
    fill(olga, "Name of the season", "Winter")
    for name in ("Start the season", "Organise", "New event"):
        olga.press(name)
    fill(olga, "Name of the event", "Tuesday")
    page.get_by_label("Rounds", exact=True).select_option("2")
    page.get_by_label("A round ends").select_option(label="After 30 minutes")
    for name in ("Create the event", "Add every member"):
        olga.press(name)

    def play(number, draws=False):
        olga.press(f"Start round {number}")
        olga.sees(f"Round {number} of 2. Waiting")
        expect(page.get_by_role("timer")).to_have_text(re.compile("^(30:00|29:..)$"))
        lines = [
            (pair, (next(scores) * 7 % 90, next(scores) * 11 % 90 + 90)) for pair in pairs_on_the_sheet(olga)
        ]
        lines = [(pair, points[::-1] if place % 2 else points) for place, (pair, points) in enumerate(lines)]
        lines[0] = (lines[0][0], (44, 44)) if draws else lines[0]
        olga.touch(page.locator(".round-sheet input").first)
        keyboard.type("".join(f"{first}\n{second}\n" for _, (first, second) in lines))
        expect(olga.button("Save the results")).to_be_focused()
        olga.press("Save the results")
        return lines

    olga.sees("13 players have signed up")
    paper.add(["Olga", *NAMES], [play(1), play(2, draws=True)])
    olga.sees("Finished. First place")

    page.evaluate("sessionStorage.taps = 0")
    page.add_init_script("addEventListener('pointerup', () => sessionStorage.taps++, true)")
    olga.open(club).press("Repeat")
    for absent in ("Di", "Kit"):
        olga.touch(page.get_by_role("checkbox", name=absent))
    olga.sees("11 players have signed up")
    rounds = [play(1), play(2)]
    assert int(page.evaluate("sessionStorage.taps")) == 2 + 5 + 2, "two ticks, five to round 2, and its sheet"
    olga.sees("Finished. First place")
    page.get_by_label("Round", exact=True).select_option("1")
    (first, _), (_, others) = rounds[0][0]
    expect(page.get_by_label(f"Points for {first}")).to_have_value(str(rounds[0][0][1][0]))
    fill(olga, f"Points for {first}", str(others + 5))
    olga.press("Save the results")
    rounds[0][0] = rounds[0][0][0], (others + 5, others)
    paper.add([name for name in ["Olga", *NAMES] if name not in ("Di", "Kit")], rounds)

    for name in ("Repeat", "Add a guest"):
        olga.press(name)
    fill(olga, "Name", "Zoe")
    olga.press("Done")
    olga.sees("14 players have signed up")
    olga.touch(page.get_by_role("checkbox", name="Ada"))
    olga.sees("13 players have signed up")
    paper.add(["Olga", *NAMES[1:], "Zoe (guest)"], [play(1), play(2)])
    olga.sees("Finished. First place")
    assert len({*paper.byes}) == 6

    assert figures_in(olga.open(club).page, latest_first=True) == paper.rows()
    olga.press("Print")
    page.wait_for_selector(".paper-sheet")
    with page.expect_download() as download:
        olga.press("Download the workbook")
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    assert {name: [place, *rest] for place, name, *rest in [*book["Season"].values][1:]} == paper.rows()
    page.emulate_media(media="print")
    assert figures_in(page) == paper.rows() and not olga.button("Print").is_visible()
    page.emulate_media(media="null")
