"""What others call themselves, made fit to print and log."""

MAX_NAME = 64


def tidy(text: str, most: int) -> str:
    """A stranger's text as one short, printable line."""
    kept = (each for each in text[:most] if each.isprintable() or each == "\N{ZERO WIDTH JOINER}")
    return "".join(kept).strip()


def name_of(agent: object) -> str:
    return tidy(str(getattr(agent, "name", "") or ""), MAX_NAME) or type(agent).__name__
