"""The course's addresses, and its place under Today."""

from functools import partial

from gin.coach.course import Rule
from ui.course.lesson_page import lesson_page
from ui.course.memory_page import MemoryPage
from ui.course.page import course_page, next_lesson
from ui.shell.feature import Feature

FEATURE = Feature(
    pages={
        "/course": course_page,
        "/study": course_page,
        "/course/memory": MemoryPage,
        **{f"/course/{rule}": partial(lesson_page, rule) for rule in Rule},
    },
    today=next_lesson,
)
