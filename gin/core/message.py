"""Sentences kept apart from their facts, so that a page can translate them, and the errors that carry one."""

from collections.abc import Callable
from typing import Any


class Message:
    """An English template and the facts that fill it. A fact may be another message.

    >>> str(Message("hand {number}: {cause}", number=2, cause=Message("it has no deck")))
    'hand 2: it has no deck'
    """

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template = template
        self.facts = facts

    def render(self, translate: Callable[["Message"], str], spell: Callable[[object], object]) -> str:
        """Fill the translated template. `spell` words the facts, such as cards."""
        facts = {
            name: fact.render(translate, spell) if isinstance(fact, Message) else spell(fact)
            for name, fact in self.facts.items()
        }
        return translate(self).format(**facts)

    def __str__(self) -> str:
        return self.render(lambda message: message.template, lambda fact: fact)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class Plural(Message):
    """A message whose wording depends on the number `n`."""

    def __init__(self, one: str, many: str, n: int, /, **facts: object) -> None:
        super().__init__(one if n == 1 else many, n=n, **facts)
        self.forms = (one, many, n)


class Problem(Exception):
    """An error whose message is fit to show to a player."""

    def __init__(self, template: str, /, **facts: object) -> None:
        self.message = Message(template, **facts)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.message)


def _restore(kind: type[Problem], message: Message) -> Problem:
    return kind(message.template, **message.facts)


class CardError(Problem, ValueError):
    """Text that does not spell cards."""


class IllegalMove(Problem, ValueError):
    """A move that the rules do not allow in this position."""


class RulesError(Problem, ValueError):
    """Settings that are unknown, out of range or at odds with each other."""


class RecordError(Problem, ValueError):
    """A record that cannot be read, or that breaks the rules."""


class NewerRecord(RecordError):
    """A record in a format that only a later version knows."""


def quoted(text: str) -> str:
    """A user's text, cut short and with control characters escaped, for use in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
