#include "support/animations.h"
#include "support/aseprite_files.h"
#include "support/metered.h"
#include "support/pictures.h"

#include "base/text.h"
#include "document/palette/palette.h"

#include <string.h>

static wick_status try_palette_with(wick_context *with, void *path)
{
    wick_palette palette = {0};
    const wick_status status = palette_read(with, path, &palette, &report);
    palette_free(with, palette);
    return status;
}

static wick_status try_palette(const char *path)
{
    return try_palette_with(context, (void *)path);
}

static void assert_orange_and_navy(const char *path)
{
    static const uint8_t wanted[2][3] = {{255, 163, 0}, {0, 8, 64}};
    wick_palette palette;
    assert_ok(palette_read(context, path, &palette, &report));
    ck_assert_int_eq(palette.count, 2);
    ck_assert_mem_eq(palette.colors, wanted, sizeof wanted);
    palette_free(context, palette);
    fail_each_allocation(1, try_palette_with, (void *)path);
}

START_TEST(text_palettes_are_read_as_people_save_them)
{
    static const char *const files[][2] = {
        {"a.gpl", "GIMP Palette\nName: Dusk\nColumns: 2\n#\n255 163   0\tOrange\n  0   8  64\n"},
        {"b.GPL",
         "\xef\xbb\xbfGIMP Palette\r\nChannels: RGBA\r\n\r\n255 163 0 255 caf\xe9\r\n0\t8\t64 255"},
        {"c.hex", "ffa300\n000840\nffa300\n"},
        {"d.hex", "\xef\xbb\xbf#FFA300 \r\r 000840"},
        {"e.gpl", "GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n255 163 0 255\n0 8 64 1\n"},
        {"f.gpl", "GIMP Palette\n255 163 0\t0\n0 8 64\t1\n"},
        {"g.pal", "JASC-PAL\r\n0100\r\n2\r\n255 163 0\r\n0 8 64\r\n"},
        {"h.PAL", "JASC-PAL\n0100\n3\n9 9 9 0\n255 163 0 255\n0 8 64 255\n\n"},
        {"i.txt", ";paint.net Palette File\r\n00FFFFFF\r\nFFFFA300 ; orange\r\n80000840\r\n"},
        {"j.txt", "#ffa300\n000840\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i][0], files[i][1]);
        assert_orange_and_navy(files[i][0]);
    }
}

START_TEST(an_image_gives_its_visible_colours_at_either_depth)
{
    for (int scale = 1; scale <= 257; scale += 256) {
        const wick_view view = test_view(2, 2, scale == 1 ? WICK_RGBA8 : WICK_RGBA16);
        fill_view(view, 255 * scale, 163 * scale, 0, 255 * scale);
        set_pixel(view, 1, 0, 9, 9, 9, 0);
        set_pixel(view, 0, 1, 0, 8 * scale, 64 * scale, scale);
        save_view("a.png", view);
        assert_orange_and_navy("a.png");
    }
}

START_TEST(adobe_swatches_are_read_through_their_groups_and_refused_when_cut)
{
    /* The floats are 1, 0.64 and 0; and then 0, 1/32 and 1/4. */
    char file[] = "ASEF\0\1\0\0\0\0\0\4"
                  "\xc0\1\0\0\0\6\0\2\0g\0\0"
                  "\0\1\0\0\0\x18\0\2\0o\0\0RGB \x3f\x80\0\0\x3f\x23\xd7\x0a\0\0\0\0\0\2"
                  "\xc0\2\0\0\0\0"
                  "\0\1\0\0\0\x14\0\0RGB \0\0\0\0\x3d\0\0\0\x3e\x80\0\0\0\2";
    write_bytes("a.ase", file, sizeof file - 1);
    assert_orange_and_navy("a.ase");
    for (size_t kept = 4; kept < sizeof file - 1; kept++) {
        write_bytes("a.ase", file, kept);
        assert_fails(try_palette("a.ase"), WICK_ERROR_DATA, "damaged Adobe swatch");
    }
    memcpy(memmem(file, sizeof file, "RGB ", 4), (char[]){'C', 'M', 'Y', 'K'}, 4);
    write_bytes("a.ase", file, sizeof file - 1);
    assert_fails(try_palette("a.ase"), WICK_ERROR_DATA, "CMYK");
}

START_TEST(an_animation_gives_the_colours_of_all_its_frames)
{
    const wick_view frames[] = {test_view(1, 1, WICK_RGB8), test_view(1, 1, WICK_RGB8)};
    fill_view(frames[0], 255, 163, 0, 255);
    fill_view(frames[1], 0, 8, 64, 255);
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 2, 10}));
    assert_orange_and_navy("a.gif");
}

