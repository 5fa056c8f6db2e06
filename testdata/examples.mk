# `make demo` bakes the examples.

WICK := $(BUILD)/wick
DEMO := $(BUILD)/demo
MATERIALS := matte metal gold patina glass

.PHONY: demo

demo: $(WICK)
	$(WICK) normal testdata/wall/wall_h.png --strength 20 -o $(DEMO)/wall_n.png
	$(WICK) bake testdata/wall/wall.json --normal $(DEMO)/wall_n.png -o $(DEMO)/wall.png
	$(WICK) bake testdata/dungeon/dungeon.json -o $(DEMO)/dungeon.png
	$(WICK) bake testdata/sprites/ega.json testdata/sprites/*.png -o $(DEMO)/ega/
	for material in $(MATERIALS); do sed "s/gold/$$material/" testdata/shield/shield.json | \
	  $(WICK) bake - testdata/shield/shield.png -o $(DEMO)/shield/$$material.png || exit; done
	@echo "The pictures are in $(DEMO)/. A web browser plays the animated ones."
