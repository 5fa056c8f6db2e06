#!/bin/sh
# pixels.sh FOLDER NATIVE COMMAND... runs one script with the native program and with another build,
# and fails unless they write the same files. Both use zlib, so the same pixels are the same bytes.
set -eu

examples=$PWD/testdata
folder=$1 native=$2
shift 2

light() {
    "$@" normal wall/wall_h.png --strength 20 -o wall/wall_n.png
    for scene in wall dungeon cave; do "$@" bake $scene/$scene.json --frame 0 -o $scene.png; done
    "$@" bake shield/shield.json shield/shield.png -o shield.png
    "$@" bake sprites/ega.json sprites/knight.png -o ega.png
    "$@" bake sprites/ega.json sprites/slime.png --sheet -o sheet.png
    for keys in '"model": "phong", "space": "linear", "camera": [9, 9, 99]' '"model": "ags"'; do
        echo "{$keys, \"lights\": [{\"position\": [60, 60, 20], \"radius\": 70}]}" |
            "$@" bake - wall/wall.png --normal wall/wall_n.png -o - >>models.bin
    done
    "$@" bake shield/shield.json shield/shield.png --depth 16 -o shield16.png
    "$@" preview bevel.png -o preview.png
}

maps() {
    "$@" normal sprites/knight.png --bevel auto -o bevel.png
    "$@" normal photo.jpg --blur 1.5 --kernel scharr --strength auto --wrap xy --depth 16 -o deep.png
    "$@" convert deep.png --force --strength 2 --rotate 90 --resize 70% -o turned.png
    "$@" blend deep.png bevel.png -o blended.png
    "$@" decode bevel.png -o vectors.csv
    "$@" decode deep.png -o vectors.pfm
    "$@" encode vectors.pfm --encoding ag -o encoded.png
    "$@" pack --specular wall/wall_h.png --gloss wall/wall.png:luma -o packed.png
    "$@" unpack packed.png -o 'unpacked_{channel}.png'
    "$@" check --format json deep.png wall/wall_h.png bevel.png >check.json
    "$@" schema >schema.json
}

run_in() (
    mkdir -p "$1" && cd "$1" && shift
    cp -R "$examples"/*/ ../photo.jpg .
    maps "$@"
    light "$@"
)

rm -rf "$folder" && mkdir -p "$folder"
/usr/bin/python3 -c 'import sys, PIL.Image
PIL.Image.open(sys.argv[1]).convert("RGB").save(sys.argv[2])' "$examples/wall/wall.png" "$folder/photo.jpg"
run_in "$folder/native" "$native"
run_in "$folder/other" "$@"
diff -rq "$folder/native" "$folder/other"
echo "The same pixels: $("$@" --version), $folder"