START_TEST(an_aseprite_file_gives_its_palette_without_the_transparent_entry)
{
    static const uint8_t colors[3][4] = {{0, 0, 0, 255}, {255, 163, 0, 255}, {0, 8, 64, 255}};
    struct ase_file *file = ase_begin(1, 1, 8, false);
    ase_frame(file, 100);
    ase_palette(file, colors, 3);
    ase_layer(file, (struct ase_layer){"art"});
    ase_save(file, "a.ase");
    assert_orange_and_navy("a.ase");
}

START_TEST(another_kind_of_file_is_named_with_the_kinds_that_are_wanted)
{
    static const char *const files[][3] = {
        {"a.act", "abc", "Photoshop colour table, which wick cannot read; use a GIMP .gpl"},
        {"a.pal", "RIFF....PAL data", "Microsoft (RIFF) palette"},
        {"a.pal", "abcdef", "not a JASC palette"},
        {"a.pal", "JASC-PAL\n0100\n16\n1 2 3\n", "its header says 16"},
        {"a.css", ":root { --orange: #ffa300; }", "not a palette that wick knows; use a GIMP .gpl"},
    };
    write_text(files[_i][0], files[_i][1]);
    assert_fails(try_palette(files[_i][0]), WICK_ERROR_DATA, files[_i][2]);
}

START_TEST(a_bad_line_is_given_by_number)
{
    static const char *const files[][2] = {
        {"a.gpl", "GIMP Palette\r\n1 2 3\r\n1 2 256\r\n"},
        {"a.gpl", "GIMP Palette\n\n1 2\n"},
        {"a.gpl", "GIMP Palette\n\n1 2 3.5\n"},
        {"a.hex", "000000\n\nfff\n"},
        {"a.hex", "000000\r\rffffffff\r"},
        {"a.pal", "JASC-PAL\n0100\n1 2 3\n"},
        {"a.txt", "; Dusk\nFF000000\nFF0000000\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i][0], files[i][1]);
        const wick_status status = try_palette(files[i][0]);
        ck_assert(report.count == 1 && report.faults->line == 3);
        assert_fails(status, WICK_ERROR_DATA, "expected");
    }
}

START_TEST(what_is_no_palette_is_refused)
{
    write_text("empty.gpl", "GIMP Palette\n");
    assert_fails(try_palette("empty.gpl"), WICK_ERROR_DATA, "no colours");
    write_bytes("wide.hex", "f\0f\0", 4);
    assert_fails(try_palette("wide.hex"), WICK_ERROR_DATA, "UTF-16");
    assert_fails(try_palette("gone.hex"), WICK_ERROR_FILE, "gone.hex");
}

START_TEST(a_palette_has_up_to_4096_colours)
{
    const wick_view view = test_view(WICK_MAX_PALETTE + 1, 1, WICK_RGB8);
    for (int x = 0; x < view.width; x++)
        set_pixel(view, x, 0, x / 256, 0, x % 256, 255);
    save_view("over.png", view);
    save_view("full.png", wick_view_crop(view, (wick_rect){0, 0, WICK_MAX_PALETTE, 1}));
    assert_ok(try_palette("full.png"));
    assert_fails(try_palette("over.png"), WICK_ERROR_LIMIT, "4096 colours");
}

START_TEST(ega_is_two_thirds_of_each_primary_plus_a_third_when_bright)
{
    for (int i = 0; i < 16; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const bool is_brown = i == 6 && channel == 1;
            const int level = 170 * (i >> (2 - channel) & 1) + 85 * (i >> 3);
            ck_assert_int_eq(palette_ega.colors[i][channel], is_brown ? 85 : level);
        }
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, text_palettes_are_read_as_people_save_them);
    tcase_add_test(tests, an_image_gives_its_visible_colours_at_either_depth);
    tcase_add_test(tests, adobe_swatches_are_read_through_their_groups_and_refused_when_cut);
    tcase_add_test(tests, an_animation_gives_the_colours_of_all_its_frames);
    tcase_add_test(tests, an_aseprite_file_gives_its_palette_without_the_transparent_entry);
    tcase_add_loop_test(tests, another_kind_of_file_is_named_with_the_kinds_that_are_wanted, 0, 5);
    tcase_add_test(tests, a_bad_line_is_given_by_number);
    tcase_add_test(tests, what_is_no_palette_is_refused);
    tcase_add_test(tests, a_palette_has_up_to_4096_colours);
    tcase_add_test(tests, ega_is_two_thirds_of_each_primary_plus_a_third_when_bright);
}
