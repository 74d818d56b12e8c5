AC_PREREQ([2.69])
AC_INIT([whirl], [1.0.0])
AC_CONFIG_SRCDIR([include/whirl/whirl.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign no-define nostdinc subdir-objects tar-ustar dist-xz no-dist-gzip
    -Wall -Wno-override])
AM_SILENT_RULES([yes])

# current:revision:age, by libtool's rules. Calls are only ever added, so age equals current.
AC_SUBST([LIBRARY_VERSION], [1:0:1])

: "${CFLAGS=-O2 -g}"
AC_PROG_CC
: "${ARFLAGS=cr}" "${AR_FLAGS=cr}"
AM_PROG_AR
AC_SUBST([ARFLAGS])
LT_INIT([disable-static])
AC_SUBST([libtool_objects], [$objdir])
AC_PROG_AWK
AC_PROG_SED
# The manual page is made from the program's help, which a program for another machine cannot give.
AM_CONDITIONAL([CAN_RUN_WHIRL], [test "$cross_compiling" != yes])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
AC_SYS_LARGEFILE

# The least versions are those of Ubuntu 22.04.
LIBRARY_PACKAGES='epoxy >= 1.5 fontconfig >= 2.13 freetype2 >= 24 jansson >= 2.13 libpng >= 1.6 libxml-2.0 >= 2.9 zlib >= 1.2.11'
# Some systems have stb's headers and nothing else. There its code is compiled into the library.
AC_ARG_VAR([STB_CFLAGS], [C compiler flags that find stb_image.h, where stb has no pkg-config file])
stb=library
AS_IF([test -n "$STB_CFLAGS"], [stb=header], [PKG_CHECK_EXISTS([stb], [], [stb=header])])
AS_IF([test $stb = library], [LIBRARY_PACKAGES="$LIBRARY_PACKAGES stb"],
    [test -z "$STB_CFLAGS"], [
    AC_CHECK_HEADER([stb_image.h], [], [
        AS_IF([test ! -r /usr/include/stb/stb_image.h],
            [AC_MSG_ERROR([no stb_image.h: install libstb-dev, or give STB_CFLAGS=-IDIR])])
        STB_CFLAGS=-I/usr/include/stb])])
AM_CONDITIONAL([COMPILE_STB], [test $stb = header])
AC_SUBST([LIBRARY_PACKAGES])
PKG_CHECK_MODULES([LIBRARY], [$LIBRARY_PACKAGES])
PKG_CHECK_MODULES([EGL], [egl >= 1.5])

AC_ARG_ENABLE([optional],
    [AS_HELP_STRING([--enable-optional],
        [ask for every part below; --disable-optional leaves out all that are not asked for])],
    [], [enable_optional=auto])

# WH_PART(NAME, PACKAGES, DESCRIPTION, [PARENT]) makes the switch --enable-NAME, the conditional
# WITH_NAME and the variables NAME_CFLAGS and NAME_LIBS, which are empty if the part is left out.
AC_DEFUN([WH_PART], [
AC_ARG_ENABLE([$1], [AS_HELP_STRING([--disable-$1], [leave out $3])], [], [
    enable_$1=$enable_optional
    m4_ifval([$4], [test $enable_$4 = yes || enable_$1=no])])
why='not wanted'
m4_ifval([$4], [AS_IF([test $enable_$4 = no], [
    AS_IF([test "$enable_$1" = yes], [AC_MSG_ERROR([--enable-$1 needs the $4, which is left out])])
    enable_$1=no why='needs the $4'])])
AS_IF([test "$enable_$1" != no], [
    PKG_CHECK_MODULES(m4_toupper([$1]), [$2], [enable_$1=yes], [
        AS_IF([test "$enable_$1" = yes],
            [AC_MSG_ERROR([--enable-$1 needs $2; install that, or give --disable-$1])])
        enable_$1=no why='needs $2'])])
AS_IF([test $enable_$1 = yes],
    [PART_CFLAGS="$PART_CFLAGS $m4_toupper([$1])_CFLAGS" state=yes],
    [left_out="$left_out $1" state="no ($why)" m4_toupper([$1])_LIBS=])
summary=$(printf '%s\n  %-10s %s' "$summary" $1 "$state")
AM_CONDITIONAL([WITH_]m4_toupper([$1]), [test $enable_$1 = yes])])

PART_CFLAGS= left_out= summary=
# The libraries of these seven, SDL and Opus are opened at run time, so only their headers are used.
WH_PART([curl], [libcurl >= 7.81], [http and https])
WH_PART([deflate], [libdeflate >= 1.10], [the quicker reading of gzip])
WH_PART([ffmpeg], [libavcodec >= 58.134 libavformat >= 58.76 libavutil >= 56.70 libswscale >= 5.9],
    [movies, MP3, rarer picture formats, and the writing of GIF and MP4])
