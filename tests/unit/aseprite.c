#include "document/document.h"

#include "support/aseprite_files.h"
#include "support/documents.h"
#include "support/metered.h"

#include <math.h>
#include <string.h>

static const uint8_t red[] = {255, 0, 0, 255}, green[] = {0, 255, 0, 255},
                     blue[] = {0, 0, 255, 255};

static struct ase_cel dot(int layer, int x, const void *pixel)
{
    return (struct ase_cel){layer, x, .width = 1, .height = 1, .pixels = pixel};
}

static wick_view flatten(const struct ase_file *file, int frame)
{
    ase_save(file, "a.aseprite");
    return draw_frame("a.aseprite", NULL, frame);
}

/* The W3C's formulas for the modes that work on each channel, in the file's order. */
static double expected_blend(int mode, double b, double s)
{
    const double lightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double results[] = {s,
                              b * s,
                              b + s - b * s,
                              b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                              fmin(b, s),
                              fmax(b, s),
                              b / (1 - s),
                              1 - (1 - b) / s,
                              s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                              b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lightest - b),
                              fabs(b - s),
                              b + s - 2 * b * s,
                              [16] = b + s,
                              b - s,
                              b / s};
    return fmin(fmax(results[mode], 0), 1);
}

START_TEST(blend_modes_follow_their_formulas)
{
    const uint8_t below[] = {40, 120, 210, 255}, above[] = {200, 60, 150, 255};
    struct ase_file *file = ase_begin(1, 1, 32, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"below"});
    ase_layer(file, (struct ase_layer){"above", .mode = _i});
    ase_cel(file, dot(0, 0, below));
    ase_cel(file, dot(1, 0, above));
    const wick_view view = flatten(file, 0);
    const double weights[] = {0.3, 0.59, 0.11};
    const bool is_hsl = _i >= 12 && _i <= 15;
    double luminosity_error = 0;
    for (int i = 0; i < 3; i++) {
        luminosity_error += weights[i] * (sample_at(view, 0, 0, i) - (_i == 15 ? above : below)[i]);
        if (!is_hsl)
            ck_assert_double_eq_tol(sample_at(view, 0, 0, i),
                                    255 * expected_blend(_i, below[i] / 255.0, above[i] / 255.0),
                                    1.5);
    }
    ck_assert(!is_hsl || fabs(luminosity_error) < 1);
}

static struct ase_file *layered_sprite(void)
{
    struct ase_file *file = ase_begin(4, 1, 32, false);
    ase_frame(file, 70);
    ase_layer(file, (struct ase_layer){"body"});
    ase_layer(file, (struct ase_layer){"drafts", .hidden = true, .kind = 1});
    ase_layer(file, (struct ase_layer){"sketch", .depth = 1});
    ase_layer(file, (struct ase_layer){"hat", .fade = 127});
    ase_tag(file, "nod", 0, 1, 2);
    ase_cel(file, dot(0, 0, red));
    ase_cel(file, dot(2, 1, green));
    ase_cel(file, (struct ase_cel){3, 2, .fade = 127, .width = 1, .height = 1, .pixels = blue,
                                   .raw = true});
    ase_frame(file, 0);
    ase_cel(file, (struct ase_cel){0, 0, .z_index = 3, .linked_frame = 0});
    ase_cel(file, dot(3, 0, blue));
    return file;
}

START_TEST(layers_and_cels_keep_their_visibility_opacity_links_and_order)
{
    const wick_view first = flatten(layered_sprite(), 0);
    ck_assert_uint_eq(color_at(first, 0, 0), 0xff0000ff);
    ck_assert_uint_eq(color_at(first, 1, 0), 0);
    ck_assert_uint_eq(color_at(first, 2, 0), 0x0000ff40);
    ck_assert_uint_eq(color_at(draw_frame("a.aseprite", NULL, 1), 0, 0), 0xff0000ff);
    ck_assert_uint_eq(color_at(draw_frame("a.aseprite", "sketch", 0), 1, 0), 0x00ff00ff);
    assert_fails(try_frame(context, "a.aseprite", "cape", 0, EVERY_LAYER, NULL, &report),
                 WICK_ERROR_DATA, "\"sketch\", \"hat\"");
}

START_TEST(durations_and_tags_are_read)
{
    ase_save(layered_sprite(), "a.ase");
    struct document *document;
    assert_ok(document_open(context, "a.ase", NULL, &document, &report));
    const struct timeline timeline = document->timeline;
    ck_assert(timeline.frame_count == 2 && timeline.durations[0] == 70 &&
              timeline.durations[1] == 100);
    ck_assert(timeline.tag_count == 1 && timeline.tags->last == 1 &&
              timeline.tags->direction == TAG_PINGPONG);
    ck_assert_str_eq(timeline.tags->name, "nod");
    document_close(document);
}

START_TEST(a_group_is_flattened_first_only_if_the_file_says_so)
{
    struct ase_file *file = ase_begin(1, 1, 32, _i);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"group", .kind = 1, .fade = 127});
    ase_layer(file, (struct ase_layer){"a", .depth = 1});
    ase_layer(file, (struct ase_layer){"b", .depth = 1});
    ase_cel(file, dot(1, 0, red));
    ase_cel(file, dot(2, 0, green));
    ck_assert_uint_eq(color_at(flatten(file, 0), 0, 0), _i ? 0x00ff0080 : 0x00ff00ff);
}

