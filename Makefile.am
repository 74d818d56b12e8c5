ACLOCAL_AMFLAGS = -I m4

# The lists of files, which scripts/list-sources writes.
include sources.am

AM_CPPFLAGS = -D_GNU_SOURCE -DWH_BIN_DIR='"$(bindir)"' -DWH_LIBEXEC_DIR='"$(pkglibexecdir)"' \
	-DWH_DATA_DIR='"$(pkgdatadir)"' \
	-I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/app -I$(srcdir)/tests $(DEPENDENCY_CFLAGS)
# Without contraction, arithmetic gives the same results whatever instructions the machine has.
CODE_CFLAGS = -std=c11 -pthread -fvisibility=hidden -ffp-contract=off -fno-math-errno
AM_CFLAGS = $(CODE_CFLAGS) $(WARNING_CFLAGS)

# libforeign is other projects' code, whose warnings are not ours to mend.
noinst_LTLIBRARIES = libforeign.la libcore.la
libforeign_la_SOURCES = src/script/duktape_build.c
if COMPILE_STB
libforeign_la_SOURCES += src/media/stb_build.c
endif
libforeign_la_CFLAGS = $(CODE_CFLAGS) -w
libcore_la_SOURCES = $(library_sources)
libcore_la_LIBADD = libforeign.la $(LIBRARY_LIBS) $(MESHOPT_LIBS) -lm
if WITH_CURL
libcore_la_SOURCES += $(curl_sources)
else
libcore_la_SOURCES += src/io/without_curl.c
endif
if WITH_DEFLATE
libcore_la_SOURCES += $(deflate_sources)
else
libcore_la_SOURCES += src/io/without_deflate.c
endif
if WITH_FFMPEG
libcore_la_SOURCES += $(ffmpeg_sources)
else
libcore_la_SOURCES += src/media/without_ffmpeg.c
endif
if WITH_FLUIDSYNTH
libcore_la_SOURCES += $(fluidsynth_sources)
else
libcore_la_SOURCES += src/media/without_fluidsynth.c
endif
if WITH_FRIBIDI
libcore_la_SOURCES += $(fribidi_sources)
else
libcore_la_SOURCES += src/media/font/without_fribidi.c
endif
if WITH_HARFBUZZ
libcore_la_SOURCES += $(harfbuzz_sources)
else
libcore_la_SOURCES += src/media/font/without_harfbuzz.c
endif
if WITH_MESHOPT
libcore_la_SOURCES += $(meshopt_sources)
else
libcore_la_SOURCES += src/parser/gltf/without_meshopt.c
endif
if WITH_SNDFILE
libcore_la_SOURCES += $(sndfile_sources)
else
libcore_la_SOURCES += src/media/without_sndfile.c
endif

nodist_libcore_la_SOURCES = embedded_sources.c
embedded_sources.c: scripts/embed-sources.awk $(embedded_files)
	$(AM_V_GEN)(cd $(srcdir) && $(AWK) -f scripts/embed-sources.awk $(embedded_files)) >$@.new && \
		mv $@.new $@

lib_LTLIBRARIES = libwhirl.la
libwhirl_la_SOURCES =
libwhirl_la_LIBADD = libcore.la
libwhirl_la_LDFLAGS = -version-info $(LIBRARY_VERSION) -no-undefined -export-symbols-regex '^whirl_'
pkginclude_HEADERS = include/whirl/whirl.h
pkgconfig_DATA = whirl.pc

cmakedir = $(libdir)/cmake/whirl
cmake_DATA = whirl-config.cmake whirl-config-version.cmake
$(cmake_DATA): data/whirl-config.cmake.in data/whirl-config-version.cmake.in Makefile
	$(AM_V_GEN)$(SED) -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
		-e 's|@VERSION[@]|$(VERSION)|' $(srcdir)/data/$@.in >$@

# `make install pythondir=DIR` chooses the Python package's folder. installed.txt leads it to the library.
find_python_package = package='$(pythondir)' && \
	package=$${package:-$$($(SHELL) $(srcdir)/scripts/python-dir '$(prefix)')}/whirl
