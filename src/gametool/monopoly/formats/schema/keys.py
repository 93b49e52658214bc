"""Every value of a schema has a key, such as `go_increment` or `Boardwalk.price`, to set it by."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gametool.core.errors import InputError, quoted, suggest
from gametool.files.documents import Key
from gametool.files.yaml_text import parse_yaml
from gametool.monopoly.formats.schema.fields import Data, slug

Slot = tuple[Any, Key]  # a dict or list, and a place in it

SECTIONS = ("rules_", "squares_", "decks_")  # a key may begin with its section, but need not
EXAMPLES = "Keys read like go_increment, Boardwalk.price or Chance.bank_dividend.amount."


def parse_setting(text: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in text.rpartition("="))
    if not (key and equals and value):
        raise InputError(f"{quoted(text)} is not KEY=VALUE", hint="Write it like go_increment=100.")
    return key, value


def set_values(schema: Data, values: Mapping[str, object]) -> None:
    """Change a checked schema in place. It needs checking again afterwards."""
    slots: dict[str, list[Slot]] = {}
    for key, slot in _slots(schema):
        slots.setdefault(key, []).append(slot)
    # Find every place first, while the schema still has the shape that was checked.
    changes = [(slot, value) for key, value in values.items() for slot in _find(key, slots)]
    typed = [(holder, place, _like(holder[place], value)) for (holder, place), value in changes]
    for holder, place, value in typed:
        holder[place] = value


def _slots(schema: Data) -> Iterator[tuple[str, Slot]]:
    """Each key and its place. Squares that share a name share their keys too."""
    yield from ((key, (schema["rules"], key)) for key in schema["rules"])
    yield "name", (schema, "name")
    yield "dice", (schema, "dice")
    parts = [(f"dice[{number}]", die) for number, die in enumerate(schema["dice"])]
    for number, square in enumerate(schema["squares"]):
        parts += [(square["name"], square), (f"squares[{number}]", square)]
    for deck, cards in schema["decks"].items():
        parts += [(f"{deck}.{card['name']}", card) for card in cards]
    for label, part in parts:
        yield from ((f"{label}.{key}", (part, key)) for key in part)


def _find(key: str, slots: dict[str, list[Slot]]) -> list[Slot]:
    if key in slots:
        return slots[key]
    loose = {slug(known): found for known, found in slots.items()}
    for wanted in (slug(key), *(slug(key).removeprefix(section) for section in SECTIONS)):
        if wanted in loose:
            return loose[wanted]
        item = re.fullmatch(r"(.+)_(\d{1,4})", wanted)
        if item and item[1] in loose:
            return [_item(key, holder[place], int(item[2])) for holder, place in loose[item[1]]]
    near = suggest(re.sub(r"^(rules|decks)\.|^squares\.(?!\d)", "", key), slots)
    hint = near if near.startswith("Did") else EXAMPLES
    raise InputError(f"the schema has no value {quoted(key, 60)}", hint=hint)


def _item(key: str, values: object, index: int) -> Slot:
    count = len(values) if isinstance(values, list) else 0
    if index >= count:
        hint = f"Its items count from 0 to {count - 1}." if count else "Leave out the number."
        raise InputError(f"the schema has no value {quoted(key, 60)}", hint=hint)
    return values, index


def _like(old: object, new: object) -> object:
    """Text that stands for a list, `[1, 2]` or `1,2`, as that list."""
    if not isinstance(old, list | dict) or not isinstance(new, str):
        return new
    return parse_yaml(new if new.startswith(("[", "{")) else f"[{new}]", quoted(new)).data