static struct ase_file *indexed_tilemap(bool background)
{
    static const uint8_t colors[][4] = {
        {9, 9, 9, 255}, {1, 0, 0, 255}, {2, 0, 0, 255}, {3, 0, 0, 255}};
    static const uint8_t tiles[] = {0, 0, 0, 0, 1, 2, 3, 0};
    static const uint32_t cells[] = {1, 0x80000001, 0x20000001, 0};
    struct ase_file *file = ase_begin(8, 2, 8, false);
    ase_frame(file, 100);
    ase_palette(file, colors, 4);
    ase_tileset(file, 2, 2, tiles);
    ase_layer(file, (struct ase_layer){"ground", .background = background});
    ase_layer(file, (struct ase_layer){"tiles", .kind = 2});
    ase_cel(file, (struct ase_cel){1, .width = 4, .height = 1, .pixels = cells, .tilemap = true});
    return file;
}

START_TEST(tiles_flip_and_the_transparent_index_shows_on_a_background)
{
    const wick_view view = flatten(indexed_tilemap(_i), 0);
    const char *const rows[] = {"12211300", "30032000"};
    for (int i = 0; i < 16; i++) {
        const uint32_t index = rows[i / 8][i % 8] - '0';
        ck_assert_uint_eq(color_at(view, i % 8, i / 8), index ? index << 24 | 255
                                                        : _i  ? 0x090909ff
                                                              : 0);
    }
}

START_TEST(grey_is_read_and_cels_are_cut_at_the_canvas)
{
    struct ase_file *file = ase_begin(1, 1, 16, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"a"});
    ase_cel(file,
            (struct ase_cel){0, -1, .width = 3, .height = 1, .pixels = "\x10\xff\x20\x80\x30\xff"});
    ck_assert_uint_eq(color_at(flatten(file, 0), 0, 0), 0x20202080);
}

static wick_status try_sprite(wick_context *with, void *path)
{
    return try_frame(with, path, NULL, 0, EVERY_LAYER, NULL, &report);
}

START_TEST(a_file_cut_anywhere_or_with_a_damaged_cel_is_refused)
{
    struct ase_file *file = indexed_tilemap(false);
    for (size_t count = 6; count < file->count; count++) {
        write_bytes("a.ase", file->bytes, count);
        assert_fails(try_sprite(context, "a.ase"), WICK_ERROR_DATA, "a.ase");
    }
    file->bytes[file->count - 1] ^= 1;
    ase_save(file, "a.ase");
    assert_fails(try_sprite(context, "a.ase"), WICK_ERROR_DATA, "in frame 1, a cel's pixels");
}

START_TEST(a_small_file_that_claims_a_huge_size_is_refused)
{
    struct ase_file *file = ase_begin(65535, 65535, 32, false);
    ase_frame(file, 100);
    ase_save(file, "a.ase");
    assert_fails(try_sprite(context, "a.ase"), WICK_ERROR_LIMIT, "65535x65535");
    file = ase_begin(23000, 23000, 32, false);
    ase_frame(file, 100);
    ase_save(file, "a.ase");
    assert_fails(try_sprite(context, "a.ase"), WICK_ERROR_DATA, "claims to be 23000x23000");
    file = ase_begin(8, 8, 32, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"a"});
    const size_t cel_size = file->count + 22;
    ase_cel(file, dot(0, 0, red));
    file->bytes[cel_size + 1] = file->bytes[cel_size + 3] = 255;
    ase_save(file, "a.ase");
    assert_fails(try_sprite(context, "a.ase"), WICK_ERROR_DATA, "claims more pixels");
}

START_TEST(an_export_keeps_the_colour_profile)
{
    const char profile[132] = "\0\0\0\x84............RGB ";
    struct ase_file *file = ase_begin(2, 2, 32, false);
    ase_frame(file, 100);
    ase_profile(file, profile, sizeof profile);
    ase_profile(file, profile, sizeof profile);
    ase_save(file, "a.ase");
    /* A WebP holds it uncompressed. */
    assert_ok(wick_export(context, wick_from_file("a.ase"), NULL, wick_to_file("a.webp"), &report));
    size_t count;
    const char *bytes = read_bytes("a.webp", &count);
    ck_assert_ptr_nonnull(memmem(bytes, count, profile, sizeof profile));
    fail_each_allocation(1, try_sprite, "a.ase");
}

START_TEST(any_allocation_may_fail)
{
    struct ase_file *file = _i ? layered_sprite() : indexed_tilemap(true);
    ase_slice(file, "hit", 0, &(wick_rect){0, 0, 1, 1}, 1);
    ase_save(file, "a.ase");
    fail_each_allocation(1, try_sprite, "a.ase");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, blend_modes_follow_their_formulas, 0, 19);
    tcase_add_test(tests, layers_and_cels_keep_their_visibility_opacity_links_and_order);
    tcase_add_test(tests, durations_and_tags_are_read);
    tcase_add_loop_test(tests, a_group_is_flattened_first_only_if_the_file_says_so, 0, 2);
    tcase_add_loop_test(tests, tiles_flip_and_the_transparent_index_shows_on_a_background, 0, 2);
    tcase_add_test(tests, grey_is_read_and_cels_are_cut_at_the_canvas);
    tcase_add_test(tests, a_file_cut_anywhere_or_with_a_damaged_cel_is_refused);
    tcase_add_test(tests, a_small_file_that_claims_a_huge_size_is_refused);
    tcase_add_test(tests, an_export_keeps_the_colour_profile);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
