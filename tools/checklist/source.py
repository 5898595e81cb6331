"""The parts that every lesson's source must have."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from tools.lessons import length, notebooks, roles, slides
from tools.lessons.manifest import LESSONS, Lesson
from tools.site import decks
from tools.translation import strings
from tools.translation.code import TAGS

NEEDED = {
    "[[title]]": "its heading, written as `# [[title]]`",
    "[[minutes]]": "its length, as in `It takes about [[minutes]] minutes.`",
    "[[needs]]": "`[[needs]]` after its length, for the lessons that it builds on",
    "ek.explore.": "an explorer, which is a call of a function in `ek.explore`",
    "\nprogress()": "a cell that calls `progress()`",
    "[[next]]": "`[[next]]` at its end, for the link to the next lesson",
}
ROLES = {
    "aims": "the line above its list of aims",
    "predict": "a paragraph that asks the reader to predict a result",
    "try": "a heading above things to try with an explorer",
    "task": "a `##` heading for its coding task",
    "summary": "a `##` heading above the list of what to remember",
    "reading": "a `##` heading for further reading",
}
SLIDE_TAGS = ["figure", "code", "output", "table", "formula", "quote", "exercise"]
FEWEST_QUESTIONS, OPTIONS = 3, 3
FEWEST_SLIDES, MOST_SLIDES = 20, 30
NUMBER = re.compile(r"\d+(?:[.,]\d+)*%?")
LEFT_OVER = re.compile(
    r"\{\{.{0,30}|<!--.{0,30}|(?<!\w)\[\[[a-z ]+(?:\]\]|:)"
    r"|# (?:solution|working|shown)$",
    re.M,
)
NOT_THE_FIELDS = re.compile(
    r"\b(lazy|luck[a-z]*|dear[a-z]*|mend[a-z]*|rightly|flattery|boldness|napkin)\b",
    re.I,
)


def entry(lesson: Lesson) -> Iterator[str]:
    if lesson.is_set_up:
        return
    for name in ("question", "activity"):
        if not getattr(lesson, name):
            yield f"Give the entry its `{name}`."
    earlier = {each.number for each in LESSONS if each.number < lesson.number}
    for number in set(lesson.needs) - earlier:
        yield f"`needs` has {number!r}, which is not the number of an earlier lesson."
    if lesson.minutes != (minutes := length.minutes(lesson)):
        yield f"Set `minutes` to {minutes}. tools/lessons/length.py has the rule."


def parts(lesson: Lesson) -> Iterator[str]:
    if lesson.is_set_up:
        return
    text = _text(lesson)
    yield from (f"It needs {what}." for tag, what in NEEDED.items() if tag not in text)
    for role, what in ROLES.items():
        if roles.tag(role) not in text:
            yield (
                f"It needs {what}, with `{roles.tag(role).strip()}` at the line's end."
            )


def questions(lesson: Lesson) -> Iterator[str]:
    found = _questions(lesson)
    if len(found) < FEWEST_QUESTIONS and not lesson.is_set_up:
        yield (
            f"It needs {FEWEST_QUESTIONS} closing questions, and has {len(found)}. "
            "Each has a `###` heading that ends with `<!-- question -->`."
        )
    for number, options in enumerate(found, start=1):
        if len(options) != OPTIONS or sum(right for _, right in options) != 1:
            yield (
                f"Closing question {number} needs {OPTIONS} options, of which exactly "
                "one has `<!-- right -->` after its `</summary>`."
            )


def right_options() -> Iterator[str]:
    """Over the whole course, neither place nor length may give an answer away."""
    places, ranks = Counter(dict.fromkeys("ABC", 0)), Counter[int]()
    for options in (each for lesson in LESSONS for each in _questions(lesson)):
        by_length = sorted(options, key=lambda option: len(option[0]))
        places.update(p for p, (_, right) in zip("ABC", options, strict=False) if right)
        ranks.update(k for k, (_, right) in enumerate(by_length) if right)
    (most, high), _, (fewest, low) = places.most_common()
    if high - low > 3:
        yield (
            f"In the closing questions, {most} is right {high} times and {fewest} only "
            f"{low}. They may differ by 3. Move a right option from {most} to {fewest}."
        )
    for rank, name in enumerate(["shortest", "middle one in length", "longest"]):
        if ranks[rank] >= ranks.total() / 2:
            yield f"In half of the closing questions, the right option is the {name}."


def slides_of(lesson: Lesson) -> Iterator[str]:
    if lesson.is_set_up:
        return
    text, lecture = _text(lesson), decks.lecture(lesson)
    if not FEWEST_SLIDES <= (count := len(lecture) + 1) <= MOST_SLIDES:  # and the title
        yield f"A deck needs {FEWEST_SLIDES} to {MOST_SLIDES} slides, not {count}."
    votes = [slide for slide in lecture if "- [ ] " in slide.body and not slide.role]
    for slide in lecture:
        if roles.tag("predict") in slide.notes and slide not in votes:
            yield (
                f"After the slide {slide.heading!r}, a paragraph has `<!-- predict "
                "-->`. Put a slide with options to vote on directly above that "
                "paragraph."
            )
    for slide in votes:
        if slide.body.count("- [x] ") != 1:
            yield f"The slide {slide.heading!r} needs exactly one `- [x]` option."
    for slide in lecture:
        for tag in set(re.findall(r"^\[\[(\w+)\]\]$", slide.body, re.M)) - {
            *SLIDE_TAGS
        }:
            yield f"A slide has no tag [[{tag}]]. Its tags are {', '.join(SLIDE_TAGS)}."
    for slide in lecture[:-1]:
        if not slide.notes.strip():
            yield f"The slide {slide.heading!r} needs prose after it, for its notes."
    unchecked = notebooks.CLAIM.sub("", text)
    given = set(NUMBER.findall(slides.COMMENT.sub("", unchecked)))
    for heading, body in slides.COMMENT.findall(unchecked):
        stated = re.sub(r"^- \[.\] .*", "", body, flags=re.M)  # options may be false
        for number in sorted(set(NUMBER.findall(f"{heading} {stated}")) - given):
            yield (
                f"The slide {heading!r} has {number}, which the lesson does not give. "
                f"Write it as {{{{{number}|expression}}}}, so that it is checked."
            )


def links_and_tags(lesson: Lesson) -> Iterator[str]:
    built = [path for each in LESSONS for path in (each.student, each.solution)]
    for solved, path in enumerate([lesson.student, lesson.solution]):
        cells = notebooks.notebook(lesson, bool(solved)).cells
        text = "\n".join(cell.source for cell in cells)
        for tag in LEFT_OVER.findall(text):
            yield f"The notebook would show `{tag}`, which the build does not know."
        for target in re.findall(r"\]\(([^)]+)\)", text):
            file = (path.parent / target).resolve()
            if not (file in built or file.exists()):
                yield f"The link to {target} must lead to a file beside the notebook."
        for amounts in re.findall(r"\$\d[^$\n]* \$\d+", text):
            yield f"Markdown takes {amounts!r} for a formula. Write money in euros."
    for word in re.findall(r"\S +# ?(\w+)\W*$", _text(lesson), re.MULTILINE):
        meant = get_close_matches(word.lower(), TAGS, cutoff=0.8)
        if meant and word != meant[0]:
            yield (
                f"`# {word}` is no tag, so students would see its line. Is it `# "
                f"{meant[0]}`?"
            )
    for role in set(roles.ROLE.findall(_text(lesson))):
        if role not in {*ROLES, "exercise", "question", "right"}:
            yield f"There is no role `{roles.tag(role).strip()}`."


def words(lesson: Lesson) -> Iterator[str]:
    for path in sorted([*lesson.folder.glob("*.py"), *lesson.folder.glob("*.md")]):
        for word in unusual_words(path.read_text(encoding="utf-8")):
            yield f"{path.name} has {word!r}. Use the word that a textbook would."


def whole_sentences(lesson: Lesson) -> Iterator[str]:
    for path in filter(Path.exists, map(lesson.folder.joinpath, notebooks.CHECKS)):
        for line in strings.glued(path):
            yield (
                f"Line {line} of {path.name} puts a sentence together, so it cannot be "
                'translated. Write tr("A sentence with a {field}.", field=...).'
            )


def unusual_words(text: str) -> list[str]:
    return NOT_THE_FIELDS.findall(re.sub(r"`.*?`", "", text))


def _text(lesson: Lesson) -> str:
    return lesson.source.read_text(encoding="utf-8")


def _questions(lesson: Lesson) -> list[list[tuple[str, bool]]]:
    """The options of each closing question, with whether each is right."""
    found = re.findall(
        rf"{roles.tag('question')}\n(.*?)(?=^#|\Z)", _text(lesson), re.M | re.S
    )
    options = map(slides.OPTION.findall, found)
    return [[(text, bool(right)) for text, right, _ in each] for each in options]
