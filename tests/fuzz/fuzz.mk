# The fuzz targets, for scripts/fuzz. They need clang, so the main build leaves them out.
BUILD := build/fuzz
CLANG ?= clang
DUKTAPE ?= /usr/share/duktape
LINKED := epoxy fontconfig freetype2 jansson libpng libxml-2.0 stb zlib
ON_DEMAND := egl fluidsynth fribidi harfbuzz libavcodec libavformat libavutil libcurl libdeflate libswscale opus sndfile

EMBEDDED := $(shell find src -name '*.glsl' -o -name '*.js')
SOURCES := $(BUILD)/embedded_sources.c $(shell find src -name '*.c' ! -name 'without_*' ! -name stb_build.c ! -path '*/web/*') \
	tests/fuzz/fuzz.c tests/fuzz/mutate.c tests/support/exercise.c tests/support/scene_check.c
CPPFLAGS := -D_GNU_SOURCE -DPACKAGE_VERSION='"fuzz"' \
	-Iinclude -Isrc -Iapp -Itests -isystem $(DUKTAPE) $(shell pkg-config --cflags $(LINKED) $(ON_DEMAND))
CFLAGS := -std=c11 -O1 -gline-tables-only -pthread -ffp-contract=off -fno-omit-frame-pointer
CHECKS := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

# Paths through Duktape are not ours to explore, but our use of its memory is.
$(BUILD)/src/script/duktape_build.o: CHECKS := -fsanitize=address -w

$(BUILD)/embedded_sources.c: scripts/embed-sources.awk $(EMBEDDED)
	@mkdir -p $(@D)
	awk -f $^ >$@.new && mv $@.new $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CLANG) $(CPPFLAGS) $(CFLAGS) $(CHECKS) -MMD -MP -c $< -o $@

$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(SOURCES:%.c=$(BUILD)/%.o)
	$(CLANG) $(CFLAGS) -fsanitize=address,undefined,fuzzer $^ \
		$(shell pkg-config --libs $(LINKED)) -lmeshoptimizer -lm -ldl -o $@

# The compiler of scripts stands alone.
COMPILER := tests/fuzz/script.c $(wildcard src/script/compiler/*.c) \
	$(patsubst %,src/base/%.c,encoding list map text)
$(BUILD)/fuzz-script: $(COMPILER:%.c=$(BUILD)/%.o)
	$(CLANG) $(CFLAGS) -fsanitize=address,undefined,fuzzer $^ -o $@

# A host and a joiner, with no socket, sound device or window.
SHARING := $(filter-out %/mutate.c,$(SOURCES)) tests/fuzz/share.c tests/share/recorded_session.c app/scenario/paths.c \
	$(patsubst %,app/share/%.c,host joiner participants plain_text net/clock_sync net/jitter_buffer net/wire \
		talk/conversation talk/opus talk/voices) \
	$(wildcard $(patsubst %,app/share/%/*.c,host joiner parts replication sensing)) \
	$(patsubst %,app/share/files/%.c,cache congestion download manifest upload)
$(BUILD)/fuzz-share: $(SHARING:%.c=$(BUILD)/%.o)
	$(CLANG) $(CFLAGS) -fsanitize=address,undefined,fuzzer $^ \
		$(shell pkg-config --libs $(LINKED) libsodium) -lmeshoptimizer -lm -ldl -o $@

.SECONDARY:
-include $(wildcard $(patsubst %.c,$(BUILD)/%.d,$(sort $(SOURCES) $(SHARING))))
