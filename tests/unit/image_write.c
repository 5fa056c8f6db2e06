#include "support/libpng_size.h"
#include "support/metered.h"
#include "support/pictures.h"
#include "support/png_files.h"

#include "base/text.h"
#include "base/view.h"
#include "job/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef int painter(int x, int y, int channel);

static int scatter(int a, int b, int c)
{
    uint32_t bits =
        (uint32_t)a * 0x9e3779b1u + (uint32_t)b * 0x85ebca77u + (uint32_t)c * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return (int)((bits ^ bits >> 13) * 0x297a2d39u >> 24);
}

static int photo(int x, int y, int channel)
{
    return (int)(110 + 70 * sin(x / 31.0 + channel) * cos(y / 19.0)) + scatter(x, y, channel) / 16;
}

static int flat(int x, int y, int channel)
{
    (void)x, (void)y;
    return channel == 2 ? 255 : 128;
}

static int discs(int x, int y, int channel)
{
    return hypot(x % 150 - 75, y % 130 - 65) < 60 ? scatter(x / 150, y / 130, channel) : 255;
}

static int pixel_art(int x, int y, int channel)
{
    return scatter(scatter(x / 3, y / 3, 0) % 8, channel, 0);
}

static int small_tiles(int x, int y, int channel)
{
    return photo(x % 32, y % 32, channel);
}

static int wide_tiles(int x, int y, int channel)
{
    return photo(x % 256, y, channel);
}

static int stacked_tiles(int x, int y, int channel)
{
    return photo(x, y % 12, channel);
}

static int glow(int x, int y, int channel)
{
    return (int)((255 - 60 * channel) * pow(fmax(1 - hypot(x - 256, y - 256) / 256, 0), 2));
}

static int smooth_normals(int x, int y, int channel)
{
    const double n[] = {0.5 * cos(x / 23.0) * cos(y / 31.0), 0.4 * sin(x / 23.0) * sin(y / 31.0),
                        1};
    return (int)(128 + 127.5 * n[channel % 3] / hypot(hypot(n[0], n[1]), 1) - (channel == 2));
}

static int gray_as_color(int x, int y, int channel)
{
    (void)channel;
    return photo(x, y, 0);
}

/* Stripes of each of the others, so that a picture needs every filter and compressor. */
static int medley(int x, int y, int channel)
{
    painter *const stripes[] = {photo, small_tiles, small_tiles, discs, glow, scatter};
    return stripes[y / 70 % 6](x, y, channel) & 255;
}

static wick_view paint(painter *brush, int width, int height, wick_format format)
{
    const wick_view view = test_view(width, height, format);
    const bool wide = format_depth(format) == 16;
    const int channels = format_channels(format);
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < width * channels; i++) {
            const int value = brush(i / channels, y, i % channels);
            view_row(view, y)[wide ? 2 * i : i] = (uint8_t)(value * (wide ? 3 : 1));
            if (wide)
                view_row(view, y)[2 * i + 1] = (uint8_t)value;
        }
    }
    return view;
}

static void assert_round_trip(wick_view view, wick_compress compress)
{
    written_size(view, compress);
    ck_assert_int_eq(view_difference(decode_png("sized.png"), view), 0);
    const wick_view read = load_view("sized.png");
    if (compress != WICK_COMPRESS_SMALL)
        ck_assert_int_eq(read.format, view.format == WICK_BGRA8 ? WICK_RGBA8 : view.format);
    ck_assert_int_eq(view_difference(read, view), 0);
}

