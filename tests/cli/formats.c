/* GIF and WebP files as other programs read them, and files that wick refuses by name. */
#include "support/pictures.h"

#include "base/text.h"

/* Prints the frame count, the length in milliseconds, and the largest difference from the frames in
 * the files 0.png, 1.png and so on, leaving out colour under alpha 0. */
static const char compare[] =
    "import sys\n"
    "from PIL import Image, ImageChops, ImageSequence\n"
    "flat = lambda image: image.convert('RGBA').convert('RGBa').split()\n"
    "length = worst = 0\n"
    "for i, frame in enumerate(ImageSequence.Iterator(Image.open(sys.argv[1]))):\n"
    "    for a, b in zip(flat(frame), flat(Image.open(f'{i}.png'))):\n"
    "        worst = max(worst, ImageChops.difference(a, b).getextrema()[1])\n"
    "    length += frame.info['duration']\n"
    "print(i + 1, length, worst)\n";

START_TEST(pillow_and_ffmpeg_play_a_lit_sprite_as_it_was_baked)
{
    write_text("compare.py", compare);
    write_text("s.json", "{\"style\": {\"palette\": \"ega\"}, \"animation\": {\"frames\": 6, "
                         "\"fps\": 12}, \"lights\": [{\"radius\": 60, \"intensity\": 2, "
                         "\"position\": {\"keys\": [[0, [0, 0, 20]], [0.5, [38, 40, 20]]]}}]}");
    run_ok("for out in %%d.png a.gif a.webp; do wick bake s.json '%s' --normal auto -o $out; done",
           project_path("testdata/sprites/knight.png"));
    ck_assert_str_eq(run_ok("/usr/bin/python3 compare.py a.gif"), "6 500 0\n");
    ck_assert_str_eq(run_ok("/usr/bin/python3 compare.py a.webp"), "6 500 0\n");
    run_ok("wick export a.gif -o b.gif && cat a.gif | wick export - -o c.gif && cmp b.gif c.gif");
    ck_assert_str_eq(run_ok("/usr/bin/python3 compare.py c.gif"), "6 500 0\n");
    run_ok("ffmpeg -v error -y -i a.gif -fps_mode passthrough -start_number 0 %%d.png");
    ck_assert_str_eq(run_ok("/usr/bin/python3 compare.py a.webp"), "6 500 0\n");
}

START_TEST(a_colour_profile_goes_into_a_webp_and_out_again)
{
    write_text("s.json", "{\"ambient\": 1}");
    write_text("tag.py",
               "import sys\n"
               "from PIL import Image\n"
               "profile = (201).to_bytes(4, 'big') + bytes(12) + b'RGB ' + bytes(range(181))\n"
               "Image.new('RGB', (2, 2)).save('a.png', icc_profile=profile)\n"
               "for path in sys.argv[1:]:\n"
               "    assert Image.open(path).info['icc_profile'] == profile\n");
    run_ok("/usr/bin/python3 tag.py && wick bake s.json a.png -o b.webp && "
           "wick bake s.json b.webp -o c.png && /usr/bin/python3 tag.py b.webp c.png");
}

START_TEST(a_foreign_format_is_named_with_a_way_to_convert_it)
{
    static const char *const files[][3] = {
        {"v/1\\001", "OpenEXR", "oiiotool"},
        {"II*\\000", "TIFF", "magick"},
        {"MM\\000+", "BigTIFF", "magick"},
        {"DDS |", "DDS", "magick"},
        {"\\253KTX 20", "KTX", "ktx extract"},
        {"<?xml version=\"1.0\"?>\\n<!-- Made by hand -->\\n<svg/>", "SVG", "rsvg-convert"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        run_ok("printf '%s' >art.png", files[i][0]);
        run_fails(1, files[i][1], "wick normal art.png -o n.png");
        run_fails(1, files[i][2], "wick normal art.png -o n.png");
    }
    ck_assert(!file_exists("n.png"));
}

/* Writing these again would lose colours, metadata or the lossy file's small size. */
START_TEST(a_gif_or_webp_is_not_changed_in_place)
{
    const char *path = _i ? "n.gif" : "n.webp";
    const wick_view flat = test_view(8, 8, WICK_RGB8);
    fill_view(flat, 128, 140, 254, 255);
    save_view(path, flat);
    run_ok("cp %s before", path);
    ck_assert_int_ne(run("wick convert %s --flip-green --in-place", path).status, 0);
    run_ok("cmp %s before", path);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pillow_and_ffmpeg_play_a_lit_sprite_as_it_was_baked);
    tcase_add_test(tests, a_colour_profile_goes_into_a_webp_and_out_again);
    tcase_add_test(tests, a_foreign_format_is_named_with_a_way_to_convert_it);
    tcase_add_loop_test(tests, a_gif_or_webp_is_not_changed_in_place, 0, 2);
}
