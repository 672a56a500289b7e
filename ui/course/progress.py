"""Reading and noting a player's progress. The course goes on where that cannot be kept."""

from storage.documents.course import DOCUMENT, Course
from storage.store import StoreError
from ui.shell.tab import Tab


async def progress(tab: Tab) -> Course:
    try:
        return await DOCUMENT.update(tab.device)
    except StoreError:
        return Course(format=1)


async def note(tab: Tab, done: Course) -> None:
    """Raises a Problem."""
    await DOCUMENT.update(tab.device, lambda course: course.merged(done))
