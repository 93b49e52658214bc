"""The text of a game file around its events, kept so that a person's comments outlive a save."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import yaml

from gametool.files.documents import Document
from gametool.files.yaml_text import yaml_text

_KEY = re.compile(r"(events *:) *(?:\[ *\]|~|null)?( +#.*)?\s*", re.IGNORECASE)
_ITEM = re.compile(
    r"""( *)-(?: +(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^"'|>&#].*?))??(\s+#.*)?\s*"""
)
_NOTHING = re.compile(r"\s*(#.*)?")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 _-]*")


class Remarks(NamedTuple):
    """The comment lines above an event, and the comment beside it."""

    above: str = ""
    beside: str = ""


class Layout(NamedTuple):
    """What comes before the events, with each of them, and after them."""

    head: str
    remarks: Sequence[Remarks] = ()
    tail: str = ""
    indent: str = "  "

    @classmethod
    def fresh(cls, heading: Mapping[str, object]) -> Self:
        return cls(yaml_text({**heading, "events": []}).removesuffix(" []\n") + "\n")

    @classmethod
    def found_in(cls, text: str, document: Document) -> Self | None:
        """The layout of a file that has one event a line, or else None."""
        lines = text.removesuffix("\n").split("\n")
        start = next((n for n, line in enumerate(lines) if _KEY.fullmatch(line)), None)
        if start is None or not document.lines:
            return None
        head = "".join(f"{line}\n" for line in [*lines[:start], _KEY.sub(r"\1\2", lines[start])])
        remarks, above, indent = [], "", "  "
        rest = iter(lines[start + 1 :])
        for line in rest:
            if item := _ITEM.fullmatch(line):
                remarks.append(Remarks(above, item[2] or ""))
                above, indent = "", item[1]
            elif _NOTHING.fullmatch(line):
                above += f"{line}\n"
            elif re.match(r"[A-Za-z]|\.\.\.", line):  # the next key, or the end of the document
                above += "".join(f"{each}\n" for each in [line, *rest])
            else:
                return None
        return cls(head, remarks, above, indent)

    def following(self, old: Sequence[str], new: Sequence[str]) -> Self:
        """The layout for `new` events in place of `old`, the remarks staying with their own."""
        same = _alike(old, new)
        same_at_end = _alike(old[same:][::-1], new[same:][::-1])
        changed, room = self.remarks[same : len(old) - same_at_end], len(new) - same - same_at_end
        middle = [*changed, *[Remarks()] * room][:room]
        remarks = [*self.remarks[:same], *middle, *self.remarks[len(old) - same_at_end :]]
        return self._replace(remarks=remarks)

    def text(self, events: Sequence[str]) -> str:
        lines = (
            f"{above}{self.indent}- {_scalar(event)}{beside}\n"
            for event, (above, beside) in zip(events, self.remarks, strict=True)
        )
        return "".join((self.head, *lines, self.tail))


def _alike(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines two lists begin with in common."""
    differing = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _scalar(event: str) -> str:
    """Quoted where YAML would take it for something else, as it would a leading `!`."""
    if _PLAIN.fullmatch(event):
        return event
    return yaml.safe_dump([event], allow_unicode=True, width=10**6)[2:-1]
