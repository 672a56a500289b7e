"""Brings ui/locale/*.po up to date with the source. New messages are left empty, for a translator."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
_TAKE_A_TEMPLATE = "t Message Busy CardError IllegalMove NewerRecord RecordError Refusal Stale StoreError"


def in_source() -> Catalog:
    found = Catalog()
    keywords: dict[str, tuple[int, ...] | None] = dict.fromkeys(_TAKE_A_TEMPLATE.split(), (1,))
    keywords["Plural"] = (1, 2)
    for path in sorted(path for package in ("gin", "storage", "ui") for path in (ROOT / package).rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, keywords):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def main() -> None:
    for path in (ROOT / "ui" / "locale").glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    main()
