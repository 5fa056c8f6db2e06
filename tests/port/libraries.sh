#!/bin/sh
# libraries.sh arm|windows FOLDER puts the libraries that wick needs for that system in FOLDER/usr.
# They come from Debian, through package lists of this script's own, so it needs no privileges.
# Installing another architecture's packages would upgrade this machine's C library to match.
set -eu

mkdir -p "$2/fetched/lists/partial"
root=$(cd "$2" && pwd)
mingw=x86_64-w64-mingw32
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
        libisal-dev libisal2 libwebp-dev libgif-dev libcjson-dev libcjson1 libexpat1-dev \
        libzstd-dev
    for package in *.deb; do dpkg-deb --extract "$package" "$root"; done
    # With the links to their shared forms gone, the linker takes the archives.
    find "$root/usr/lib" -xtype l -delete
}

cmake_for_windows() {
    source=$1
    shift
    cmake -S "$source" -B "built-$source" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=$mingw-gcc-posix \
        -DCMAKE_FIND_ROOT_PATH=/usr/$mingw -DCMAKE_INSTALL_PREFIX="$root/usr" \
        -DCMAKE_INSTALL_LIBDIR="$root/usr/lib" -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build "built-$source" --target install
}

make_for_windows() {
    make -C "$@" CC=$mingw-gcc-posix AR=$mingw-ar
}

# install_archive FILE NAME installs it as libNAME, for a makefile that cannot install for Windows.
install_archive() {
    cp "$1" "$root/usr/lib/lib$2.a"
    printf 'Name: %s\nDescription: %s\nVersion: 0\nCflags: -I%s\nLibs: -L%s -l%s\n' "$2" "$2" \
        "$root/usr/include" "$root/usr/lib" "$2" >"$root/usr/lib/pkgconfig/lib$2.pc"
}

# shellcheck disable=SC2046
for_windows() {
    update_lists deb-src
    private_apt source libpng1.6 libisal libjpeg-turbo libwebp giflib cjson expat libzstd
    cmake_for_windows libpng1.6-*/ -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
    cmake_for_windows libjpeg-turbo-*/ -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF
    cmake_for_windows libwebp-*/ $(printf ' -DWEBP_BUILD_%s=OFF' ANIM_UTILS CWEBP DWEBP GIF2WEBP \
        IMG2WEBP VWEBP WEBPINFO LIBWEBPMUX WEBPMUX EXTRAS)
    cmake_for_windows cjson-*/ -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
    # Debian's patches need XML_DTD to be 1, and expat's own option defines it as empty.
    cmake_for_windows expat-*/expat -DEXPAT_SHARED_LIBS=OFF -DEXPAT_DTD=OFF \
        -DCMAKE_C_FLAGS=-DXML_DTD=1 $(printf ' -DEXPAT_BUILD_%s=OFF' TOOLS EXAMPLES TESTS DOCS)

    make_for_windows libisal-*/ -f Makefile.unx lib arch=mingw host_cpu=x86_64 AS=nasm \
        units='crc igzip' have_threads=n
    install_archive libisal-*/bin/isa-l.a isal
    cp -R libisal-*/include "$root/usr/include/isa-l"

    make_for_windows giflib-*/ libgif.a
    install_archive giflib-*/libgif.a gif
    cp giflib-*/gif_lib.h "$root/usr/include"

    make_for_windows libzstd-*/lib libzstd.a ZSTD_LIB_COMPRESSION=0 ZSTD_LIB_DICTBUILDER=0 \
        ZSTD_LEGACY_SUPPORT=0 ZSTD_NO_ASM=1
    install_archive libzstd-*/lib/libzstd.a zstd
    cp libzstd-*/lib/zstd.h libzstd-*/lib/zstd_errors.h "$root/usr/include"
}

"for_$1" >"$root/log"
cd "$root"
rm -rf fetched