WH_PART([fluidsynth], [fluidsynth >= 2.2], [the sound of MIDI files])
WH_PART([fribidi], [fribidi >= 1.0], [right-to-left text])
WH_PART([harfbuzz], [harfbuzz >= 2.7], [the shaping of Indic, Arabic and other scripts], [fribidi])
WH_PART([sndfile], [sndfile >= 1.0.31], [libsndfile's sound formats])
# libmeshoptimizer has no pkg-config file, which these two variables make up for.
AS_IF([test -z "$MESHOPT_LIBS"], [AC_CHECK_HEADER([meshoptimizer.h],
    [AC_CHECK_LIB([meshoptimizer], [meshopt_decodeFilterExp], [MESHOPT_LIBS=-lmeshoptimizer])])])
test -z "$MESHOPT_LIBS" || : "${MESHOPT_CFLAGS:= }"
WH_PART([meshopt], [meshoptimizer], [glTF files that gltfpack has compressed])
WH_PART([program], [$LIBRARY_PACKAGES], [the whirl program, and build only the library])
WH_PART([window], [sdl2 >= 2.0.20], [the window], [program])
WH_PART([assimp], [assimp >= 5.2], [the import of COLLADA and FBX, and of glTF's Draco meshes], [program])
WH_PART([motion], [sqlite3 >= 3.37], [whirl motion], [program])
WH_PART([share], [libenet >= 1.3.13 libsodium >= 1.0.18], [whirl share and join], [program])
WH_PART([opus], [opus >= 1.3], [voice in a shared world], [share])
WH_PART([bounce], [cminpack >= 1.3], [whirl bounce], [program])
AM_CONDITIONAL([WITH_EVERY_PART], [test -z "$left_out"])
AC_SUBST([left_out])

# Assimp's headers do not tell their version.
AS_IF([test $enable_assimp = yes], [
    assimp_version=$($PKG_CONFIG --modversion assimp | sed 's/[[^0-9.]].*//; s/\./,/g')
    AS_IF([test -z "$assimp_version"], [AC_MSG_ERROR([pkg-config does not know Assimp's version])])
    AC_DEFINE_UNQUOTED([WH_ASSIMP_VERSION], [$assimp_version], [Major, minor and patch])])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
    [AC_MSG_WARN([cmocka was not found, so make check will not work])])
AC_SEARCH_LIBS([dlopen], [dl])

# The packaged libduktape cannot stop an endless loop, so its source is compiled with other options.
AC_ARG_WITH([duktape-source],
    [AS_HELP_STRING([--with-duktape-source=DIR],
        [where duktape.c, duktape.h and duk_config.h are @<:@/usr/share/duktape@:>@])],
    [], [with_duktape_source=/usr/share/duktape])
AS_IF([test ! -r "$with_duktape_source/duktape.c"],
    [AC_MSG_ERROR([no duktape.c in $with_duktape_source: install duktape-dev, or give --with-duktape-source=DIR])])

AC_SUBST([duktape_folder], [$with_duktape_source])

# The web runtime doubles the time of a build, so --enable-optional does not ask for it.
AC_ARG_WITH([web-sources],
    [AS_HELP_STRING([--with-web-sources=DIR],
        [where scripts/install-packages web has unpacked its sources @<:@/usr/local/src/whirl-web@:>@])],
    [], [with_web_sources=/usr/local/src/whirl-web])
AC_SUBST([web_source_folder], [$with_web_sources])
AC_ARG_ENABLE([web], [AS_HELP_STRING([--disable-web], [leave out the web runtime, for whirl publish])],
    [], [AS_IF([test "$enable_optional" = auto], [enable_web=auto], [enable_web=no])])
state='no (not wanted)'
AS_IF([test "$enable_web" != no], [
    AS_IF([command -v emcc >/dev/null && command -v esbuild >/dev/null &&
            test -r "$with_web_sources/zlib/zlib.h" && test -d "$with_web_sources/harfbuzz"], [state=yes],
        [test "$enable_web" = yes], [AC_MSG_ERROR([--enable-web needs what scripts/install-packages web installs])],
        [state='no (needs what scripts/install-packages web installs)'])])
summary=$(printf '%s\n  %-10s %s' "$summary" web "$state")
AM_CONDITIONAL([WITH_WEB], [test "$state" = yes])

# As system headers, the libraries' own raise no warnings.
DEPENDENCY_CFLAGS=$(echo " $LIBRARY_CFLAGS $STB_CFLAGS $EGL_CFLAGS $PART_CFLAGS $CMOCKA_CFLAGS" |
    sed 's/ -I/ -isystem /g')
AC_SUBST([DEPENDENCY_CFLAGS], ["$DEPENDENCY_CFLAGS -isystem $with_duktape_source"])

WARNING_CFLAGS='-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2'
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make every warning an error])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile whirl.pc:data/whirl.pc.in])
AC_OUTPUT
AC_MSG_NOTICE([whirl $PACKAGE_VERSION will be built with these parts:$summary])