install-python:
	$(find_python_package) && $(MKDIR_P) "$(DESTDIR)$$package" && \
	$(INSTALL_DATA) $(srcdir)/python/whirl/*.py $(srcdir)/python/whirl/py.typed "$(DESTDIR)$$package" && \
	printf '%s\n' "$$package" '$(libdir)' >"$(DESTDIR)$$package/installed.txt"
uninstall-python:
	$(find_python_package) && rm -rf "$(DESTDIR)$$package"

# The program and the tests link the library's objects, so that they can reach what it hides. They
# do it without libtool, which takes longer over each of them than the linker does.
core_libraries = $(libtool_objects)/libcore.a $(LIBRARY_LIBS) $(MESHOPT_LIBS) -lm
program_libraries = libapp.a $(core_libraries) \
	$(MOTION_LIBS) $(SHARE_LIBS) $(BOUNCE_LIBS)
plain_link = $(CCLD) $(AM_CFLAGS) $(CFLAGS) $(AM_LDFLAGS) $(LDFLAGS) -o $@
$(libtool_objects)/libcore.a: libcore.la
	@:

if WITH_PROGRAM
noinst_LIBRARIES = libapp.a
bin_PROGRAMS = whirl
endif
libapp_a_SOURCES = $(app_sources)
if WITH_WINDOW
libapp_a_SOURCES += $(window_sources)
else
libapp_a_SOURCES += app/window/without_window.c
endif
if WITH_ASSIMP
libapp_a_SOURCES += $(assimp_sources)
else
libapp_a_SOURCES += app/import/without_assimp.c
endif
if WITH_MOTION
libapp_a_SOURCES += $(motion_sources)
else
libapp_a_SOURCES += app/motion/without_motion.c
endif
if WITH_SHARE
libapp_a_SOURCES += $(share_sources)
if WITH_OPUS
libapp_a_SOURCES += $(opus_sources)
else
libapp_a_SOURCES += app/share/talk/without_opus.c
endif
else
libapp_a_SOURCES += app/share/without_share.c
endif
if WITH_BOUNCE
libapp_a_SOURCES += $(bounce_sources)
else
libapp_a_SOURCES += app/bounce/without_bounce.c
endif
whirl_SOURCES = app/main.c
whirl_LDADD = $(program_libraries)
whirl_LINK = $(plain_link)

if WITH_ASSIMP
pkglibexec_PROGRAMS = whirl-import
# So that `make whirl` gives a program that can import.
EXTRA_whirl_DEPENDENCIES = whirl-import$(EXEEXT)
endif
whirl_import_SOURCES = $(importer_sources)
whirl_import_LDADD = libapp.a $(core_libraries) $(ASSIMP_LIBS)
whirl_import_LINK = $(plain_link)

# The program's tests need every part. A build that lacks one gets the library's tests, which skip
# what WHIRL_LEFT_OUT names, and a test of how the program refuses.
check_LIBRARIES = libsupport.a
libsupport_a_SOURCES = $(library_test_support)
unit_tests = $(library_unit_tests)
if WITH_FFMPEG
unit_tests += $(ffmpeg_unit_tests)
endif
if WITH_EVERY_PART
libsupport_a_SOURCES += $(program_test_support)
unit_tests += $(program_unit_tests)
LDADD = libsupport.a $(program_libraries) $(CMOCKA_LIBS)
TESTS = $(shell_tests) $(unit_tests)
else
LDADD = libsupport.a $(core_libraries) $(CMOCKA_LIBS)
TESTS = tests/layers_test.sh tests/install/parts_test.sh $(unit_tests)
endif
check_PROGRAMS = $(unit_tests)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export WHIRL='$(abs_builddir)/whirl' WHIRL_SOURCE='$(abs_srcdir)' \
	WHIRL_LEFT_OUT='$(left_out)' MAKE='$(MAKE)' CC='$(CC)' CFLAGS='$(CFLAGS)';

# Each C file in bench/ is a program. BENCH_FLAGS go to bench/compare.py.
EXTRA_PROGRAMS = $(bench_programs)
bench-programs: libsupport.a $(bench_programs)
bench: whirl$(EXEEXT) bench-programs
	$(srcdir)/scripts/install-packages bench
	$(MAKE) web
	xvfb-run -a python3 -B $(srcdir)/bench/compare.py ./whirl bench/work $(BENCH_FLAGS)

# Emscripten builds the web runtime, by rules of its own. `make web` works without --enable-web.
make_web = $(MAKE) -f $(srcdir)/web/runtime.mk srcdir='$(srcdir)' version='$(VERSION)' \
	sources='$(web_source_folder)' duktape='$(duktape_folder)' warnings='$(WARNING_CFLAGS)'
web: embedded_sources.c
	+$(AM_V_GEN)$(make_web) --silent
web-player: web
	+$(AM_V_GEN)$(make_web) --silent web-player/player.js

if WITH_WEB
all-local: web
install-exec-local: web
	$(MKDIR_P) '$(DESTDIR)$(pkgdatadir)/web/fonts'
	$(INSTALL_DATA) web-runtime/*.* web-runtime/LICENSE '$(DESTDIR)$(pkgdatadir)/web'
	$(INSTALL_DATA) web-runtime/fonts/* '$(DESTDIR)$(pkgdatadir)/web/fonts'
endif
uninstall-web:
	rm -rf '$(DESTDIR)$(pkgdatadir)/web'

clean-local:
	rm -rf web-objects web-player web-runtime bench/work $(bench_programs)

nobase_dist_pkgdata_DATA = $(world_files)
nobase_dist_doc_DATA = README.md $(doc_files)

if WITH_PROGRAM
if CAN_RUN_WHIRL
nodist_man_MANS = whirl.1
endif
endif

whirl.1: whirl$(EXEEXT) data/manual.awk
	$(AM_V_GEN)all_help() { ./whirl "$$@" --help && for command in \
	$$(./whirl "$$@" --help | $(SED) -n '/^Commands:/,/^$$/s/^  \([a-z][^ ]*\).*/\1/p'); \
	do all_help "$$@" $$command; done; }; all_help | \
	$(AWK) -v version='$(VERSION)' -v docdir='$(docdir)' -v worldsdir='$(pkgdatadir)/worlds' \
		-f $(srcdir)/data/manual.awk >$@.new && mv $@.new $@

