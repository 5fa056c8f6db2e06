# Each C file in unit/, cli/ and corpus/ is one Check program: `make test-unit/pool` runs one.

TEST_FLAGS = -Itests -D_GNU_SOURCE $(call library_flags,check)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs check)
test_names = $(patsubst tests/%.c,%,$(sort $(wildcard tests/$(1)/*.c)))
UNIT_TESTS := $(call test_names,unit)
CLI_TESTS := $(call test_names,cli)
CORPUS_TESTS := $(call test_names,corpus)
TESTS := $(UNIT_TESTS) $(CLI_TESTS) $(CORPUS_TESTS)
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
SANITIZE_CC ?= clang
SANITIZE := -O1 -g1 -DSANITIZED -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all

.PHONY: test test-corpus test-sanitized sanitized-build lint format $(TESTS:%=test-%)

# A test of an instruction set that this CPU lacks runs on the best that it has, so say which ran.
test: $(UNIT_TESTS:%=test-%) $(CLI_TESTS:%=test-%)
	@for cpu in $(CPUS); do \
		WICK_CPU=$$cpu $(PROGRAM) --version | grep -q "($$cpu)" && echo "The $$cpu kernels ran." || \
			echo "The $$cpu kernels did NOT run, since this CPU lacks those instructions."; \
	done

test-corpus: $(CORPUS_TESTS:%=test-%)

# One build serves these tests and the short fuzz runs, for which it counts the branches taken.
COUNT_BRANCHES := -fsanitize-coverage=inline-8bit-counters,pc-table \
	-fsanitize-coverage-ignorelist=$(CURDIR)/tests/fuzz/uncounted.txt
make_sanitized = $(MAKE) --no-print-directory CC=$(SANITIZE_CC) BUILD=$(BUILD)/sanitized \
	CFLAGS='$(SANITIZE) $(COUNT_BRANCHES)'

sanitized-build:
	+@$(make_sanitized) $(BUILD)/sanitized/internal.a

test-sanitized: sanitized-build
	+@$(make_sanitized) test

$(TESTS:%=test-%): test-%: $(BUILD)/tests/%
	@WICK='$(abspath $(BUILD)/wick)' PROJECT='$(CURDIR)' CORPUS='$(abspath $(CORPUS))' \
		LIBS='$(LIBS)' $<

$(CLI_TESTS:%=test-%) $(CORPUS_TESTS:%=test-%): $(BUILD)/wick

$(TESTS:%=$(BUILD)/tests/%): %: %.o $(BUILD)/tests/support.a $(BUILD)/internal.a
	@$(LINK) -o $@ $^ $(TEST_LIBS) $(LIBS)

$(BUILD)/tests/support.a: $(SUPPORT_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo CC $@
	@$(COMPILE) $(TEST_FLAGS) -c -o $@ $<

# `make lint FILES='src/base/*.c'` looks at only those.
FILES = $(sort $(wildcard include/*.h include/wick/*.h src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] \
	tests/*/*/*.[ch] testdata/*/*.[ch]))
LINTED = $(wildcard $(FILES))

lint: $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter-out $(FOREIGN),$(filter %.c,$(LINTED)))) \
		$(LIBRARY_OBJECTS) $(CLI_OBJECTS)
	@clang-format --dry-run --Werror $(filter %.c %.h,$(LINTED))
	@sh tests/layers.sh $(LIBRARY_OBJECTS) $(CLI_OBJECTS)
	@$(if $(wildcard man/*.[135]),mandoc -Tlint -Wwarning man/*.[135])

$(BUILD)/lint/src/%.ok: src/%.c .clang-tidy
	@mkdir -p $(@D)
	@echo LINT $<
	@$(COMPILE) $(STRICT) -fsyntax-only -MF $(@:.ok=.d) -MT $@ $<
	@$(call tidy,$<)
	@touch $@

$(BUILD)/lint/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@echo LINT $<
	@$(COMPILE) $(TEST_FLAGS) -fsyntax-only -MF $(@:.ok=.d) -MT $@ $<
	@$(call tidy,$<,$(TEST_FLAGS))
	@touch $@

# Even with --quiet it counts the warnings that it skipped in system headers.
# The analyzer takes nearly all of the time, in the few functions with too many paths for it ever to
# finish, so it gives up on a function after a third of its usual number of steps.
tidy = clang-tidy --quiet $(1) -- -std=c11 -fno-caret-diagnostics $(INCLUDES) $(2) \
	-Xclang -analyzer-config -Xclang max-nodes=75000

format:
	clang-format -i $(filter %.c %.h,$(LINTED))

include tests/fuzz/fuzz.mk

-include $(wildcard $(BUILD)/tests/*/*.d $(BUILD)/lint/*/*/*.d $(BUILD)/lint/*/*/*/*.d)
