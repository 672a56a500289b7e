"""The coach: hints, and grades for the decisions of a finished hand. It knows only what the player knew."""

from gin.coach.reasons import Advice, hint
from gin.coach.review import Decision, Grade, Summary, Verdict, accuracy, assess, decisions, grade, sum_up
from gin.computer.expert import move_values

__all__ = [
    "Advice",
    "Decision",
    "Grade",
    "Summary",
    "Verdict",
    "accuracy",
    "assess",
    "decisions",
    "grade",
    "hint",
    "move_values",
    "sum_up",
]
