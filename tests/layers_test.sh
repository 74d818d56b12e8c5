#!/bin/sh
# Each part includes only its own headers and those of lower rows, and only the parts that own a
# library include its headers. Only platform/posix calls the system.
# doc/architecture.md has the same two tables.
set -eu
cd "$WHIRL_SOURCE"
find src app -name '*.[ch]' -exec grep -H '^# *include' {} + | awk '
BEGIN {
    rows = split("base;platform;io;media;scene;geometry;animation;parser;writer;runtime;" \
                 "render audio script;export;api;input;" \
                 "window import;ui scenario;viewer;cli;review motion bounce;publish share;main.c", row, ";")
    for (r = 1; r <= rows; r++)
        for (i = split(row[r], parts, " "); i > 0; i--)
            level[parts[i]] = r
    owners = split("^(SDL|window/(window_)?sdl)=window ^(epoxy|EGL|GL)/=render ^duk=script ^(libxml/|meshopt)=parser " \
                   "^(stb|png|sndfile|fluidsynth|libav|libsw|ft2build|freetype|fontconfig|fribidi|hb[.-])=media " \
                   "^(zlib|libdeflate|curl)=io ^assimp/=import ^sqlite3=motion ^(enet|sodium|opus)=share " \
                   "^(nlopt|cminpack)=bounce", owner, " ")
}
# ISO C, iconv, the SSE2 of base/digits.h, and the libraries: all else belongs to one system.
function is_portable(name,    at, pair) {
    for (at = 1; at <= owners; at++)
        if (split(owner[at], pair, "=") && name ~ pair[1])
            return 1
    return name ~ /^(assert|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal)\.h$/ ||
           name ~ /^(std[a-z]*|string|time|wchar|wctype|iconv|emmintrin|jansson|whirl\/whirl)\.h$/
}
function complain(why) { print $0 ": " why; failed = 1 }
# The headers of a component, and so its structs and types, are its own. All else uses roles.
function check_use_of_nodes(    inside) {
    inside = $0 ~ /^src\/runtime\/nodes\//
    # Sequencers have keys as interpolators do.
    if (path[4] == "event_utilities.c" && target[3] == "interpolation")
        return
    if (target[3] == "components.h" ? !inside && part != "api" : !inside)
        complain("use a role, and not a header of nodes/")
    else if (inside && target[3] != "components.h" && target[3] != "abstract" && target[3] != path[4])
        complain("a component may not use another")
}
{
    split($0, path, /[\/:]/); part = path[2]
    header = $0; sub(/^[^<"]*[<"]/, "", header); sub(/[>"].*/, "", header)
    split(header, target, "/")
    if (!(part in level))
        complain(part " is in no row")
    if (target[1] in level && target[1] != part && level[target[1]] >= level[part])
        complain(part " may not use " target[1])
    if (part == "export" && target[1] == "render" && target[2] != "list")
        complain("export may use only the draw list of render")
    if ($0 ~ /^src\/render\/list\// && header ~ /^(epoxy|EGL|GL|render\/(gl|canvas))\/|^render\/renderer/)
        complain("the draw list may not use OpenGL")
    if (header ~ /^runtime\/nodes\//)
        check_use_of_nodes()
    if (header ~ /^runtime\/navigation\// && path[3] == "nodes" && target[3] != "navigator.h")
        complain("nodes may use only navigator.h")
    if (header ~ /^runtime\/(navigation|cartoon)\// && part == "runtime" &&
        (path[3] == "roles" || path[3] ~ /\.[ch]$/))
        complain("the core knows " target[2] " only through hooks")
    if ($0 !~ /^src\/platform\/posix\// &&
        (header ~ /^platform\/posix\// || ($0 ~ /include *</ && !is_portable(header))))
        complain("only platform/posix may use a header of the system")
    for (i = 1; i <= owners; i++) {
        split(owner[i], rule, "=")
        if (header ~ rule[1] && part != rule[2])
            complain("only " rule[2] " may use it")
    }
}
END { exit failed || NR == 0 }'

# The members of a world stay in the library: app/ includes no header that leads to them.
find src app -name '*.[ch]' -exec grep -H '^# *include "' {} + | awk -F '[:"]' '
{ file[NR] = $1; header[NR] = "src/" $3 }
END {
    private["src/runtime/private.h"] = 1
    for (grown = 1; grown; ) {
        grown = 0
        for (i = 1; i <= NR; i++)
            if (header[i] in private && !(file[i] in private))
                grown = private[file[i]] = 1
    }
    for (i = 1; i <= NR; i++)
        if (file[i] ~ /^app\// && header[i] in private) {
            print file[i] ": " header[i] " is private to the library"
            failed = 1
        }
    exit failed || !("src/runtime/world.c" in private)
}'

# A type that no header outside nodes/ declares cannot be compared with there.
if grep -rn 'extern const wh_node_type [a-z]' src app | grep -v '^src/runtime/nodes/'; then
    echo 'only a component may declare its node types'
    exit 1
fi

# The tools make and change nodes through scene/edit.h.
if grep -rnE 'wh_(reshape|node_create)\(' app; then exit 1; fi

# The headers of ISO C declare these calls of POSIX too.
calls='realpath|mkdtemp|mko?stemps?|clock_gettime|nanosleep|fileno|fdopen|popen|setenv|kill|sigaction'
! grep -rnE "(^|[^[:alnum:]_.>])($calls)\(" src app | grep -v '^src/platform/posix/'
