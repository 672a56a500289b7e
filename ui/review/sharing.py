"""The dialog with the link to a hand."""

from nicegui import html, ui

from gin.core.hand_link import link_text
from gin.core.rules import Seat, other
from ui.review.review import Review
from ui.shell.dialogs import dialog
from ui.shell.sections import Section
from ui.shell.sharing import share_link
from ui.shell.tab import Tab
from ui.shell.widgets import described
from ui.table.narration import PlayerNames


def offer_link(tab: Tab, review: Review, names: PlayerNames) -> None:
    """The friend gets the near player's cards. At a move of the other's, the dialog asks whose."""
    t, seats = tab.t, dict.fromkeys((review.bottom, review.seat_on_screen))
    steps = {seat: step for seat in seats if (step := review.question(seat)) is not None}
    steps = steps or {other(review.bottom): review.question(other(review.bottom)) or 0}

    def show(chosen: tuple[Seat, bool]) -> None:
        seat, named = chosen
        html.p(
            t(
                "Your friend can say what they would do at move {n}, play the same cards, or look on.",
                n=steps[seat] + 1,
            )
        )
        text = link_text(review.match, review.number, seat, steps[seat], named)
        share_link(tab, f"/hand/{text}", t("Link to this hand"))

    with dialog(tab, t("Share this hand")):
        with html.div() as asking:
            html.h3(t("Whose cards does your friend get?"))
            whose = ui.radio({seat: names.of(seat) for seat in steps}, value=next(iter(steps)))
            described(whose, aria_label=t("Whose cards does your friend get?"))
        asking.visible = list(steps) != [review.bottom]
        link, named = Section(show), ui.switch(t("With the players' names"))
        named.visible = any(review.match.header.names)
        for choice in (whose, named):
            choice.on_value_change(lambda: link.show((whose.value, bool(named.value))))
        link.show((whose.value, False))
