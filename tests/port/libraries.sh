#!/bin/sh
# libraries.sh arm|windows FOLDER puts the libraries that wick needs for that system in FOLDER/usr.
# They come from Debian, through package lists of this script's own, so it needs no privileges.
# Installing another architecture's packages would upgrade this machine's C library to match.
set -eu

mkdir -p "$2/fetched/lists/partial"
root=$(cd "$2" && pwd)
cd "$root/fetched"

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD" \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none "$@"
}

# The mirrors are the ones that this machine uses for its own release.
update_lists() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    apt-get indextargets --no-release-info --format "$1 \$(REPO_URI) \$(RELEASE) main" |
        grep " $release" | sort -u >sources.list
    private_apt update
}

for_arm() {
    update_lists 'deb [arch=arm64]'
    private_apt -o APT::Architecture=arm64 download libpng-dev zlib1g-dev libjpeg62-turbo-dev \
        libisal-dev libisal2 libwebp-dev libgif-dev libcjson-dev libcjson1 libexpat1-dev libzstd-dev
    for package in *.deb; do dpkg-deb --extract "$package" "$root"; done
    # With the links to their shared forms gone, the linker takes the archives.
    find "$root/usr/lib" -xtype l -delete
}

build_for_windows() {
    source=$1
    shift
    cmake -S "$source" -B "built-$source" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix \
        -DCMAKE_FIND_ROOT_PATH=/usr/x86_64-w64-mingw32 -DCMAKE_INSTALL_PREFIX="$root/usr" \
        -DCMAKE_INSTALL_LIBDIR="$root/usr/lib" -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build "built-$source" --target install
}

for_windows() {
    update_lists deb-src
    private_apt source libpng1.6 libjpeg-turbo cjson
    build_for_windows libpng1.6-*/ -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
    build_for_windows libjpeg-turbo-*/ -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF
    build_for_windows cjson-*/ -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
}

"for_$1" >"$root/log"
cd "$root"
rm -rf fetched
