"""A flag's list of names, such as those of players."""


def names_in(text: str) -> tuple[str, ...]:
    """Commas or spaces part them. FILE_OR_MODULE:NAME keeps its spaces and its capitals."""
    parts = (part.strip() for part in text.split(","))
    return tuple(name for part in parts for name in ([part] if ":" in part else part.lower().split()))