START_TEST(every_format_survives_at_awkward_sizes)
{
    static const wick_size sizes[] = {{1, 1}, {2, 3}, {11, 9}, {32, 5}, {65, 7}, {131, 420}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_round_trip(paint(medley, sizes[i].width, sizes[i].height, _i), (i + _i) % 3);
}

START_TEST(the_longest_sides_and_upside_down_views_survive)
{
    assert_round_trip(random_view(1, WICK_MAX_SIDE, WICK_RGB8), WICK_COMPRESS_DEFAULT);
    assert_round_trip(random_view(WICK_MAX_SIDE, 9, WICK_GRAY8), WICK_COMPRESS_DEFAULT);
    const wick_view view = random_view(20, 10, WICK_RGB16);
    assert_round_trip((wick_view){view_row(view, 9), 17, 10, -view.stride, view.format},
                      WICK_COMPRESS_DEFAULT);
}

START_TEST(bytes_do_not_depend_on_threads_or_cpu)
{
    const wick_view view = paint(medley, 333, 500, _i ? WICK_RGB16 : WICK_RGB8);
    size_t count, other_count;
    save_view("first.png", view);
    const char *first = read_bytes("first.png", &count);
    for (int i = 0; i < 6; i++) {
        assert_ok(
            wick_image_write(test_context(i % 3, i + 1), view, wick_to_file("other.png"), &report));
        const char *other = read_bytes("other.png", &other_count);
        ck_assert(other_count == count && memcmp(first, other, count) == 0);
    }
}

/* The busiest rows have no repeats, so a sample of them says nothing about the rest. */
static int tiles_with_noise(int x, int y, int channel)
{
    return y % 128 < 16 ? scatter(x, y, channel) : small_tiles(x, y, channel);
}

static painter *const kinds[] = {photo,          flat,          discs,           pixel_art,
                                 small_tiles,    wide_tiles,    stacked_tiles,   glow,
                                 smooth_normals, gray_as_color, tiles_with_noise};

START_TEST(the_default_size_is_near_libpngs)
{
    assert_size_near_libpng(paint(kinds[_i], 700, 512, WICK_RGB8), "large");
    assert_size_near_libpng(paint(kinds[_i], 300, 300, WICK_RGB8), "medium");
    assert_size_near_libpng(paint(kinds[_i], 24, 24, WICK_RGBA8), "tiny");
    assert_size_near_libpng(paint(kinds[_i], 64, 64, WICK_RGBA8), "small");
}

START_TEST(small_is_no_larger_than_libpngs)
{
    assert_small_beats_libpng(paint(kinds[_i], 300, 300, WICK_RGB8), "large");
    assert_small_beats_libpng(paint(kinds[_i], 64, 64, WICK_RGBA8), "small");
}

/* Checks the pixels, the colour that alpha hides included, and returns PNG's colour type. */
static int type_when_small(wick_view view)
{
    assert_round_trip(view, WICK_COMPRESS_SMALL);
    return ((const uint8_t *)read_chunks("sized.png")->bytes)[9];
}

START_TEST(small_leaves_out_only_what_says_nothing)
{
    const wick_view view = paint(gray_as_color, 100, 100, _i ? WICK_RGBA16 : WICK_BGRA8);
    const int opaque = format_max(view.format);
    for (int i = 0; i < 100 * 100; i++)
        set_sample(view, i % 100, i / 100, 3, random_int(0, 255));
    ck_assert_int_eq(type_when_small(view), 4);
    for (int i = 0; i < 100 * 100; i++)
        set_pixel(view, i % 100, i / 100, i % 100 + i / 100, i % 100 + i / 100, i % 100 + i / 100,
                  opaque);
    ck_assert_int_eq(type_when_small(view), 0);
    for (int i = 0; i < 100; i++)
        set_pixel(view, i, 99, i, 3, 7, opaque);
    ck_assert_int_eq(type_when_small(view), 2);
    set_pixel(view, 99, 99, 1, 2, 3, opaque - 1);
    ck_assert_int_eq(type_when_small(view), 6);
    for (int i = 0; i < 100 * 100; i++)
        set_pixel(view, i % 100, i / 100, random_int(0, 3) * 60, random_int(0, 3) * 70, 9,
                  random_int(0, 1) * opaque);
    ck_assert_int_eq(type_when_small(view), _i ? 6 : 3);
}

/* Each band's matches reach into the one before, whichever compressor that one had. */
START_TEST(bands_from_different_compressors_join)
{
    const wick_view view = paint(small_tiles, 512, 1400, WICK_RGBA8);
    for (int y = 100; y < 1200; y += 350)
        view_copy(paint(pixel_art, 512, 170, WICK_RGBA8),
                  wick_view_crop(view, (wick_rect){0, y, 512, 170}));
    assert_round_trip(view, (wick_compress)_i);
}

START_TEST(a_large_flat_picture_pays_little_for_its_bands)
{
    assert_size_near_libpng(test_view(2048, 2048, WICK_RGB8), "black");
}

START_TEST(more_effort_gives_a_smaller_file)
{
    const wick_view view = paint(glow, 400, 400, WICK_RGB8);
    const size_t usual = written_size(view, WICK_COMPRESS_DEFAULT);
    ck_assert_uint_lt(written_size(view, WICK_COMPRESS_SMALL), usual);
    ck_assert_uint_gt(written_size(view, WICK_COMPRESS_FAST), usual);
}

static const uint8_t colors[][3] = {{9, 8, 7}, {200, 0, 100}, {0, 255, 0}};

static const struct chunk *write_with_palette(wick_view view)
{
    const struct image_info info = {.palette = {colors, COUNT_OF(colors)}};
    assert_ok(job_write_view(context, view, &info, wick_to_file("p.png"), &report));
    ck_assert_int_eq(view_difference(decode_png("p.png"), view), 0);
    return read_chunks("p.png");
}

START_TEST(a_palette_makes_an_indexed_png_where_that_holds_the_pixels)
{
    const wick_view view = test_view(255, 3, _i ? WICK_BGRA8 : WICK_RGBA8);
    set_pixel(view, 1, 1, 0, 255, 0, 255);
    set_pixel(view, 2, 1, 200, 0, 100, 77);
    const struct chunk *palette = find_chunk(write_with_palette(view), "PLTE");
    ck_assert_ptr_nonnull(palette);
    ck_assert_mem_eq(palette->bytes, colors, sizeof colors);
    for (int i = 0; i < 255 * 3; i++)
        set_pixel(view, i / 3, i % 3, colors[i % 3][0], colors[i % 3][1], colors[i % 3][2],
                  i / 3 + 1);
    ck_assert_ptr_null(find_chunk(write_with_palette(view), "PLTE"));
}

START_TEST(an_indexed_files_entries_keep_their_places)
{
    static const struct color_table table = {
        {{255, 0, 255, 0}, {1, 2, 3, 255}, {1, 2, 3, 255}, {4, 5, 6, 255}}, .count = 4};
    const struct image_info info = {.palette = {colors, COUNT_OF(colors)}, .table = &table};
    const wick_view view = test_view(3, 1, WICK_RGBA8);
    set_pixel(view, 1, 0, 4, 5, 6, 255);
    set_pixel(view, 2, 0, 9, 8, 7, 255);
    assert_ok(job_write_view(context, view, &info, wick_to_file("p.png"), &report));
    const struct chunk *palette = find_chunk(read_chunks("p.png"), "PLTE");
    ck_assert_uint_eq(palette->count, 15);
    ck_assert_mem_eq(palette->bytes, "\377\0\377\1\2\3\1\2\3\4\5\6\11\10\7", 15);
    ck_assert_mem_eq(decode_png("p.png").pixels, "\377\0\377\0\4\5\6\377\11\10\7\377", 12);
}

/* So many colours that some share a place in the hash table. */
START_TEST(a_full_index_is_written_and_read_on_every_cpu)
{
    wick_context *capped = test_context(_i % 3, 1);
    const wick_view all = random_view(255, 1, WICK_RGB8);
    const wick_view view = test_view(333, 5, _i < 3 ? WICK_RGB8 : WICK_BGRA8);
    for (int i = 0; i < view.width * view.height; i++) {
        const uint8_t *color = view_at(all, i < all.width ? i : random_int(0, all.width - 1), 0);
        set_pixel(view, i % view.width, i / view.width, color[0], color[1], color[2], 255);
    }
    const struct image_info info = {.palette = {colors, 1}};
    wick_image *read;
    assert_ok(job_write_view(capped, view, &info, wick_to_file("p.png"), &report));
    ck_assert_uint_eq(find_chunk(read_chunks("p.png"), "PLTE")->count, 768);
    ck_assert_int_eq(view_difference(decode_png("p.png"), view), 0);
    assert_ok(wick_image_read(capped, "p.png", &read, &report));
    ck_assert_int_eq(view_difference(keep_image(read), view), 0);
}

START_TEST(what_cannot_be_written_is_refused)
{
    const wick_view view = test_view(2, 2, WICK_RGB8);
    assert_fails(wick_image_write(context, view, wick_to_file("a.jpg"), &report), WICK_ERROR_USAGE,
                 ".jpg");
    assert_fails(wick_image_write(context, view, (wick_sink){0}, &report), WICK_ERROR_USAGE,
                 "sink");
    assert_fails(
        wick_image_write(context, test_view(1, 1, WICK_RGB_FLOAT), wick_to_file("a.png"), &report),
        WICK_ERROR_USAGE, "vectors");
    ck_assert_int_eq(count_files(), 0);
    save_view("/dev/null", view);
    save_view("v1.2/plain", view);
    save_view("LOUD.PNG", view);
}

static wick_status write_small(wick_context *with, void *view)
{
    return wick_image_write(with, *(wick_view *)view,
                            (wick_sink){"out.png", .compress = WICK_COMPRESS_SMALL}, &report);
}

START_TEST(running_out_of_memory_leaves_no_file)
{
    wick_view view = paint(photo, 20, 20, WICK_RGB8);
    fail_each_allocation(1, write_small, &view);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_format_survives_at_awkward_sizes, 0, WICK_RGB_FLOAT);
    tcase_add_test(tests, the_longest_sides_and_upside_down_views_survive);
    tcase_add_loop_test(tests, bytes_do_not_depend_on_threads_or_cpu, 0, 2);
    tcase_add_loop_test(tests, the_default_size_is_near_libpngs, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, small_is_no_larger_than_libpngs, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, small_leaves_out_only_what_says_nothing, 0, 2);
    tcase_add_loop_test(tests, bands_from_different_compressors_join, 0, 3);
    tcase_add_test(tests, a_large_flat_picture_pays_little_for_its_bands);
    tcase_add_test(tests, more_effort_gives_a_smaller_file);
    tcase_add_loop_test(tests, a_palette_makes_an_indexed_png_where_that_holds_the_pixels, 0, 2);
    tcase_add_loop_test(tests, a_full_index_is_written_and_read_on_every_cpu, 0, 6);
    tcase_add_test(tests, an_indexed_files_entries_keep_their_places);
    tcase_add_test(tests, what_cannot_be_written_is_refused);
    tcase_add_test(tests, running_out_of_memory_leaves_no_file);
}
