"""Translate the comments and the strings in a lesson's code, and nothing else."""

import re

from tools.translation.entries import Entry, Lookup, has_words, with_placeholders

# Not `tokenize`, which splits an f-string in some versions of Python and not in others.
TOKEN = re.compile(
    r"(?P<hash># )(?P<comment>.*?)(?=  # |$)"
    r"""|(?P<prefix>\b[rf]{1,2})?(?P<quote>\"{3}|["'])"""
    r"(?P<text>(?:\\.|(?s:.))*?)(?P=quote)",
    re.MULTILINE,
)
FIELD = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}")
# What comes just before a string that is only shown, and before one for a library.
SHOWN = re.compile(
    r"(?:(?:label|title|description)=|(?:label|title|show|print)\(\s*)\Z"
)
SETTING = re.compile(
    r"\b(?:\w*color|c|cmap|loc|ha|va|ls|linestyle|\w*style|method|scoring|solver|kernel|"
    r"strategy|class_weight|average|normalize|histtype|names|where|axis|\w+coords)=\Z"
)
TAGS = ("solution", "working", "shown")
# The strings of a line with this tag are labels, even if they are keys elsewhere.
SHOWN_TAG = re.compile(r"  # shown(?=$|  # )", re.MULTILINE)


def translated(code: str, lookup: Lookup) -> str:
    def token(found: re.Match[str]) -> str:
        if found["hash"]:
            text = found["comment"]
            keep = text in TAGS or not has_words(text)
            return found[0] if keep else f"# {lookup(Entry(text, 'code'))}"
        prefix, quote, text = found["prefix"] or "", found["quote"], found["text"]
        before = code[max(0, found.start() - 60) : found.start()]
        if "f" in prefix:
            english, fields = with_placeholders(text, FIELD)
            # A field can hold a key, which must change as it does elsewhere.
            entry = Entry(english, "code", tuple(translated(f, lookup) for f in fields))
        else:
            after = code[found.end() :].partition("\n")[0]
            is_shown = SHOWN.search(before) or SHOWN_TAG.search(after)
            entry = Entry(text, "code" if is_shown else "name")
        keep = "r" in prefix or SETTING.search(before) or not has_words(entry.english)
        text = entry.filled(entry.english if keep else lookup(entry))
        return f"{prefix}{quote}{text}{quote}"

    return TOKEN.sub(token, code)
