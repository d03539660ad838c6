"""The font of a picture on paper, and of any picture that is not in English."""

from importlib.util import find_spec
from pathlib import Path


def sans_file(*, bold: bool) -> Path:
    """DejaVu Sans as matplotlib ships it, so that nothing depends on the machine's fonts."""
    package = find_spec("matplotlib")
    folder = Path(str(package and package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return folder / f"DejaVuSans{'-Bold' * bold}.ttf"
