"""Draws the example art again: `python3 testdata/art/draw.py [wall ...]`. Needs numpy and Pillow."""
import importlib
import sys
from pathlib import Path

for name in sys.argv[1:] or ("wall", "shield", "sprites", "dungeon", "cave"):
    importlib.import_module(name).draw(Path(__file__).resolve().parent.parent / name)
