#!/bin/sh
# windows.sh BUILD NATIVE runs BUILD/wick.exe under Wine: what is particular to Windows, then pixels.
set -eu

build=$1 native=$2 art=$PWD/testdata/sprites
export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
wick() { wine "$build/wick.exe" "$@"; }

# Wine would otherwise start its services again for each command.
mkdir -p "$WINEPREFIX"
wineserver --persistent=30 || true
wineboot --init >/dev/null 2>&1

rm -rf "$build/files" && mkdir -p "$build/files/héros"
(
    cd "$build/files"
    cp "$art/knight.png" héros/騎士.png
    cp "$art/slime.png" héros/слизь.png
    "$native" normal héros/騎士.png -o knight.png
    "$native" normal héros/слизь.png -o slime.png

    wick normal 'héros\*.png' -o 'neu\größe\{name}_n.png'
    cmp knight.png neu/größe/騎士_n.png
    cmp slime.png neu/größe/слизь_n.png
    cat héros/騎士.png | wick normal - -o - | cmp knight.png -
    wick normal 'héros\слизь.png' -o 'neu\größe\騎士_n.png'
    cmp slime.png neu/größe/騎士_n.png
    cp héros/騎士.png knight.png && "$native" normal knight.png --in-place
    wick normal 'héros\騎士.png' --in-place
    cmp knight.png héros/騎士.png
    wick normal 'fehlt\ü.png' -o out.png 2>&1 | grep -qF 'fehlt\ü.png: cannot open: No such file'
    [ -z "$(find . -name '*.tmp')" ]
)
echo 'Names, wildcards, pipes and replacing work under Wine'
sh tests/port/pixels.sh "$build/pixels" "$native" wine "$build/wick.exe"
