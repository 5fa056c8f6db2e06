# Checks of the install and of other systems, each outside `make test`. `make setup test-arm`
# installs what that one needs and runs it.

ARM_ROOT := $(abspath $(BUILD)/arm/root)
WINDOWS_ROOT := $(abspath $(BUILD)/windows/root)
MINGW := x86_64-w64-mingw32
build_in = $(MAKE) --no-print-directory BUILD=$(BUILD)/$(1)
same_pixels = sh tests/port/pixels.sh $(BUILD)/$(1)/pixels $(abspath $(PROGRAM))

.PHONY: test-abi record-abi test-install test-setup test-clang test-arm test-windows build-windows

# The record is of x86-64 Linux, and other 64-bit Linux systems lay the types out alike.
ABI_RECORD := tests/port/$(SONAME).abi

test-abi record-abi: $(SHARED)
	@sh tests/port/abi.sh $(@:-abi=) $< $(ABI_RECORD)

test-install: dist all
	+@MAKE='$(MAKE)' sh tests/port/install.sh $(abspath $(TARBALL) $(PROGRAM)) $(BUILD)

test-setup:
	@sh tests/port/setup.sh

test-clang: $(PROGRAM)
	+@$(call build_in,clang) CC=clang all
	@$(call same_pixels,clang) $(abspath $(BUILD)/clang/wick)

test-arm: $(PROGRAM) $(BUILD)/arm/root/ready
	+@PKG_CONFIG_SYSROOT_DIR=$(ARM_ROOT) PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 \
		PKG_CONFIG_LIBDIR=$(ARM_ROOT)/usr/lib/aarch64-linux-gnu/pkgconfig \
		$(call build_in,arm) CC=aarch64-linux-gnu-gcc \
		CPPFLAGS='-isystem $(ARM_ROOT)/usr/include/aarch64-linux-gnu' $(BUILD)/arm/wick
	@$(call same_pixels,arm) qemu-aarch64 -L /usr/aarch64-linux-gnu \
		-E LD_LIBRARY_PATH=$(ARM_ROOT)/usr/lib/aarch64-linux-gnu:/usr/aarch64-linux-gnu/lib \
		$(abspath $(BUILD)/arm/wick)

build-windows: $(BUILD)/windows/root/ready
	+@PKG_CONFIG_LIBDIR=$(WINDOWS_ROOT)/usr/lib/pkgconfig:/usr/$(MINGW)/lib/pkgconfig \
		$(call build_in,windows) CC=$(MINGW)-gcc-posix AR=$(MINGW)-ar WINDRES=$(MINGW)-windres all

test-windows: $(PROGRAM) build-windows
	@sh tests/port/windows.sh $(abspath $(BUILD)/windows $(PROGRAM))

$(BUILD)/%/root/ready: tests/port/libraries.sh
	@echo Fetching the libraries for $*
	@rm -rf $(@D)
	+@sh $< $* $(@D)
	@touch $@
