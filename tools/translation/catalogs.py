"""Which PO file holds which English, and keeping the two in step."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from evalkit._internal import translation
from evalkit._internal.files import PACKAGE, write
from evalkit.course import _lessons
from evalkit.course.authoring.kinds import Choice
from tools.lessons import manifest, notebooks, teaching
from tools.lessons.manifest import LESSONS, ROOT, Lesson
from tools.translation import faults, prose, strings
from tools.translation.entries import Entry

FILE = "zh.po"
SITE, CHECKS = ROOT / "docs" / "_website", PACKAGE / "course" / "authoring"
SITE_PAGES = ["index.md", "translated.md", "teachers.md"]
# Each folder that has a catalog, with the folders of the code that it serves.
SHARED = {
    PACKAGE / name: [PACKAGE / name]
    for name in ("course/homework", "course", "explore", "reporting", "")
} | {
    manifest.MANIFEST.parent: [ROOT / "tools" / "lessons"],
    SITE: [SITE, ROOT / "tools" / "site"],
}
FOLDERS = [*SHARED, *(lesson.folder for lesson in LESSONS)]
LINE = re.compile(r'|#.*|(msgctxt|msgid|msgstr)? *"([^"\\]|\\.)*"')
HEADER = """\
# The Simplified Chinese edition of evalkit. The translation is model-written.
# Change only a msgstr. docs/translation.md explains how.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"
"""


def english(folder: Path) -> list[Entry]:
    """What this folder's catalog should hold today, in the order of reading."""
    lessons = {lesson.folder: lesson for lesson in LESSONS}
    with translation.using("en"):
        found = _of_lesson(lessons[folder]) if folder in lessons else _shared(folder)
        return list(dict.fromkeys(found))


def untranslated(folder: Path) -> list[Entry]:
    known = translation.catalog(folder, "zh")
    return [
        e for e in english(folder) if translation.key(e.english, e.context) not in known
    ]


def broken(folder: Path) -> Iterator[str]:
    known = translation.catalog(folder, "zh")
    for entry in english(folder):
        if text := known.get(translation.key(entry.english, entry.context)):
            yield from (f"{text!r}: {fault}" for fault in faults.of(entry, text))


def characters() -> set[str]:
    texts = (
        t for folder in FOLDERS for t in translation.catalog(folder, "zh").values()
    )
    return set("".join(texts))


def read(folder: Path) -> Catalog:
    path = folder / FILE
    try:
        text = path.read_text("utf-8-sig") if path.exists() else HEADER
    except UnicodeDecodeError:
        raise SystemExit(f"Save {path} as UTF-8. Nothing was changed.") from None
    # Babel would drop such a line, or its last character, and `save` would lose it.
    for number, line in enumerate(text.split("\n"), start=1):
        if not LINE.fullmatch(line.strip()):
            raise SystemExit(
                f"In {path}, line {number} needs a straight quote at each end of its "
                'text. Write a quote inside the text as \\". Nothing was changed.'
            )
    return read_po(io.BytesIO(text.encode()))


def save(folder: Path, catalog: Catalog) -> None:
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes "95% of" for a format
    file = io.BytesIO()
    write_po(file, catalog, width=0, omit_header=True)
    write(folder / FILE, f"{HEADER}\n{file.getvalue().decode().strip()}\n")
    translation.catalog.cache_clear()


def update(folder: Path) -> None:
    """A changed paragraph keeps its old translation, as "fuzzy", for the translator."""
    template, catalog = Catalog(), read(folder)
    for entry in english(folder):
        values = [f"{{{{{k}}}}} = {v}" for k, v in enumerate(entry.values, start=1)]
        template.add(entry.english, context=entry.context, auto_comments=values)
    catalog.update(template)
    catalog.obsolete.clear()
    save(folder, catalog)


def _of_lesson(lesson: Lesson) -> Iterator[Entry]:
    seen: list[Entry] = []

    def note(entry: Entry) -> str:
        seen.append(entry)
        return entry.english

    notebooks.translated_cells(lesson, note)
    yield from seen
    for path in filter(Path.exists, map(lesson.folder.joinpath, notebooks.CHECKS)):
        texts = [strings.descriptions, strings.comments]
        texts += [strings.sentences, strings.passed_to_tr]
        yield from (Entry(text) for find in texts for text in find(path))
    for exercise in _lessons.exercises(str(lesson.number)).values():
        if isinstance(exercise, Choice):
            yield from map(Entry, exercise.options)
    teaching.translated_note(lesson, note)
    yield from seen


def _shared(folder: Path) -> Iterable[Entry]:
    texts = list(manifest.texts()) if folder == manifest.MANIFEST.parent else []
    for path in _code_of(folder):
        texts += strings.passed_to_tr(path)
        if path.parent == CHECKS:
            texts += strings.sentences(path)
    entries = [*map(Entry, texts)]
    for page in SITE_PAGES if folder == SITE else []:
        text = (SITE / page).read_text("utf-8")
        prose.translated(text, lambda entry: entries.append(entry) or entry.english)
    return entries


def _code_of(folder: Path) -> Iterator[Path]:
    """The modules and templates that no deeper catalog serves."""
    deeper = [other for other in SHARED if folder in other.parents]
    for path in sorted(path for place in SHARED[folder] for path in place.rglob("*")):
        if path.suffix in (".py", ".html") and not set(deeper) & set(path.parents):
            yield path
