# Turns each sprite in this folder into a lit sheet and its JSON, in lit/.
# wick writes down every file that a sheet was made from, so Make bakes only what is stale.
# Make cannot take spaces in file names: rename such sprites, or give them to wick bake directly.

WICK ?= wick
SPRITES := $(filter-out %_n.png,$(wildcard *.png))
SHEETS := $(SPRITES:%=lit/%)

.PHONY: all clean
all: $(SHEETS)

# The wildcard notices a normal map that is new, and so is in no depfile yet.
.SECONDEXPANSION:
lit/%.png: %.png $$(wildcard $$*_n.png)
	$(WICK) bake sweep.json $< --sheet --columns 9 --depfile lit/$*.d -o $@

clean:
	rm -rf lit

-include $(SHEETS:.png=.d)
