# `make bench` runs every benchmark, and `make bench-NAME` one. README.md here has the method.

BENCH_PROGRAMS := $(patsubst tests/bench/%.c,%,$(sort $(wildcard tests/bench/*.c)))
BENCH_COMMON := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/common/*.c))

.PHONY: bench $(BENCH_PROGRAMS:%=bench-%)

# One after another, even under -j.
bench: $(BENCH_PROGRAMS:%=$(BUILD)/tests/bench/%) $(BUILD)/wick
	@for name in $(BENCH_PROGRAMS); do $(MAKE) -s bench-$$name && echo || exit; done

$(BENCH_PROGRAMS:%=bench-%): bench-%: $(BUILD)/tests/bench/%
	@$<

$(BUILD)/tests/bench/lighting: BENCH_LIBS = -lOSMesa

$(BENCH_PROGRAMS:%=$(BUILD)/tests/bench/%): %: %.o $(BUILD)/tests/bench/common.a $(BUILD)/libwick.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(BENCH_LIBS) $(LIBS)

$(BUILD)/tests/bench/common.a: $(BENCH_COMMON)
	@rm -f $@
	@$(AR) qcs $@ $^

-include $(BENCH_COMMON:.o=.d)
