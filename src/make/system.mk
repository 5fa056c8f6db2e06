# All that the build does differently from one system, processor or compiler to another.

MACHINE := $(shell $(CC) $(CFLAGS) -dumpmachine 2>/dev/null)

# ---- Processors ----

ifneq ($(findstring x86_64,$(MACHINE)),)
CPUS := baseline avx2 avx512
CPU_FLAGS_avx2 := -mavx2
CPU_FLAGS_avx512 := -mavx512f -mavx512bw -mavx512dq -mavx512vl
# GCC 12 fuses in some loops whatever it is told, if -march has given it the instructions.
EXACT += -mfpmath=sse -mno-fma
else
CPUS := baseline
endif

CPU_CHOICE := $(if $(filter avx2,$(CPUS)),,-DBASELINE_KERNELS_ONLY)

# ---- Compilers ----

IS_CLANG = $(findstring clang,$(shell $(CC) --version))
# With -flto, GCC would leave the merged object uncompiled, and its names out of reach.
MERGE_FLAGS = $(if $(IS_CLANG),,-flinker-output=nolto-rel)
tool = $(shell $(CC) -print-prog-name=$(1))

# ---- Systems ----
# A source named *_posix.c or *_windows.c is built for that family alone.

ifneq ($(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),)

FOREIGN := %_posix.c
EXE := .exe
WINDRES ?= windres
# GCC checks formats against Microsoft's printf, though MinGW's own is the one in use.
SYSTEM_FLAGS := -D__USE_MINGW_ANSI_STDIO=1 -Wno-format
# GCC spills wide vectors with aligned moves to a stack that it cannot align (its bug 54412).
UNALIGNED := -Wa,-muse-unaligned-vector-move
SYSTEM_FLAGS += $(if $(IS_CLANG),,$(UNALIGNED))
PROGRAM_FLAGS := -static -Wl,--stack,8388608 -Wl,--no-insert-timestamp
PROGRAM_RESOURCES := $(BUILD)/src/cli/process_windows.res.o
LIBS_QUERY := --static
OBJCOPY ?= $(call tool,objcopy)
LOCALISE = $(OBJCOPY) --wildcard --keep-global-symbol='wick_*' --keep-global-symbol='.refptr.*'

else ifneq ($(findstring apple,$(MACHINE)),)

FOREIGN := %_windows.c
SYSTEM_FLAGS := -D_DARWIN_C_SOURCE
# The compiler does not search Homebrew's folders by itself.
GIFLIB_PREFIX ?= $(shell brew --prefix giflib 2>/dev/null)
OTHER_LIBS := $(GIFLIB_PREFIX:%=-L%/lib) $(OTHER_LIBS)
SHARED_LINK := libwick.dylib
SONAME := libwick.$(ABI).dylib
SHARED_FILE := libwick.$(VERSION).dylib
# The install name is set again on installing, for which the header needs room.
SHARED_FLAGS = -dynamiclib -install_name @rpath/$(SONAME) -current_version $(VERSION) \
	-headerpad_max_install_names
AFTER_INSTALL = install_name_tool -id '$(LIBDIR)/$(SONAME)' '$(DESTDIR)$(LIBDIR)/$(SHARED_FILE)'
# Apple's linker makes hidden names local as it merges.
LOCALISE := :

else

FOREIGN := %_windows.c
# The one set of objects serves both libraries, and the program is no slower for it.
SYSTEM_FLAGS := -fPIC -fno-semantic-interposition
SHARED_LINK := libwick.so
SONAME := libwick.so.$(ABI)
SHARED_FILE := libwick.so.$(VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) -Wl,-Bsymbolic-functions
LDCONFIG ?= ldconfig
AFTER_INSTALL = [ -n '$(DESTDIR)' ] || [ "$$(id -u)" != 0 ] || $(LDCONFIG) || true
OBJCOPY ?= $(call tool,objcopy)
LOCALISE = $(OBJCOPY) --localize-hidden

endif
