"""Draws the example art again, with numpy and Pillow: python3 draw.py [wall ...]"""
import importlib
import sys
from pathlib import Path

for name in sys.argv[1:] or ("wall", "shield", "sprites", "dungeon", "cave", "wizard", "inn"):
    importlib.import_module(name).draw(Path(__file__).resolve().parent.parent / name)
