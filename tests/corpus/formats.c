/* Public GIF, WebP and Photoshop files, against their references. */
#include "support/animations.h"
#include "support/documents.h"
#include "support/pictures.h"
#include "support/png_files.h"
#include "support/refusals.h"

#include "base/text.h"
#include "base/view.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char *in_corpus(const char *name)
{
    return corpus_path(test_format("other-formats/%s", name));
}

static glob_t find_files(const char *pattern, size_t count)
{
    glob_t found;
    ck_assert_int_eq(glob(in_corpus(pattern), 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, count);
    return found;
}

/* A .conf file names each frame's pixels, and gives its delay in hundredths. */
START_TEST(each_gif_of_the_suite_has_the_frames_that_its_notes_name)
{
    glob_t found = find_files("gif/*.gif", 30);
    for (char **path = found.gl_pathv; *path; path++) {
        const struct test_animation shown = load_animation(*path);
        const char *notes =
            read_bytes(test_format("%.*sconf", (int)strlen(*path) - 3, *path), NULL);
        int count = 0, delays = 0;
        for (const char *at = notes; (at = strstr(at, "\ndelay = ")); at++)
            delays += (int)strtol(at + 9, NULL, 10);
        for (const char *at = notes; (at = strstr(at, "\npixels = ")); at++, count++) {
            ck_assert_msg(count < shown.count, "%s", *path);
            const wick_view frame = shown.frames[count];
            const char *name = test_format("gif/%.*s", (int)strcspn(at + 10, "\n"), at + 10);
            const wick_view wanted = view_packed(read_bytes(in_corpus(name), NULL), frame.width,
                                                 frame.height, WICK_RGBA8);
            ck_assert_msg(count_different(frame, wanted, 0) == 0, "%s, frame %d", *path, count);
        }
        ck_assert_int_eq(shown.count, count);
        if (count > 1)
            ck_assert_double_eq_tol(count / shown.fps, delays / 100.0, 1e-9);
    }
    globfree(&found);
}

/* Pillow's own copy of the pixels, as RGBA. */
static wick_view by_pillow(const char *path)
{
    run_ok("/usr/bin/python3 -c \"import sys; from PIL import Image;"
           "Image.open(sys.argv[1]).convert('RGBA').save('pillow.png', compress_level=0)\" '%s'",
           path);
    return decode_png("pillow.png");
}

START_TEST(each_still_webp_reads_as_in_pillow)
{
    glob_t found = find_files("webp/golang/*.webp", 15);
    for (char **path = found.gl_pathv; *path; path++)
        ck_assert_msg(count_different(load_view(*path), by_pillow(*path), 0) == 0, "%s", *path);
    globfree(&found);
}

START_TEST(each_lossless_webp_animation_equals_its_source)
{
    const struct test_animation noise =
        load_animation(in_corpus("webp/image_webp/random_lossless.webp"));
    ck_assert_int_eq(noise.count, 3);
    for (int i = 0; i < 3; i++) {
        const char *name = test_format("webp/image_webp/random_lossless-%d.png", i + 1);
        /* The later references are a level off from libwebp's frames, in Pillow too. */
        ck_assert_int_le(view_difference(noise.frames[i], decode_png(in_corpus(name))), i > 0);
    }
    static const char *const pairs[][2] = {{"run.gif", "run.derived.webp"},
                                           {"eyeroll.gif", "eyeroll.lossless.derived.webp"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const struct test_animation gif =
            load_animation(in_corpus(test_format("webp/gophers/%s", pairs[i][0])));
        const struct test_animation webp =
            load_animation(in_corpus(test_format("webp/gophers/%s", pairs[i][1])));
        ck_assert(gif.count > 1 && gif.count == webp.count && gif.plays == webp.plays);
        ck_assert_double_eq_tol(gif.fps, webp.fps, 1e-9);
        for (int frame = 0; frame < gif.count; frame++)
            ck_assert_int_eq(count_different(gif.frames[frame], webp.frames[frame], 0), 0);
    }
}

/* Pillow gives the merged picture as it is stored, on white. */
START_TEST(a_translucent_psd_gives_its_stored_picture_when_put_back_on_white)
{
    static const char *const names[] = {"psd/pixel-layer.psd", "psd/transparentbg-gimp.psd"};
    const wick_view ours = load_view(in_corpus(names[_i])),
                    stored = by_pillow(in_corpus(names[_i]));
    int translucent = 0;
    for (int at = 0; at < ours.width * ours.height; at++) {
        const int x = at % ours.width, y = at / ours.width, alpha = sample_at(ours, x, y, 3);
        translucent += alpha > 0 && alpha < 255;
        for (int c = 0; c < 3; c++) {
            const int on_white = (sample_at(ours, x, y, c) * alpha + 127) / 255 + 255 - alpha;
            ck_assert_int_le(abs(on_white - sample_at(stored, x, y, c)), 1);
        }
    }
    ck_assert_int_gt(translucent, 50);
}

/* Its one layer is level 66 or 67. ImageMagick leaves the white in a grey merged picture. */
START_TEST(a_translucent_grey_psd_has_its_layers_colour)
{
    const wick_view ours = load_view(in_corpus("psd/gray0.psd"));
    ck_assert_int_eq(ours.format, WICK_GRAY_ALPHA8);
    const wick_view layer = duplicate_view(ours);
    for (int at = 0; at < ours.width * ours.height; at++)
        set_sample(layer, at % ours.width, at / ours.width, 0, 66);
    ck_assert_int_eq(count_different(ours, layer, 2), 0);
}

START_TEST(psd_files_that_differ_from_the_usual_are_understood)
{
    const char *indexed = in_corpus("psd/4x4_8bit_index_color.psd");
    ck_assert_int_eq(view_difference(load_view(indexed), by_pillow(indexed)), 0);
    ck_assert_int_eq(load_view(in_corpus("psd/4x4_8bit_rgba.psd")).format, WICK_RGB8);
    assert_refused((char *)in_corpus("psd/pixel-layer-no-composite.psd"), WICK_ERROR_DATA,
                   "no merged picture");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_gif_of_the_suite_has_the_frames_that_its_notes_name);
    tcase_add_test(tests, each_still_webp_reads_as_in_pillow);
    tcase_add_test(tests, each_lossless_webp_animation_equals_its_source);
    tcase_add_loop_test(tests, a_translucent_psd_gives_its_stored_picture_when_put_back_on_white, 0,
                        2);
    tcase_add_test(tests, a_translucent_grey_psd_has_its_layers_colour);
    tcase_add_test(tests, psd_files_that_differ_from_the_usual_are_understood);
}
