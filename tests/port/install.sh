#!/bin/sh
# install.sh TARBALL NATIVE BUILD installs from the tarball and from this checkout, which is built in
# BUILD, and uses each as a user would.
set -eu

tarball=$1 native=$2 build=$3 project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
stage=$work/stage
prefix=$stage/opt/wick
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

cat >user.c <<'END'
#include <wick.h>
int main(void)
{
    wick_context *context;
    if (wick_context_create(NULL, &context) != WICK_OK)
        return 1;
    wick_context_free(context);
    return 0;
}
END

# shellcheck disable=SC2046
link_and_run() {
    for compiler in 'cc -x c' 'c++ -x c++'; do
        $compiler user.c -o user $(pkg-config --define-variable=libdir="$prefix/lib" \
            --define-variable=includedir="$prefix/include" --cflags --libs "$@" wick)
        LD_LIBRARY_PATH=$prefix/lib ./user
    done
}

exports_only_wick() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' >names
    grep -qx wick_context_create names
    if grep -v '^wick_' names; then exit 1; fi
}

check_install() {
    $MAKE -s -C "$@" install PREFIX=/opt/wick DESTDIR="$stage" >/dev/null
    examples=$prefix/share/wick/examples
    "$prefix/bin/wick" bake "$examples/dungeon/dungeon.json" --frame 3 -o lit.png
    "$native" bake "$project/testdata/dungeon/dungeon.json" --frame 3 -o - | cmp lit.png -
    for file in man/man1/wick.1 man/man3/libwick.3 man/man5/wick-scene.5 zsh/site-functions/_wick \
        bash-completion/completions/wick fish/vendor_completions.d/wick.fish; do
        [ -s "$prefix/share/$file" ]
    done
    exports_only_wick "$prefix/lib/libwick.a"
    exports_only_wick --dynamic "$prefix/lib/libwick.so"
    link_and_run
    readelf -d user | grep -q 'NEEDED.*\[libwick\.so\.[0-9]*\]'
    mv "$prefix/lib/libwick.so" aside
    link_and_run --static
    if readelf -d user | grep libwick; then exit 1; fi
    mv aside "$prefix/lib/libwick.so"
    $MAKE -s -C "$@" uninstall PREFIX=/opt/wick DESTDIR="$stage"
    if find "$stage" ! -type d -o -path '*/share/wick' | grep .; then exit 1; fi
    echo "Installed, used and uninstalled: $*"
}

check_install "$project" BUILD="$build"
# A clone has the same files as the tarball, so one build from scratch proves both.
git clone -q "$project" clone
tar -xzf "$tarball"
diff -r --exclude=.git clone wick-*/
check_install wick-*/ BUILD=build CFLAGS='-Ofast -ffast-math -march=native -flto=auto'
