#!/bin/sh
# Runs .ci/setup with nothing on the path but mock package managers, which have only libpng.
set -eu

setup=$PWD/.ci/setup
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir brew msys

mock() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
mock brew/brew 'if [ "$1" = list ]; then [ "$3" = libpng ]; else echo "$*" >asked; fi'
mock msys/pacman 'if [ "$1" = -T ]; then [ "$2" = w-libpng ]; else echo "$*" >asked; fi'

PATH=$work/brew /bin/sh "$setup" install >/dev/null
[ "$(cat asked)" = 'install pkgconf isa-l jpeg-turbo webp giflib cjson zstd' ]
PATH=$work/msys MINGW_PACKAGE_PREFIX=w /bin/sh "$setup" >/dev/null
[ "$(cat asked)" = "-S --needed --noconfirm w-cc w-pkgconf w-zlib w-isa-l w-libjpeg-turbo \
w-libwebp w-giflib w-cjson w-expat w-zstd" ]
if PATH=$work/msys MINGW_PACKAGE_PREFIX='' /bin/sh "$setup" 2>/dev/null; then exit 1; fi
echo 'setup asks Homebrew and MSYS2 for what is missing'
