"""The notebooks run from top to bottom, at a small size."""

from pathlib import Path

import pytest

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_a_notebook_runs_and_draws(name, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENCARDS_NOTEBOOK_SCALE", "0.02")
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "stored outputs go stale"
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    shown = [
        kind for cell in notebook.cells for out in cell.get("outputs", ()) for kind in out.get("data", ())
    ]
    plots = name not in ("1-solving-a-deal", "5-reasoning-it-out")
    assert ("image/png" if plots else "image/svg+xml") in shown
