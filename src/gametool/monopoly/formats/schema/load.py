"""From a file, a set of rules, settings and a novelty to the board that is played."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from pathlib import Path

from gametool.core.errors import InputError
from gametool.files.documents import Document, read_document
from gametool.files.shipped import shipped
from gametool.files.text import MEGABYTE
from gametool.monopoly.engine.board import Board
from gametool.monopoly.formats.gnome.vocabulary import is_gnome, is_gnome_novelty_schema
from gametool.monopoly.formats.schema.checks import Reading, checked, examine
from gametool.monopoly.formats.schema.convert import board_of
from gametool.monopoly.formats.schema.fields import Data, slug
from gametool.monopoly.formats.schema.keys import parse_setting, set_values
from gametool.monopoly.formats.schema.settings import preset

STANDARD = "schemas/monopoly.yaml"
MAX_FILE_BYTES = 2 * MEGABYTE

Settings = Mapping[str, object] | Iterable[str]  # values by key, or `KEY=VALUE` texts

SCHEMA, NOVELTY, NOVELTY_SCHEMA = "schema", "novelty", "novelty schema"
USES = {
    SCHEMA: "Give it to --schema.",
    NOVELTY: "Give it to --novelty.",
    NOVELTY_SCHEMA: "Draw from it with `gametool monopoly schema novelty FILE --sample 5`.",
}


def load_board(
    schema: Path | str | None = None,
    rules: str | None = None,
    settings: Settings = (),
    novelty: Path | str | None = None,
    *,
    warn: Callable[[str], None] = warnings.warn,
) -> Board:
    """The standard board or that of a `schema` file, changed by each argument in turn.

    `rules` is `official` or `gnome`, and `settings` is like `{"go_increment": 100}`.
    """
    reading = read_schema(open_file(schema), warn)
    return board_of(changed(reading.playable(), rules, settings, novelty))


def open_file(path: Path | str | None) -> Document:
    """A schema, a novelty or a novelty schema; with no path, or `standard`, the US board."""
    if path is None or (str(path) == "standard" and not Path(path).is_file()):
        return read_document(shipped(STANDARD))
    return read_document(Path(path), MAX_FILE_BYTES)


def file_type(document: Document) -> str | None:
    keys = set(map(slug, document.data)) if isinstance(document.data, dict) else set()
    if "vary" in keys or is_gnome_novelty_schema(document.data):
        return NOVELTY_SCHEMA
    if "squares" in keys or is_gnome(document.data):
        return SCHEMA
    return NOVELTY if "changes" in keys else None


def expect_type(document: Document, wanted: str) -> None:
    if (found := file_type(document)) and found != wanted:
        problem = f"this is a {found}, not a {wanted}"
        raise InputError(problem, where=document.source, hint=USES[found])


def read_schema(document: Document, warn: Callable[[str], None]) -> Reading:
    """A schema in our format or GNOME's."""
    expect_type(document, SCHEMA)
    if not is_gnome(document.data):
        return examine(document)
    from gametool.monopoly.formats.gnome.reading import read_gnome

    reading = read_gnome(document)
    for warning in reading.warnings:
        warn(f"{document.source}: {warning}")
    return reading


def changed(
    schema: Data,
    rules: str | None = None,
    settings: Settings = (),
    novelty: Path | str | None = None,
    *,
    flag: str = "--set",
) -> Data:
    """A checked schema under a named set of `rules`, with `settings`, and then a `novelty`.

    A fault in the settings is laid at the door of `flag`.
    """
    if rules or settings:
        schema = deepcopy(schema)
        schema["rules"] |= preset(rules) if rules else {}
        _set(schema, settings, flag)
        schema = checked(Document(schema, flag if settings else "--rules"))
    if novelty is not None:
        from gametool.monopoly.formats.novelty.file import read_novelty

        schema = read_novelty(novelty).change(schema)
    return schema


def _set(schema: Data, settings: Settings, flag: str) -> None:
    try:
        values = settings if isinstance(settings, Mapping) else dict(map(parse_setting, settings))
        set_values(schema, values)
    except InputError as error:
        raise error.at(flag) from None
