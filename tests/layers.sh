#!/bin/sh
# Each folder of src/ may include only itself and those before it; the CLI, only itself and wick.h.
status=0
allowed=
for layer in base fields kernel codec document job batch maps light scene bake check cli; do
    [ "$layer" = cli ] && allowed=
    allowed="$allowed${allowed:+|}$layer"
    if grep -rsn '#include ".*/' "src/$layer" | grep -Ev "#include \"($allowed)/"; then
        echo "src/$layer may include only from: $allowed" >&2
        status=1
    fi
done
exit $status
