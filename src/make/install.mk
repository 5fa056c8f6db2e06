# `make install`, `make uninstall` and `make dist`.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
INSTALL ?= install

EXAMPLES := $(sort $(dir $(wildcard testdata/*/*.json)))
COMPLETIONS := $(addprefix $(BUILD)/completion/,wick _wick wick.fish)

# Every file that is installed, as calls of $(1) with its sources, its folder and its mode.
define each_installed
$(call $(1),$(PROGRAM),$(BINDIR),755)
$(call $(1),$(BUILD)/libwick.a,$(LIBDIR),644)
$(if $(SHARED),$(call $(1),$(SHARED),$(LIBDIR),755))
$(call $(1),$(BUILD)/wick.pc,$(LIBDIR)/pkgconfig,644)
$(call $(1),include/wick.h,$(INCLUDEDIR),644)
$(call $(1),$(wildcard include/wick/*.h),$(INCLUDEDIR)/wick,644)
$(call $(1),$(wildcard man/*.1),$(MANDIR)/man1,644)
$(call $(1),$(wildcard man/*.3),$(MANDIR)/man3,644)
$(call $(1),$(wildcard man/*.5),$(MANDIR)/man5,644)
$(call $(1),$(BUILD)/completion/wick,$(DATADIR)/bash-completion/completions,644)
$(call $(1),$(BUILD)/completion/_wick,$(DATADIR)/zsh/site-functions,644)
$(call $(1),$(BUILD)/completion/wick.fish,$(DATADIR)/fish/vendor_completions.d,644)
$(foreach example,$(EXAMPLES),
$(call $(1),$(wildcard $(example)*.* $(example)Makefile),$(DATADIR)/wick/examples/$(example:testdata/%/=%),644))
endef

# `install -d` would reset the mode of a folder that is there already.
copy_files = umask 022 && mkdir -p '$(DESTDIR)$(2)' && $(INSTALL) -m $(3) $(1) '$(DESTDIR)$(2)'
remove_files = rm -f $(foreach name,$(notdir $(1)),'$(DESTDIR)$(2)/$(name)')

.PHONY: install uninstall dist $(BUILD)/wick.pc

install: all $(BUILD)/wick.pc $(COMPLETIONS)
	@$(call each_installed,copy_files)
ifdef SHARED
	@ln -sf $(SHARED_FILE) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	@ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)'
	@$(AFTER_INSTALL)
endif
	@echo 'Installed $(DESTDIR)$(BINDIR)/wick$(EXE). Examples: $(DESTDIR)$(DATADIR)/wick/examples'

# A folder of examples stays if it holds something of the user's.
uninstall:
	@$(call each_installed,remove_files)
	@$(call remove_files,$(SONAME) $(SHARED_LINK),$(LIBDIR))
	@find '$(DESTDIR)$(DATADIR)/wick' '$(DESTDIR)$(INCLUDEDIR)/wick' -type d -empty -delete \
		2>/dev/null || true

# It is written every time, since the folders may have changed; and removed first, since root may
# have written it.
$(BUILD)/wick.pc: src/make/wick.pc.in
	@mkdir -p $(@D) && rm -f $@
	@sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e '/^[a-z]*=/s| |\\ |g' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@PACKAGES@|$(PACKAGES)|' -e 's|@OTHER_LIBS@|$(OTHER_LIBS)|' $< >$@

# Made early, so that it is the user's and not root's after `sudo make install`.
all $(COMPLETIONS): | $(BUILD)/completion
$(BUILD)/completion:
	@mkdir -p $@

# A cross build needs an EMULATOR, such as qemu-aarch64 or wine, to run the program here.
$(BUILD)/completion/wick: DIALECT := bash
$(BUILD)/completion/_wick: DIALECT := zsh
$(BUILD)/completion/wick.fish: DIALECT := fish
$(COMPLETIONS): $(PROGRAM)
	@rm -f $@
	@$(EMULATOR) $(PROGRAM) completion $(DIALECT) >$@

# The tarball holds what is committed.
TARBALL := $(BUILD)/wick-$(VERSION).tar.gz
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=wick-$(VERSION)/ --output=$(TARBALL) HEAD
