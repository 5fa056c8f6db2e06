# `make demo` bakes the examples. `make pictures` turns them into the README's pictures.

WICK := $(BUILD)/wick
DEMO := $(BUILD)/demo
PICTURES := testdata/pictures
PYTHON ?= /usr/bin/python3
ENLARGE = $(PYTHON) testdata/art/enlarge.py
MATERIALS := matte metal gold patina glass
SPRITES := chest knight potion slime
GREEN = $(DEMO)/green

.PHONY: demo pictures

demo: $(WICK)
	$(WICK) normal testdata/wall/wall_h.png --strength 20 -o $(DEMO)/wall_n.png
	$(WICK) bake testdata/wall/wall.json --normal $(DEMO)/wall_n.png -o $(DEMO)/wall.png
	$(WICK) bake testdata/dungeon/dungeon.json -o $(DEMO)/dungeon.png
	$(WICK) bake testdata/cave/cave.json -o $(DEMO)/cave.png
	$(WICK) bake testdata/sprites/torch.json testdata/sprites/knight.png -o $(DEMO)/knight.png
	$(WICK) bake testdata/sprites/ega.json testdata/sprites/*.png -o $(DEMO)/ega/
	$(WICK) bake testdata/sprites/sweep.json testdata/sprites/*.png --sheet --columns 9 \
	  -o $(DEMO)/sheets/
	for material in $(MATERIALS); do sed "s/gold/$$material/" testdata/shield/shield.json | \
	  $(WICK) bake - testdata/shield/shield.png -o $(DEMO)/shields/$$material.png || exit; done
	@echo "The pictures are in $(DEMO)/. Open wall.png in a web browser to see it flicker."

# The DirectX map is lit as if it were OpenGL on purpose, so the warning about that is dropped.
pictures: demo
	$(WICK) normal testdata/sprites/slime.png --bevel auto --strength 2 -o $(GREEN)/opengl.png
	$(WICK) convert $(GREEN)/opengl.png --flip-green -o $(GREEN)/directx.png
	for green in directx opengl; do $(WICK) bake testdata/sprites/overhead.json \
	  testdata/sprites/slime.png --normal $(GREEN)/$$green.png -o $(GREEN)/$$green-lit.png \
	  2>/dev/null || exit; done
	@mkdir -p $(PICTURES)
	$(ENLARGE) 2 $(PICTURES)/wall.png $(DEMO)/wall.png
	$(ENLARGE) 2 $(PICTURES)/dungeon.png $(DEMO)/dungeon.png
	$(ENLARGE) 2 $(PICTURES)/cave.png $(DEMO)/cave.png
	$(ENLARGE) 4 $(PICTURES)/knight.png testdata/sprites/knight.png $(DEMO)/knight.png
	$(ENLARGE) 2 $(PICTURES)/sheet.png $(DEMO)/sheets/knight.png
	$(ENLARGE) 4 $(PICTURES)/ega.png $(SPRITES:%=$(DEMO)/ega/%.png)
	$(ENLARGE) 1 $(PICTURES)/shields.png $(MATERIALS:%=$(DEMO)/shields/%.png)
	$(ENLARGE) 4 $(PICTURES)/green.png \
	  $(foreach green,directx opengl,$(GREEN)/$(green).png $(GREEN)/$(green)-lit.png)
