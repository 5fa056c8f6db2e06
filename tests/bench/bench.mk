# `make bench` runs every benchmark, and `make bench-NAME` one. README.md here has the method.

BENCH_PROGRAMS := $(patsubst tests/bench/%.c,%,$(sort $(wildcard tests/bench/*.c)))
BENCH_COMMON := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/common/*.c))
BENCH_SCRIPTS := gif level features
READ_PNG := $(BUILD)/tests/bench/commands/read_png

.PHONY: bench bench-commands $(BENCH_SCRIPTS:%=bench-%) $(BENCH_PROGRAMS:%=bench-%)

# One after another, even under -j.
bench: $(BENCH_PROGRAMS:%=$(BUILD)/tests/bench/%) $(BUILD)/wick
	@for name in $(BENCH_PROGRAMS) commands $(BENCH_SCRIPTS); do \
		$(MAKE) -s bench-$$name && echo || exit; done

$(BENCH_PROGRAMS:%=bench-%): bench-%: $(BUILD)/tests/bench/%
	@CORPUS='$(CORPUS)' $<

# TABLES='peers jobs' prints only those tables, and ONLY=convert only the jobs that match.
bench-commands: $(BUILD)/wick $(READ_PNG)
	@mkdir -p $(BUILD)/bench
	@cd $(BUILD)/bench && PATH="$(abspath $(BUILD)):$(abspath $(dir $(READ_PNG))):$$PATH" \
		CORPUS='$(abspath $(CORPUS))' /usr/bin/python3 -B '$(CURDIR)/tests/bench/commands/run.py' $(TABLES)

$(BENCH_SCRIPTS:%=bench-%): bench-%: $(BUILD)/wick
	@mkdir -p $(BUILD)/bench/$*
	@cd $(BUILD)/bench/$* && PATH="$(abspath $(BUILD)):$$PATH" CORPUS='$(abspath $(CORPUS))' \
		/usr/bin/python3 -B '$(CURDIR)/tests/bench/commands/$*.py'

$(BUILD)/tests/bench/lighting: BENCH_LIBS = -lOSMesa

$(BENCH_PROGRAMS:%=$(BUILD)/tests/bench/%) $(READ_PNG): %: %.o \
		 $(BUILD)/tests/bench/common.a $(BUILD)/internal.a
	@$(LINK) -o $@ $^ $(BENCH_LIBS) $(LIBS)

$(BUILD)/tests/bench/common.a: $(BENCH_COMMON)
	@rm -f $@
	@$(AR) qcs $@ $^

-include $(BENCH_COMMON:.o=.d)
