# Each C file in targets/ is a libFuzzer program, which starts from seeds/NAME.
#
#   make test-fuzz          a few seconds of each, the same every time
#   make fuzz               FUZZ_SECONDS of each, carrying on from the last run; fuzz-NAME for one
#
# An input that fails is saved in build/fuzz/. Give its absolute path to build/fuzz/NAME to see the
# failure again, and add it to the seeds once it is mended.

FUZZ_SECONDS ?= 300
FUZZ_RUNS ?= 1500
FUZZERS := $(sort $(basename $(notdir $(wildcard tests/fuzz/targets/*.c))))
FUZZ_BUILD = $(abspath $(BUILD)/fuzz)
FUZZ_OPTIONS = -max_len=4096 -timeout=60 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*-

.PHONY: fuzzers short-fuzzers fuzz test-fuzz $(FUZZERS:%=fuzz-%) $(FUZZERS:%=test-fuzz-%)

fuzz: $(FUZZERS:%=fuzz-%)
test-fuzz: $(FUZZERS:%=test-fuzz-%)

fuzzers:
	@$(MAKE) --no-print-directory CC=$(SANITIZE_CC) BUILD=$(BUILD)/fuzz \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZERS:%=$(BUILD)/fuzz/%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/found/$*
	$(FUZZ_BUILD)/$* $(FUZZ_OPTIONS) -max_total_time=$(FUZZ_SECONDS) $(FUZZ_BUILD)/found/$* \
		'$(abspath tests/fuzz/seeds/$*)'

# These do not watch comparisons, whose values include addresses that differ from run to run.
short-fuzzers: sanitized-build
	+@$(make_sanitized) $(FUZZERS:%=$(BUILD)/sanitized/%)

$(FUZZERS:%=test-fuzz-%): test-fuzz-%: short-fuzzers
	@rm -rf $(FUZZ_BUILD)/short/$* && mkdir -p $(FUZZ_BUILD)/short/$*
	@$(abspath $(BUILD)/sanitized/$*) $(FUZZ_OPTIONS) -seed=1 -runs=$(FUZZ_RUNS) -reload=0 \
		$(FUZZ_BUILD)/short/$* \
		'$(abspath tests/fuzz/seeds/$*)' 2>$(FUZZ_BUILD)/$*.log || { cat $(FUZZ_BUILD)/$*.log; false; }
	@sed -n 's/.*DONE */fuzz\/$*: /p' $(FUZZ_BUILD)/$*.log

$(FUZZERS:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/tests/fuzz/targets/%.o $(BUILD)/tests/fuzz/fuzz.o \
		$(BUILD)/tests/fuzz/mutate.o $(BUILD)/internal.a
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(wildcard $(BUILD)/tests/fuzz/targets/*.d)

# The tests in which threads meet, under ThreadSanitizer. One instruction set is enough for that.
THREAD_TESTS := unit/threads unit/base unit/batch unit/sheet

.PHONY: test-threads
test-threads:
	@TSAN_OPTIONS=halt_on_error=1 $(MAKE) --no-print-directory BUILD=$(BUILD)/threads \
		CPUS=baseline CFLAGS='-O1 -g1 -fsanitize=thread' $(THREAD_TESTS:%=test-%)
