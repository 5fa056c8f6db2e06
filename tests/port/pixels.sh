#!/bin/sh
# pixels.sh FOLDER NATIVE COMMAND... runs one script with the native program and with another build,
# and fails unless they write the same pixels.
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
    for model in 'phong", "space": "linear", "camera": [9, 9, 99]' 'ags"'; do
        echo "{\"model\": \"$model, \"lights\": [{\"position\": [60, 60, 20], \"radius\": 70}]}" |
            "$@" bake - wall/wall.png --normal wall/wall_n.png -o - >"${model%%\"*}.png"
    done
    "$@" bake shield/shield.json shield/shield.png --depth 16 -o shield16.png
    "$@" preview bevel.png -o preview.png
}

maps() {
    "$@" normal sprites/knight.png --bevel auto -o bevel.png
    "$@" normal photo.jpg --blur 1.5 --kernel scharr --strength auto --wrap xy --depth 16 -o deep.png
    "$@" convert deep.png --force --strength 2 --rotate 90 --resize 70% -o turned.png
    "$@" normal sprites/knight.png --auto --depth 16 -o auto.png
    "$@" normal --left wall/wall.png --top wall/wall_h.png --snap 17 -o side_lit.png
    "$@" height auto.png -o height.png
    "$@" occlusion wall/wall_h.png --radius 50 --wrap xy --depth 16 -o occlusion.png
    "$@" specular photo.jpg --blur 1 --levels 20,200,1.5 --depth 16 -o specular.png
    "$@" blend deep.png bevel.png -o blended.png
    "$@" decode bevel.png -o vectors.csv
    "$@" decode deep.png -o vectors.pfm
    "$@" encode vectors.pfm --encoding ag -o encoded.png
    "$@" pack --specular wall/wall_h.png --gloss wall/wall.png:luma -o packed.png
    "$@" unpack packed.png -o 'unpacked_{channel}.png'
    "$@" check --format json deep.png wall/wall_h.png bevel.png >check.json
    "$@" schema >schema.json
}

# Each format and each library that the commands above do not reach.
formats() {
    "$@" bake shield/shield.json shield/shield.png --background '#445566' -o fitted.gif
    "$@" bake sprites/ega.json sprites/knight.png -o exact.gif
    "$@" export fitted.gif -o frames.webp
    "$@" export frames.webp --sheet -o frames.png
    for file in photo.webp photo.tga photo.bmp level.tmx; do "$@" export $file -o $file.png; done
    "$@" export photo.jpg --compress small -o - >small.bin
}

# ISA-L and libwebp compress differently on different processors. So such a file is read and written
# again by the native program, which leaves only a difference in the pixels.
write_again() {
    for file in $(cd "$folder/native" && find . -name '*.png' -o -name '*.webp'); do
        if cmp -s "$folder/native/$file" "$folder/other/$file"; then continue; fi
        for copy in "$folder/native/$file" "$folder/other/$file"; do
            "$native" export "$copy" -o - >"$copy.again"
            rm "$copy"
        done
    done
}

run_in() (
    mkdir -p "$1" && cd "$1" && shift
    cp -R "$examples"/*/ ../inputs/* .
    maps "$@"
    light "$@"
    formats "$@"
)

rm -rf "$folder" && mkdir -p "$folder/inputs"
/usr/bin/python3 -c 'import sys, PIL.Image
for kind in "jpg", "webp", "tga", "bmp":
    PIL.Image.open(sys.argv[1]).convert("RGB").save(f"{sys.argv[2]}/photo.{kind}")' \
    "$examples/wall/wall.png" "$folder/inputs"
# The layer is the tiles 2 and 1, in a Zstandard frame of one uncompressed block.
cat >"$folder/inputs/level.tmx" <<END
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="photo.tga"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="base64" compression="zstd">
  $(printf '\050\265\057\375\040\010\101\0\0\2\0\0\0\1\0\0\0' | base64)
 </data></layer>
</map>
END
run_in "$folder/native" "$native"
run_in "$folder/other" "$@"
write_again
diff -rq "$folder/native" "$folder/other"
echo "The same pixels: $("$@" --version), $folder"
