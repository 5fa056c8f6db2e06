#!/bin/sh
# abi.sh test|record LIBRARY RECORD compares a shared library, built with -g, against the record of
# its ABI, or writes that record. New functions and new enumerators at the end are compatible.
set -eu

action=$1 library=$2 record=$3

describe() {
    abidw --suppressions tests/port/private.abignore --exported-interfaces-only --no-show-locs \
        --no-corpus-path --no-comp-dir-path --no-elf-needed --no-architecture \
        --no-parameter-names --type-id-style hash "$library"
}

current=$(mktemp)
trap 'rm -f "$current"' EXIT
describe >"$current"
if ! grep -q "class-decl name='wick_view' size-in-bits" "$current"; then
    echo "$library has no debug information, so its types cannot be compared; build it with -g" >&2
    exit 1
fi

if [ -f "$record" ] && ! abidiff --no-added-syms "$record" "$current"; then
    echo "The ABI has changed. Raise ABI in the Makefile, and run make record-abi." >&2
    exit 1
fi
if [ "$action" = record ]; then
    rm -f "$(dirname "$record")"/*.abi
    cp "$current" "$record"
elif [ ! -f "$record" ]; then
    echo "$record is missing; make record-abi writes it." >&2
    exit 1
else
    echo "The ABI is as $record records it."
fi
