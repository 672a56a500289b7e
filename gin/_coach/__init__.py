"""The coach: hints, and grades for the decisions of a finished hand. It knows only what the player knew."""

from gin._coach.reasons import Advice, Rank, hint
from gin._coach.review import Decision, Grade, Summary, Verdict, accuracy, decisions, grade, sum_up
from gin._computer.expert import move_values

__all__ = [
    "Advice",
    "Decision",
    "Grade",
    "Rank",
    "Summary",
    "Verdict",
    "accuracy",
    "decisions",
    "grade",
    "hint",
    "move_values",
    "sum_up",
]
