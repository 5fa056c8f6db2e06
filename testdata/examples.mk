# `make demo` bakes the examples. `make pictures` stores those that the README shows, as WebP.

WICK := $(BUILD)/wick
DEMO := $(BUILD)/demo
PICTURES := testdata/pictures

DEMOS := $(addprefix demo-,wall wizard crest inn sprites green gallery)
.PHONY: demo pictures $(DEMOS)

demo: $(DEMOS)
	@echo "The pictures are in $(DEMO)/. Open wall.png in a web browser to see it flicker."

$(DEMOS): $(WICK)

demo-wall:
	$(WICK) normal testdata/wall/wall.png --auto -o $(DEMO)/wall_n.png
	$(WICK) bake testdata/wall/wall.json --normal $(DEMO)/wall_n.png --scale 2 -o $(DEMO)/wall.png

WALK := testdata/wizard/wizard.aseprite --tag walk --scale 4
demo-wizard:
	$(WICK) export $(WALK) -o $(DEMO)/walk.gif
	$(WICK) normal $(WALK) --auto -o $(DEMO)/walk_n.png
	$(WICK) bake testdata/wizard/lamp.json $(WALK) --normal auto --palette art -o $(DEMO)/walk_lit.gif

demo-crest:
	$(WICK) export testdata/shield/crest.png -o $(DEMO)/crest.png
	$(WICK) normal testdata/shield/crest.png --auto -o $(DEMO)/crest_n.png
	$(WICK) specular testdata/shield/crest.png --levels 60,240 -o $(DEMO)/crest_s.png
	$(WICK) occlusion testdata/shield/crest.png --auto -o $(DEMO)/crest_ao.png
	$(WICK) bake testdata/shield/lamp.json $(DEMO)/crest.png --normal $(DEMO)/crest_n.png \
	  --specular $(DEMO)/crest_s.png --occlusion $(DEMO)/crest_ao.png -o $(DEMO)/crest_lit.png

INN := testdata/inn/night.json testdata/inn/inn.tmx
demo-inn:
	$(WICK) export testdata/inn/inn.tmx -o $(DEMO)/inn_day.png
	$(WICK) bake $(INN) --scale 2 -o $(DEMO)/inn.png
	$(WICK) bake $(INN) --pass light --exposure 0.25 -o $(DEMO)/inn_light.png

demo-sprites:
	$(WICK) bake testdata/sprites/sweep.json testdata/sprites/*.png --sheet --columns 9 \
	  -o $(DEMO)/sheets/
	$(WICK) export $(DEMO)/sheets/knight.png --scale 2 -o $(DEMO)/sheet.png
	$(WICK) bake testdata/sprites/ega.json testdata/sprites/*.png --scale 4 -o $(DEMO)/ega/

# The DirectX map is lit as if it were OpenGL on purpose, so the warning about that is dropped.
SLIME := testdata/sprites/slime.png
demo-green:
	$(WICK) normal $(SLIME) --bevel auto --strength 2 -o $(DEMO)/green/opengl.png
	$(WICK) normal $(SLIME) --bevel auto --strength 2 --flip-green -o $(DEMO)/green/directx.png
	for green in directx opengl; do $(WICK) bake testdata/sprites/overhead.json $(SLIME) --scale 4 \
	  --normal $(DEMO)/green/$$green.png -o $(DEMO)/slime_$$green.png 2>/dev/null || exit; done

demo-gallery:
	$(WICK) bake testdata/dungeon/dungeon.json --scale 2 -o $(DEMO)/dungeon.png
	$(WICK) bake testdata/cave/cave.json --scale 2 -o $(DEMO)/cave.png
	for material in matte metal gold patina glass; do \
	  sed "s/gold/$$material/" testdata/shield/shield.json | \
	  $(WICK) bake - testdata/shield/shield.png -o $(DEMO)/shields/$$material.png || exit; done

SHOWN := wall.png walk.gif walk_n.png walk_lit.gif crest.png crest_n.png crest_s.png crest_ao.png \
	crest_lit.png inn.png sheet.png slime_directx.png slime_opengl.png dungeon.png cave.png
pictures: demo
	$(WICK) export $(SHOWN:%=$(DEMO)/%) --compress small -o '$(PICTURES)/{name}.webp'
