# `make` builds build/wick and build/libwick.a, and installs nothing. README.md lists the targets.

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other targets get a make of their own, which sees the compiler and libraries just installed.
AFTER_SETUP := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
setup:
	@sh .ci/setup $(AFTER_SETUP)
	@$(if $(AFTER_SETUP),$(MAKE) --no-print-directory $(AFTER_SETUP))
$(AFTER_SETUP): setup
	@:

else

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PACKAGES := libpng zlib libjpeg libcjson stb

# These follow the user's CFLAGS, so that nothing there can change a pixel.
EXACT := -std=c11 -ffp-contract=off -fno-fast-math -fno-math-errno
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-missing-field-initializers
STRICT := -Wconversion -Wdouble-promotion -Werror
library_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
INCLUDES = $(eval INCLUDES := -Iinclude -Isrc -D_POSIX_C_SOURCE=200809L \
	$(call library_flags,$(PACKAGES)))$(INCLUDES)
LIBS = $(shell $(PKG_CONFIG) --libs $(filter-out stb,$(PACKAGES))) -lm -pthread
COMPILE = $(CC) $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) -pthread \
	-fvisibility=hidden -MMD -MP

CPUS := baseline $(if $(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx512)
CPU_FLAGS_avx2 := -mavx2
CPU_FLAGS_avx512 := -mavx512f -mavx512bw -mavx512dq -mavx512vl

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
CLI_SOURCES := $(filter src/cli/%,$(SOURCES))
KERNEL_SOURCES := $(filter src/kernel/%,$(SOURCES))
LIBRARY_OBJECTS := \
	$(patsubst %.c,$(BUILD)/%.o,$(filter-out $(CLI_SOURCES) $(KERNEL_SOURCES),$(SOURCES))) \
	$(foreach cpu,$(CPUS),$(KERNEL_SOURCES:%.c=$(BUILD)/%.$(cpu).o))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/wick $(BUILD)/libwick.a

$(BUILD)/wick: $(CLI_OBJECTS) $(BUILD)/libwick.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libwick.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/src/%.o: src/%.c
	@mkdir -p $(@D)
	@echo CC $@
	@$(COMPILE) -c -o $@ $<

define kernel_rule
$$(BUILD)/src/kernel/%.$(1).o: src/kernel/%.c
	@mkdir -p $$(@D)
	@echo CC $$@
	@$$(COMPILE) -DKERNELS_FOR_$(1) $$(CPU_FLAGS_$(1)) -c -o $$@ $$<
endef
$(foreach cpu,$(CPUS),$(eval $(call kernel_rule,$(cpu))))

clean:
	rm -rf $(BUILD)

include $(wildcard testdata/*.mk) tests/tests.mk tests/bench/bench.mk
-include $(LIBRARY_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)

endif
