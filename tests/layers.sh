#!/bin/sh
# layers.sh [OBJECT...] checks that each folder of src/ uses only itself and those before it, and the
# CLI only itself and the public API. A public function can be called without an include that shows
# its folder, so the symbols of the objects are checked too.
layers='base fields kernel codec document job batch maps light scene bake check cli'

# Each use is a line: the user's path within src/, that of what it uses, and the name of that.
list_includes() {
    grep -r '^#include ".*/' src | sed 's|^src/\([^:]*\):#include "\([^"]*\)".*|\1 \2 \2|'
}

list_symbols() {
    nm -A -P -g "$@" | sed 's|^[^:]*src/||; s|:||' | awk '
        $3 == "U" { users[++count] = $1; names[count] = $2 }
        $3 != "U" { home[$2] = $1 }
        END { for (i = 1; i <= count; i++) if (names[i] in home) print users[i], home[names[i]], names[i] }'
}

{ list_includes; [ $# = 0 ] || list_symbols "$@"; } | awk -v layers="$layers" '
    BEGIN { for (i = split(layers, names); i > 0; i--) rank[names[i]] = i }
    {
        split($1, user, "/"); split($2, used, "/")
        private = user[1] == "cli" && used[1] != "cli" && $3 !~ /^wick_/
        if (!rank[user[1]] || !rank[used[1]] || rank[used[1]] > rank[user[1]] || private) {
            print "src/" $1 " may not use " $3 ", from src/" $2
            failed = 1
        }
    }
    END { if (failed) print "The folders, from the lowest up: " layers; exit failed }' >&2