completiondir = $(datadir)/bash-completion/completions
desktopdir = $(datadir)/applications
icondir = $(datadir)/icons/hicolor/scalable/apps
mimedir = $(datadir)/mime/packages
thumbnailerdir = $(datadir)/thumbnailers
if WITH_PROGRAM
desktop_DATA = whirl.desktop
icon_DATA = data/whirl.svg
mime_DATA = data/whirl.xml
thumbnailer_DATA = whirl.thumbnailer
endif

mime_types = model/vrml;model/x3d+xml;model/x3d-vrml;model/x3d+json;model/stl;model/obj;application/x-ply;model/gltf+json;model/gltf-binary;$(imported_types)
if WITH_ASSIMP
imported_types = model/vnd.collada+xml;
endif
whirl.desktop whirl.thumbnailer: data/whirl.desktop.in data/whirl.thumbnailer.in Makefile
	$(AM_V_GEN)$(SED) -e 's|@bindir[@]|$(bindir)|' -e 's|@mime_types[@]|$(mime_types)|' \
		$(srcdir)/data/$@.in >$@

install-data-local: install-python install-completion
uninstall-local: uninstall-python uninstall-web
	rm -f '$(DESTDIR)$(completiondir)/whirl'

if !WITH_PROGRAM
install-completion:
else
# The completion takes the program's name, which in the build folder is the program's own.
install-completion:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/data/completion.bash '$(DESTDIR)$(completiondir)/whirl'

# A package manager, which installs under DESTDIR, refreshes these caches itself.
install-data-hook uninstall-hook:
	@if test -z '$(DESTDIR)'; then \
		update-mime-database '$(datadir)/mime'; update-desktop-database '$(desktopdir)'; \
	fi >/dev/null 2>&1; true
endif

# The caches would count as files that uninstall had left behind.
distuninstallcheck_listfiles = find . -type f ! -name mimeinfo.cache \
	\( ! -path '*/share/mime/*' -o -path '*/packages/*' \) -print

# The tests are named again for a make that was given an empty check_PROGRAMS.
CLEANFILES = embedded_sources.c whirl.1 whirl.desktop whirl.thumbnailer $(cmake_DATA) $(unit_tests)
EXTRA_DIST = LICENSE $(embedded_files) $(web_sources) $(other_files) \
	tests/conformance/acceptance tests/conformance/quirks
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror --enable-optional
AM_DISTCHECK_DVI_TARGET =

# For clang-tidy.
print-compile-flags:
	@printf '%s\n' $(DEFS) $(AM_CPPFLAGS) $(CODE_CFLAGS)

.PHONY: install-python uninstall-python install-completion web web-player uninstall-web bench bench-programs print-compile-flags
