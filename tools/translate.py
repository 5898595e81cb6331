"""Update the PO files and the Chinese notebooks, and list what is not translated.

tools/build.py does this too. With numbers, only those lessons are touched.
"""

import sys
from pathlib import Path

from evalkit._internal.translation import using
from tools.lessons import building
from tools.lessons.manifest import LESSONS, ROOT, Lesson
from tools.translation import catalogs, edition


def translate(chosen: list[Lesson], refresh: bool) -> int:
    """Return the number of faults. English that is not translated yet is no fault."""
    faults = 0
    for folder in catalogs.SHARED if chosen == LESSONS else []:
        faults += _catalog(folder)
    for lesson in chosen:
        faults += _catalog(lesson.folder) + build(lesson, refresh)
    return faults


def build(lesson: Lesson, refresh: bool) -> int:
    with using("zh"):
        gaps = building.build(lesson, refresh)
    gaps = gaps or list(edition.disagreements(lesson))
    building.tell(f"{lesson}, in Chinese", gaps)
    return len(gaps)


def _catalog(folder: Path) -> int:
    catalogs.update(folder)
    name = (folder / catalogs.FILE).relative_to(ROOT).as_posix()
    building.tell(name, broken := list(catalogs.broken(folder)))
    if missing := catalogs.untranslated(folder):
        print(f"{name}: untranslated or fuzzy, so shown in English: {len(missing)}")
        print("\n".join(f"  - {entry.english[:80]!r}" for entry in missing[:10]))
    return len(broken)


if __name__ == "__main__":
    to_do = translate(*building.options(__doc__))
    print(f"Things to do: {to_do}.")
    sys.exit(bool(to_do))
