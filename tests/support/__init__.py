"""What tests share: samples, and the plain searches that the engines are held to."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
