# Builds the web runtime in web-runtime/ with Emscripten. `make web` runs this with GNU make, and sets
# srcdir, version, sources (where scripts/install-packages unpacks the libraries) and duktape.
include $(srcdir)/sources.am

out = web-runtime
objects = web-objects
EMCC = emcc
ESBUILD = esbuild
font_folder = /usr/share/fonts/truetype
stb = /usr/include/stb
# Emscripten runs Node.js, which finds Debian's modules by itself only if it is Debian's.
export NODE_PATH := /usr/share/nodejs

fonts = $(foreach family,Serif Sans Mono,$(foreach style,Regular Bold Italic BoldItalic, \
	$(out)/fonts/Liberation$(family)-$(style).ttf)) $(out)/fonts/DejaVuSans.ttf $(out)/fonts/Loma.ttf \
	$(patsubst %,$(out)/fonts/Lohit-%.ttf,Bengali Devanagari Gujarati Gurmukhi Kannada Malayalam Odia Tamil Telugu)
all: $(addprefix $(out)/,fonts/shaper.wasm whirl.js whirl-review.js whirl.d.ts package.json LICENSE fonts/LICENSE) $(fonts)

# ---- Other projects' libraries, with only the parts that a page needs ----

foreign_sources = \
	$(addprefix zlib/,adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c) \
	$(addprefix libxml2/,SAX2.c buf.c chvalid.c dict.c encoding.c entities.c error.c globals.c \
		hash.c list.c parser.c parserInternals.c threads.c tree.c uri.c valid.c xmlIO.c \
		xmlmemory.c xmlstring.c) \
	$(addprefix freetype/src/,base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftinit.c \
		base/ftsystem.c sfnt/sfnt.c truetype/truetype.c) \
	$(addprefix jansson/src/,dump.c error.c hashtable.c hashtable_seed.c load.c memory.c \
		pack_unpack.c strbuffer.c strconv.c utf.c value.c) \
	$(addprefix meshoptimizer/src/,indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
foreign_objects = $(foreign_sources:%=$(objects)/foreign/%.o)
headers = $(objects)/include
includes = $(addprefix -isystem ,$(headers) $(duktape) $(stb) $(addprefix $(sources)/, \
	zlib libxml2/include freetype/include jansson/src meshoptimizer/src)) -DDONT_HAVE_FRIBIDI_CONFIG_H
code = -ffp-contract=off -fno-math-errno -fvisibility=hidden -sSUPPORT_LONGJMP=wasm -D_GNU_SOURCE
# emcc takes a quarter of a second to start, so it is asked once for the command that it would run.
clang := $(shell command -v ccache) $(or $(shell $(EMCC) $(code) -v -E $(sources)/zlib/adler32.c 2>&1 >/dev/null | \
	sed -n '/ -target wasm32/s/ -v -E .*//p'),$(EMCC) $(code))

# What those projects' own configure scripts would write.
$(headers)/config.h:
	mkdir -p $(headers)/libxml $(headers)/freetype/config
	release=$$(sed -n "s/^PACKAGE_VERSION='\(.*\)'/\1/p" $(sources)/libxml2/configure | tr . ' ' | \
		xargs printf '%d%02d%02d') && \
	sed "s/@LIBXML_VERSION_NUMBER@/$$release/; s/@WITH_\(TREE\|SAX1\|ICONV\)@/1/; s/@[A-Z_0-9]*@/0/" \
		$(sources)/libxml2/include/libxml/xmlversion.h.in >$(headers)/libxml/xmlversion.h
	grep -Ev '^#define (FT_CONFIG_OPTION_(USE_|MAC_|SVG|INCR|ENV|POSTS|ADOBE)|TT_CONFIG_OPTION_(EMB|COLOR|POSTS|BYTE|SUBP|GX|BDF))' \
		$(sources)/freetype/include/freetype/config/ftoption.h >$(headers)/freetype/config/ftoption.h
	printf 'FT_USE_MODULE(%s)\n' 'FT_Driver_ClassRec, tt_driver_class' \
		'FT_Module_Class, sfnt_module_class' >$(headers)/freetype/config/ftmodule.h
	sed 's/@json_inline@/inline/; s/@[a-z_]*@/1/' $(sources)/jansson/src/jansson_config.h.in \
		>$(headers)/jansson_config.h
	: >$(headers)/jansson_private_config.h
	ln -sfn $(sources)/fribidi/lib $(headers)/fribidi
	{ printf '#define HAVE_%s_H 1\n' CTYPE ERRNO FCNTL FLOAT INTTYPES LIMITS MATH STDARG STDINT STDLIB \
		STRING STRINGS SYS_STAT SYS_TYPES TIME UNISTD && \
	printf '#define %s\n' 'STDC_HEADERS 1' 'HAVE_STRINGIZE 1' 'HAVE_RAND_R 1' ICONV_CONST \
		'VA_COPY va_copy' 'ATTRIBUTE_DESTRUCTOR'; } >$@

$(objects)/foreign/%.o: $(sources)/% $(headers)/config.h
	mkdir -p $(@D)
	$(clang) $(if $(filter zlib/% meshoptimizer/%,$*),-Os,-Oz) -w $(includes) -isystem $(sources)/fribidi/lib -include $(headers)/config.h \
		-DNDEBUG -DFT2_BUILD_LIBRARY -DFRIBIDI_BUILD -c $< -o $@

# ---- The library ----

# A file in a folder web/ takes the place of the one with its name in the same part.
part_and_name = $(word 2,$(subst /, ,$1))/$(notdir $1)
replaced = $(foreach file,$(web_sources),$(call part_and_name,$(file)))
left_out = src/export/% src/render/canvas/% src/render/gl/egl_% src/media/png.c \
	$(addprefix src/platform/posix/,dynamic.c process.c watcher.c)
shared_sources = $(foreach file,$(filter-out $(left_out),$(library_sources) src/io/without_deflate.c \
	src/media/font/without_fribidi.c $(meshopt_sources)), \
	$(if $(filter $(call part_and_name,$(file)),$(replaced)),,$(file)))
object_of = $(patsubst %.c,$(objects)/%.o,$(filter %.c,$1))
library_objects = $(call object_of,$(shared_sources) $(filter src/%,$(web_sources)) \
	src/script/duktape_build.c src/media/stb_build.c src/media/without_fluidsynth.c) $(objects)/embedded_sources.o
page_objects = $(call object_of,$(filter-out web/c/review/%,$(filter web/%,$(web_sources))))

# Code that seldom runs, or never for long, is compiled for size.
seldom_run = api/ io/url io/fetch media/font/shaping writer/ animation/clip animation/model animation/hanim \
	input/ media/stb_ media/web/ $(addprefix base/,css_color decompose diag escape limit path source) \
	$(addprefix render/list/,background blur cartoons ribbons sky) \
	$(addprefix geometry/,geo nurbs/read solid torus) \
	$(addprefix parser/,bvh/ gltf/ mesh/mtl model/ vrml1/ sniff x3d/html x3d/json) \
	$(addprefix scene/,builder_ edit fields legal_name proto scope value_text unique_name) \
	$(addprefix script/,compiler/ blaxxun browser image library/library report sai scene_) \
	$(addprefix runtime/,cartoon/ loading/ navigation/ control orbit) \
	$(addprefix runtime/nodes/,geospatial/ nurbs/ networking/ navigation/ texturing/ shape/ lay \
		pointing_ key_ environmental_ cube_map geometry_2d event_util blaxxun x3dom cartoon \
		followers/ hanim/hanim interpolation/splines rendering/ geometry_3d/ lighting sound text) \
	$(addprefix render/gl/,array_ capabilities compositor context framebuffer gpu_cube program shader_)
optimisation = $(if $(filter $(foreach start,$(seldom_run),$(objects)/src/$(start)%), \
	$(filter-out $(objects)/src/parser/gltf/accessor%,$@)),-Oz,-O2)
compile = $(clang) $(optimisation) -std=c11 $(warnings) $(includes) -DPACKAGE_VERSION='"$(version)"' \
	$(addprefix -I$(srcdir)/,include src app src/render/web) -MMD -MP -c $< -o $@
$(objects)/%_build.o: override warnings = -w
$(objects)/%.o: $(srcdir)/%.c $(headers)/config.h
	mkdir -p $(@D)
	$(compile)
$(objects)/embedded_sources.o: embedded_sources.c $(headers)/config.h
	$(compile)

# From an archive the linker takes only what is used.
$(objects)/libwhirl.a: $(library_objects) $(foreign_objects)
	rm -f $@
	emar qcs $@ $^

comma = ,
space = $() $()
exported = malloc free wh_buffer_extend wh_workers_put_off wh_workers_resume \
	$(addprefix whirl_world_,error send gesture set_navigation button)
link = $(EMCC) -O2 $(code) --no-entry --js-library $(srcdir)/web/imports.js \
	-sEXPORTED_FUNCTIONS=$(subst $(space),$(comma),$(exported:%=_%)) \
	-sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString,stringToUTF8,lengthBytesUTF8 \
	-sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 \
	-sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM \
	-sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 \
	-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sTOTAL_STACK=8MB -sMAXIMUM_MEMORY=2GB \
	$(filter %.o %.a,$^) -o $@
bundle = $(ESBUILD) --bundle --format=esm --target=es2022 --minify --log-level=warning \
	--alias:whirl-wasm=./$< --outfile=$@

$(objects)/whirl.js: $(page_objects) $(objects)/libwhirl.a $(srcdir)/web/imports.js
	$(link)

$(out)/whirl.js: $(objects)/whirl.js $(wildcard $(srcdir)/web/src/*.js)
	mkdir -p $(out)
	cp $(objects)/whirl.wasm $(out)
	$(bundle) $(srcdir)/web/src/index.js

# ---- The review page: the same library, with the program's timeline and notes ----

review_objects = $(filter-out %/stepping.o %/headset.o,$(page_objects)) \
	$(call object_of,$(filter web/c/review/%,$(web_sources)) $(addprefix app/review/,clip_choice.c \
		drawing.c framing.c free_camera.c history.c joint.c keyframed.c picture.c soundtrack.c timeline.c \
		transport_sound.c notes/edits.c notes/note.c) app/viewer/transport.c)
$(objects)/whirl-review.js: $(review_objects) $(objects)/libwhirl.a $(srcdir)/web/imports.js
	$(link)

$(out)/whirl-review.js: $(objects)/whirl-review.js $(wildcard $(srcdir)/web/src/*.js $(srcdir)/web/src/review/*.js)
	mkdir -p $(out)
	cp $(objects)/whirl-review.wasm $(out)
	$(bundle) $(srcdir)/web/src/review/index.js

# ---- The shaper, a module of its own that only some text needs ----

shaper_objects = $(objects)/src/media/font/harfbuzz.o $(objects)/foreign/harfbuzz.o \
	$(patsubst %,$(objects)/foreign/fribidi/lib/fribidi%.c.o,-bidi -bidi-types -brackets -run)
$(objects)/src/media/font/harfbuzz.o: includes += -isystem $(sources)/harfbuzz/src -DWH_SHAPER_IS_LINKED
# HB_TINY would also drop what old fonts need: kern tables, and marks placed by their outlines.
$(objects)/foreign/harfbuzz.o: $(sources)/harfbuzz/src/harfbuzz.cc
	mkdir -p $(@D)
	$(clang) -Oz -w -std=c++11 -fno-exceptions -fno-rtti -fno-threadsafe-statics \
		-DNDEBUG -DHB_LEAN -DHB_NO_AAT -DHB_NO_MT -c $< -o $@

shaper_calls = malloc free $(addprefix wh_shaper_,classify create destroy shape)
$(out)/fonts/shaper.wasm: $(shaper_objects)
	mkdir -p $(@D)
	$(EMCC) -O2 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB \
		-sEXPORTED_FUNCTIONS=$(subst $(space),$(comma),$(shaper_calls:%=_%)) $^ -o $@

# ---- The other files ----

$(out)/whirl.d.ts: $(srcdir)/web/whirl.d.ts
	mkdir -p $(@D) && cp $< $@
$(out)/package.json: $(srcdir)/web/package.json.in
	mkdir -p $(@D) && sed 's/@VERSION@/$(version)/' $< >$@
vpath %.ttf $(wildcard $(addprefix $(font_folder)/,liberation dejavu lohit-* tlwg))
$(fonts): $(out)/fonts/%: %
	mkdir -p $(@D) && cp $< $@
$(out)/fonts/LICENSE: $(wildcard $(patsubst %,/usr/share/doc/fonts-%/copyright,liberation dejavu-core lohit-* tlwg-loma-ttf))
	mkdir -p $(@D) && cat /dev/null $^ >$@
$(out)/LICENSE: $(srcdir)/LICENSE $(wildcard $(sources)/*/debian/copyright \
		$(patsubst %,/usr/share/doc/%/copyright,duktape-dev libstb-dev emscripten))
	mkdir -p $(@D) && cat $^ >$@

# ---- For the tests: the program's scenario player, over the same library ----

player_objects = $(call object_of,tests/web/player.c $(filter-out app/scenario/suite/% \
	app/scenario/explore/% app/scenario/recorder.c,$(filter app/scenario/%,$(app_sources))))
$(objects)/player.js: $(player_objects) $(page_objects) $(objects)/libwhirl.a $(srcdir)/web/imports.js
	$(link)
web-player/player.js: $(objects)/player.js $(srcdir)/tests/web/player.js $(wildcard $(srcdir)/web/src/*.js)
	mkdir -p $(@D)
	cp $(objects)/player.wasm $(@D)/whirl.wasm
	$(bundle) $(srcdir)/tests/web/player.js

-include $(patsubst %.o,%.d,$(library_objects) $(page_objects) $(review_objects) $(player_objects) \
	$(firstword $(shaper_objects)))
.PHONY: all
.DELETE_ON_ERROR:
