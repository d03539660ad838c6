"""Positions as text and as pictures. Import the submodule that you need: only `png` loads Pillow."""
