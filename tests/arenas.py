"""The arena's figures for two players."""

from gin.arena.figures import added_up, report_of


def report(names, played):
    return report_of(names, added_up(2, (((0, 1), pair) for pair in played)))
