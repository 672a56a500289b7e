"""A page's German texts in another language, so that one tour shows whether all of them fit."""

import re
from functools import cache

from babel.messages.pofile import read_po

from ui.text import LOCALE, translator

_FACT = re.compile(r"\{(\w+)\}")
_JOINTS = re.compile(r"( · |\n|(?<=[.!?:,]) )")


@cache
def _forms(language):
    """Each message's first and last form, by its English."""
    with (LOCALE / f"{'de' if language == 'en' else language}.po").open("rb") as file:
        messages = [one for one in read_po(file) if one.id]
    found = {}
    for one in messages:
        text = one.id if language == "en" else one.string
        found |= {(one.id, end): text[end] if one.pluralizable else text for end in (0, -1)}
    return found


@cache
def _templates():
    """Those with the most words of their own come first."""
    found = []
    for key, text in sorted(_forms("de").items(), key=lambda item: -len(_FACT.sub("", item[1]))):
        parts = _FACT.split(text)
        if re.search(r"[^\W\d]", "".join(parts[::2])):
            found.append(
                (max(parts[::2], key=len), "(.+?)".join(map(re.escape, parts[::2])), parts[1::2], key)
            )
    return found


@cache
def swapped(text, language):
    """What matches no message, such as a name, stays as it is."""
    german, other = translator("de"), translator(language)
    for card, name in german.card_names.items():
        if text == name:
            return other.card_names[card]
    for longest, pattern, names, key in _templates():
        if longest in text and (found := re.fullmatch(pattern, text, re.S)):
            facts = zip(names, (swapped(one, language) for one in found.groups()), strict=True)
            return _forms(language)[key].format(**dict(facts))
    if len(parts := _JOINTS.split(text, maxsplit=1)) > 1:
        return swapped(parts[0], language) + parts[1] + swapped(parts[2], language)
    return text


def _words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"http\S+|\{\w+\}", "", text).casefold()))


@cache
def _vocabulary():
    return _words(" ".join([*_forms("de").values(), *translator("de").card_names.values()]))


def untranslated(text):
    """Its words that no German message has."""
    return _words(text) - _vocabulary()
