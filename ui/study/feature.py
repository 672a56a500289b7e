"""The addresses of the analysis, the puzzles and the daily deals."""

from ui.shell.feature import Feature
from ui.study.analysis import AnalysisPage
from ui.study.daily import DailyPage
from ui.study.puzzles import PuzzlesPage
from ui.study.today import suggestions

FEATURE = Feature(
    pages={"/analysis": AnalysisPage, "/puzzles": PuzzlesPage, "/daily": DailyPage}, today=suggestions
)
