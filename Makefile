# `make` builds the program and libraries in build/, and installs nothing. README.md lists the targets.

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
PACKAGES := libpng zlib libisal libjpeg libwebp libwebpdemux libcjson expat libzstd
# giflib's makers ship no pkg-config file.
OTHER_LIBS := -lgif -lm -pthread
VERSION := $(shell sed -n 's/.*define WICK_VERSION "\(.*\)"/\1/p' include/wick/base.h)
# The number in the shared library's name. libwick(3) says when it rises, and test-abi holds us to it.
ABI := 1

# These follow the user's flags, so that nothing there can change a pixel. They do so in linking
# too, where fast maths would bring in code that flushes tiny numbers to zero. Only -Ofast cannot
# be undone by a later flag.
EXACT := -std=c11 -fno-fast-math -fno-unsafe-math-optimizations -fno-math-errno -ffp-contract=off
exactly = $(patsubst -Ofast,-O3,$(1)) $(EXACT) $(SYSTEM_FLAGS)

include src/make/system.mk

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-missing-field-initializers
STRICT := -Wconversion -Wdouble-promotion -Werror
library_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
INCLUDES = $(eval INCLUDES := -Iinclude -Isrc -D_POSIX_C_SOURCE=200809L \
	$(call library_flags,$(PACKAGES)) $(GIFLIB_PREFIX:%=-isystem %/include))$(INCLUDES)
LIBS = $(shell $(PKG_CONFIG) --libs $(LIBS_QUERY) $(PACKAGES)) $(OTHER_LIBS)
COMPILE = $(CC) $(INCLUDES) $(CPU_CHOICE) $(CPPFLAGS) $(WARNINGS) $(call exactly,$(CFLAGS)) -pthread \
	-fvisibility=hidden -MMD -MP
LINK = $(CC) $(call exactly,$(CFLAGS) $(LDFLAGS))

SOURCES := $(filter-out $(FOREIGN),$(sort $(wildcard src/*/*.c src/*/*/*.c)))
CLI_SOURCES := $(filter src/cli/%,$(SOURCES))
KERNEL_SOURCES := $(filter src/kernel/%,$(SOURCES))
LIBRARY_OBJECTS := \
	$(patsubst %.c,$(BUILD)/%.o,$(filter-out $(CLI_SOURCES) $(KERNEL_SOURCES),$(SOURCES))) \
	$(foreach cpu,$(CPUS),$(KERNEL_SOURCES:%.c=$(BUILD)/%.$(cpu).o))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)
PROGRAM := $(BUILD)/wick$(EXE)
SHARED := $(SHARED_FILE:%=$(BUILD)/%)

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) $(BUILD)/libwick.a $(SHARED)

$(PROGRAM): $(CLI_OBJECTS) $(PROGRAM_RESOURCES) $(BUILD)/libwick.a
	@echo LINK $@
	@$(LINK) $(PROGRAM_FLAGS) -o $@ $^ $(LIBS)

# Both libraries are this one object, in which only the wick_ names are still global. A sanitizer's
# or profiler's run-time code belongs to the final link.
$(BUILD)/libwick.o: $(LIBRARY_OBJECTS)
	@echo LINK $@
	@$(CC) $(call exactly,$(filter-out -fsanitize% -fprofile% --coverage,$(CFLAGS))) \
		$(MERGE_FLAGS) -r -nostdlib -o $@ $^
	@$(LOCALISE) $@

$(SHARED): $(BUILD)/libwick.o
	@echo LINK $@
	@$(LINK) $(SHARED_FLAGS) -o $@ $^ $(LIBS)

# Tests and benchmarks link internal.a, which hides nothing.
$(BUILD)/libwick.a: $(BUILD)/libwick.o
$(BUILD)/internal.a: $(LIBRARY_OBJECTS)
$(BUILD)/libwick.a $(BUILD)/internal.a:
	@rm -f $@
	@$(AR) qcs $@ $^

$(LIBRARY_OBJECTS) $(CLI_OBJECTS): Makefile src/make/system.mk

$(BUILD)/%.res.o: %.rc %.manifest
	@mkdir -p $(@D)
	@$(WINDRES) --include-dir $(<D) $< $@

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

include src/make/install.mk tests/port/port.mk
include $(wildcard testdata/*.mk) tests/tests.mk tests/bench/bench.mk
-include $(LIBRARY_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)

endif
