/* PNG and JPEG input, and files that are neither. */
#include "support/metered.h"
#include "support/pictures.h"
#include "support/png_files.h"
#include "support/refusals.h"

#include "base/text.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/exif.h"
#include "job/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <jpeglib.h>

#define CHUNK(name, text) ((struct chunk){name, text, sizeof(text) - 1})
#define PIXELS(text) deflated_chunk("IDAT", "", 0, text, sizeof(text) - 1)

static void flip_byte_after(const char *path, const char *mark, size_t offset)
{
    size_t count;
    char *bytes = read_bytes(path, &count), *found = memmem(bytes, count, mark, strlen(mark));
    ck_assert_ptr_nonnull(found);
    found[offset] ^= 1;
    write_bytes(path, bytes, count);
}

static const uint8_t *profile_of(const char *space)
{
    uint8_t *profile = test_memory(200);
    memcpy(profile + 16, space, 4);
    return profile;
}

static struct chunk profile_chunk(const char *space)
{
    return deflated_chunk("iCCP", "p\0", 3, profile_of(space), 200);
}

/* The chunks of a PNG in `format` that is written with the colour tags of `path`. */
static const struct chunk *hand_on(const char *path, const char *names, wick_format format)
{
    struct source *source;
    assert_ok(source_open(context, wick_from_file(path), &source, &report));
    ck_assert_str_eq(source_info(source)->color->names, names);
    assert_ok(job_write_view(context, test_view(1, 1, format), source_info(source),
                             wick_to_file("tagged.png"), &report));
    source_close(source);
    return read_chunks("tagged.png");
}

START_TEST(colour_chunks_change_no_sample)
{
    const struct chunk tags[] = {CHUNK("tEXt", "a\0b"), CHUNK("gAMA", "\0\x01\x86\xa0"),
                                 CHUNK("sRGB", "\0"), profile_chunk("RGB "), profile_chunk("GRAY")};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        write_chunks("n.png", header_chunk(1, 1, 16, 2), tags[i],
                     PIXELS("\0\x80\x01\x7f\xfe\xff\xff"));
        const wick_view view = load_view("n.png");
        ck_assert_int_eq(view.format, WICK_RGB16);
        ck_assert(sample_at(view, 0, 0, 0) == 0x8001 && sample_at(view, 0, 0, 1) == 0x7ffe);
        ck_assert_uint_eq(report.count, 0);
    }
}

START_TEST(colour_chunks_go_on_only_where_they_are_valid)
{
    write_chunks("g.png", header_chunk(1, 1, 8, 0), CHUNK("gAMA", "\0\0\xb1\x8f"),
                 profile_chunk("GRAY"), CHUNK("sRGB", "\0"), CHUNK("cHRM", "short"), PIXELS("\0a"));
    const struct chunk *gray = hand_on("g.png", "gAMA, iCCP, sRGB, cHRM", WICK_GRAY8);
    ck_assert(find_chunk(gray, "iCCP") && !find_chunk(gray, "sRGB") && !find_chunk(gray, "cHRM"));
    const struct chunk *color = hand_on("g.png", "gAMA, iCCP, sRGB, cHRM", WICK_RGB8);
    ck_assert(!find_chunk(color, "iCCP") && find_chunk(color, "sRGB"));
    ck_assert_mem_eq(find_chunk(color, "gAMA")->bytes, "\0\0\xb1\x8f", 4);
}

START_TEST(a_file_in_memory_reads_as_it_does_from_disk)
{
    const wick_view view = random_view(70, 50, WICK_RGBA8);
    wick_image *image;
    size_t count;
    save_view("a.png", view);
    const char *bytes = read_bytes("a.png", &count);
    assert_ok(wick_image_decode(context, bytes, count, &image, &report));
    ck_assert_int_eq(view_difference(keep_image(image), view), 0);
    assert_fails(wick_image_decode(context, bytes, count / 2, &image, &report), WICK_ERROR_DATA,
                 "truncated");
    ck_assert_ptr_null(image);
    assert_fails(wick_image_decode(context, NULL, 0, &image, &report), WICK_ERROR_DATA, "empty");
}

START_TEST(any_palette_entry_may_be_the_transparent_one)
{
    write_chunks("p.png", header_chunk(3, 1, 2, 3), CHUNK("PLTE", "abcdefghi"),
                 CHUNK("tRNS", "\xff\0"), PIXELS("\0\x18"));
    const wick_view view = load_view("p.png");
    ck_assert_int_eq(view.format, WICK_RGBA8);
    ck_assert_mem_eq(view.pixels, "abc\377def\0ghi\377", 12);
}

START_TEST(an_index_past_the_palette_is_an_error)
{
    write_chunks("p.png", header_chunk(2, 2, 8, 3), CHUNK("PLTE", "abcdef"),
                 PIXELS("\0\0\1\0\1\2"));
    assert_refused("p.png", WICK_ERROR_DATA, "row 1 has palette index 2");
}

START_TEST(transparency_is_never_dropped_in_silence)
{
    write_chunks("p.png", header_chunk(1, 1, 8, 3), CHUNK("PLTE", "abc"), CHUNK("tRNS", "\0"),
                 PIXELS("\0\0"));
    flip_byte_after("p.png", "tRNS", 4);
    assert_refused("p.png", WICK_ERROR_DATA, "tRNS");
    write_chunks("p.png", header_chunk(1, 1, 8, 3), CHUNK("tRNS", "\0"), CHUNK("PLTE", "abc"),
                 PIXELS("\0\0"));
    assert_refused("p.png", WICK_ERROR_DATA, "tRNS");
}

START_TEST(a_png_that_is_cut_or_short_of_rows_is_refused)
{
    save_view("whole.png", random_view(5, 4, WICK_RGB8));
    assert_every_cut_is_refused("whole.png", 8);
    write_chunks("short.png", header_chunk(1, 2, 8, 0), PIXELS("\0a"));
    assert_refused("short.png", WICK_ERROR_DATA, "damaged PNG");
}

/* Grey noise that takes several batches to inflate, with no row filtered. */
static struct chunk noisy_pixels(wick_view *expected)
{
    const wick_view rows = random_view(1001, 700, WICK_GRAY8);
    uint8_t *bytes = test_memory((size_t)1001 * 700);
    for (int y = 0; y < rows.height; y++)
        memcpy(bytes + (size_t)y * 1001 + 1, view_at(rows, 1, y), 1000);
    *expected = wick_view_crop(rows, (wick_rect){1, 0, 1000, 700});
    return deflated_chunk("IDAT", "", 0, bytes, (size_t)1001 * 700);
}

static struct chunk part_of(struct chunk whole, size_t from, size_t to)
{
    return (struct chunk){"IDAT", (const uint8_t *)whole.bytes + from, to - from};
}

START_TEST(pixels_may_be_cut_into_chunks_anywhere)
{
    wick_view expected;
    wick_image *image;
    const struct chunk all = noisy_pixels(&expected), none = part_of(all, 0, 0);
    write_chunks("n.png", header_chunk(1000, 700, 8, 0), none, part_of(all, 0, 1),
                 part_of(all, 1, 70001), none, part_of(all, 70001, all.count - 2),
                 part_of(all, all.count - 2, all.count), CHUNK("IDAT", "spare bytes"), none,
                 CHUNK("tEXt", "a\0b"));
    assert_ok(wick_image_read(test_context(WICK_CPU_AVX512, _i), "n.png", &image, &report));
    ck_assert_int_eq(view_difference(keep_image(image), expected), 0);
}

/* Any bytes are valid differences, so noise with a random filter a row tries every mixture. */
START_TEST(every_filter_is_undone_on_every_cpu)
{
    static const int kinds[][3] = {{1, 0, 1}, {2, 0, 1},  {4, 0, 1}, {8, 0, 1},
                                   {8, 4, 2}, {16, 0, 1}, {8, 2, 3}, {16, 4, 2},
                                   {8, 6, 4}, {16, 2, 3}, {16, 6, 4}};
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const int *kind = kinds[i / 2], width = i % 2 ? random_int(1, 5) : random_int(60, 300);
        const int height = random_int(33, 50), row_bytes = (width * kind[0] * kind[2] + 7) / 8;
        const wick_view rows = random_view(row_bytes + 1, height, WICK_GRAY8);
        uint8_t *bytes = test_memory((size_t)rows.width * (size_t)height);
        view_copy(rows, view_packed(bytes, rows.width, height, WICK_GRAY8));
        for (int y = 0; y < height; y++)
            bytes[(ptrdiff_t)y * rows.width] =
                (uint8_t)(y / 16 == 1 ? 2 * random_int(0, 1) : random_int(0, 4));
        write_chunks("n.png", header_chunk((uint32_t)width, (uint32_t)height, kind[0], kind[1]),
                     deflated_chunk("IDAT", "", 0, bytes, (size_t)rows.width * (size_t)height));
        wick_image *image;
        assert_ok(wick_image_read(test_context((wick_cpu)_i, 1), "n.png", &image, &report));
        ck_assert_int_eq(view_difference(keep_image(image), decode_png("n.png")), 0);
    }
    write_chunks("n.png", header_chunk(1, 1, 8, 0), PIXELS("\5a"));
    assert_refused("n.png", WICK_ERROR_DATA, "unknown filter");
}

START_TEST(a_png_is_turned_as_its_exif_says)
{
    write_chunks("e.png", header_chunk(2, 1, 8, 0),
                 CHUNK("eXIf", "MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\10\0\0\0\0\0\0"),
                 PIXELS("\0ab"));
    const wick_view view = load_view("e.png");
    ck_assert(view.width == 1 && view.height == 2);
    ck_assert(sample_at(view, 0, 0, 0) == 'b' && sample_at(view, 0, 1, 0) == 'a');
}

START_TEST(rows_past_the_last_are_passed_over)
{
    wick_view expected;
    write_chunks("n.png", header_chunk(1000, 100, 8, 0), noisy_pixels(&expected));
    expected.height = 100;
    ck_assert_int_eq(view_difference(load_view("n.png"), expected), 0);
}

START_TEST(every_checksum_of_a_png_counts)
{
    wick_view expected;
    const struct chunk header = header_chunk(1000, 700, 8, 0), all = noisy_pixels(&expected);
    write_chunks("n.png", header, all);
    flip_byte_after("n.png", "IDAT", 4 + all.count);
    assert_refused("n.png", WICK_ERROR_DATA, "IDAT: CRC error");
    write_chunks("n.png", header, all);
    flip_byte_after("n.png", "IEND\xae\x42", 4);
    assert_refused("n.png", WICK_ERROR_DATA, "IEND: CRC error");
    write_chunks("n.png", header, part_of(all, 0, all.count - 4), CHUNK("IDAT", "\0\0\0\0"));
    assert_refused("n.png", WICK_ERROR_DATA, "incorrect data check");
    write_chunks("n.png", header, part_of(all, 0, all.count - 4));
    assert_refused("n.png", WICK_ERROR_DATA, "damaged PNG");
}

/* The last row can be whole before the inflater has looked for the checksum. */
START_TEST(pixels_that_lack_their_checksum_are_refused_at_any_size)
{
    for (uint32_t width = 1; width <= WICK_MAX_SIDE; width = 2 * width + 1) {
        const size_t bytes = (size_t)width + 1;
        const struct chunk all = deflated_chunk("IDAT", "", 0, test_memory(bytes), bytes);
        write_chunks("n.png", header_chunk(width, 1, 8, 0), part_of(all, 0, all.count - 4));
        assert_refused("n.png", WICK_ERROR_DATA, "damaged PNG");
    }
}

START_TEST(huge_claims_are_refused_from_the_header)
{
    struct source *source;
    const struct {
        uint32_t width, height;
        wick_status status;
        const char *words;
    } claims[] = {{1000000, 1000000, WICK_ERROR_LIMIT, "65,535"},
                  {0x7fffffff, 1, WICK_ERROR_LIMIT, "65,535"},
                  {65535, 8193, WICK_ERROR_LIMIT, "2^29"},
                  {20000, 20000, WICK_ERROR_DATA, "truncated"}};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        write_chunks("huge.png", header_chunk(claims[i].width, claims[i].height, 16, 6),
                     PIXELS("\0"));
        assert_fails(source_open(context, wick_from_file("huge.png"), &source, &report),
                     claims[i].status, claims[i].words);
    }
}

START_TEST(bloated_metadata_does_no_harm)
{
    write_chunks("x.png", header_chunk(1, 1, 8, 0),
                 (struct chunk){"iTXt", test_memory(9 << 20), 9 << 20}, PIXELS("\0a"));
    ck_assert_int_eq(sample_at(load_view("x.png"), 0, 0, 0), 'a');
}

START_TEST(other_files_are_named)
{
    static const char *const files[][2] = {
        {"", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "git lfs pull"},
        {"v/1\1", "EXR"},
        {"ASEF", "an Adobe palette"},
        {"PF\n1 1\n-1\n", "wick encode"},
        {"\x89PNG\n\x1a\n", "as text"},
        {"BMW is not a bitmap, however it starts", "is not a PNG, JPEG, WebP"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text("file.png", files[i][0]);
        assert_refused("file.png", WICK_ERROR_DATA, files[i][1]);
    }
    assert_refused("missing.png", WICK_ERROR_FILE, "cannot open");
    assert_refused(".", WICK_ERROR_FILE, "folder");
}

struct jpeg_recipe {
    J_COLOR_SPACE space;
    int channels;
    bool progressive, profile;
    const char *exif;
    unsigned exif_bytes;
};

/* 24x16, with channel N at 60 * N + 2 * x + y. */
static void write_jpeg(const char *path, struct jpeg_recipe recipe)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(path, "wb");
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = 24;
    jpeg.image_height = 16;
    jpeg.input_components = recipe.channels;
    jpeg.in_color_space = recipe.space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (recipe.progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (recipe.exif)
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, (const JOCTET *)recipe.exif, recipe.exif_bytes);
    if (recipe.profile)
        jpeg_write_icc_profile(&jpeg, profile_of("RGB "), 200);
    for (int y = 0; y < 16; y++) {
        JSAMPLE row[24 * 4];
        for (int i = 0; i < 24 * recipe.channels; i++)
            row[i] = (JSAMPLE)(i % recipe.channels * 60 + i / recipe.channels * 2 + y);
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

START_TEST(a_jpeg_is_known_by_content_and_refused_when_cut)
{
    const bool gray = _i % 2;
    write_jpeg("j.png", (struct jpeg_recipe){gray ? JCS_GRAYSCALE : JCS_RGB, gray ? 1 : 3, _i / 2});
    const wick_view view = load_view("j.png");
    ck_assert_int_eq(view.format, gray ? WICK_GRAY8 : WICK_RGB8);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 24; x++)
            ck_assert_int_le(abs(sample_at(view, x, y, 2) - (gray ? 0 : 120) - 2 * x - y), 2);
    assert_every_cut_is_refused("j.png", 3);
}

START_TEST(a_jpeg_that_ends_early_gets_no_invented_pixels)
{
    size_t count;
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3});
    char *bytes = read_bytes("j.jpg", &count);
    memmove(bytes + count - 40, bytes + count - 2, 2);
    write_bytes("j.jpg", bytes, count - 38);
    assert_refused("j.jpg", WICK_ERROR_DATA, "damaged JPEG");

    uint8_t *frame = memmem(bytes, count, "\xff\xc0", 2);
    put_big_endian(frame + 5, 4, 20000u << 16 | 20000u);
    write_bytes("j.jpg", bytes, count);
    assert_refused("j.jpg", WICK_ERROR_DATA, "truncated");
    put_big_endian(frame + 5, 4, UINT32_MAX);
    write_bytes("j.jpg", bytes, count);
    assert_refused("j.jpg", WICK_ERROR_LIMIT, "limit");
}

START_TEST(a_small_jpeg_cannot_ask_for_endless_work)
{
    size_t count;
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3});
    uint8_t *bytes = (uint8_t *)read_bytes("j.jpg", &count);
    const size_t markers = 1000000;
    uint8_t *padded = test_memory(count + 4 * markers);
    for (size_t i = 0; i < markers; i++)
        put_big_endian(padded + 2 + 4 * i, 4, 0xffe10002);
    memcpy(padded, bytes, 2);
    memcpy(padded + 2 + 4 * markers, bytes + 2, count - 2);
    write_bytes("j.jpg", padded, count + 4 * markers);
    assert_refused("j.jpg", WICK_ERROR_LIMIT, "1000 metadata segments");

    put_big_endian(memmem(bytes, count, "\xff\xc0", 2), 2, 0xffc9);
    write_bytes("j.jpg", bytes, count);
    assert_refused("j.jpg", WICK_ERROR_DATA, "arithmetic");
}

START_TEST(cmyk_is_refused)
{
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_CMYK, 4});
    assert_refused("j.jpg", WICK_ERROR_DATA, "CMYK");
}

START_TEST(padding_before_the_end_marker_changes_no_pixel)
{
    size_t count;
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3, .progressive = _i});
    const char *bytes = read_bytes("j.jpg", &count);
    static const size_t lengths[] = {1, 20, 100000};
    for (size_t i = 0; i < COUNT_OF(lengths) * 3; i++) {
        const size_t length = lengths[i / 3];
        char *padded = memcpy(test_memory(count + length), bytes, count);
        memset(padded + count - 2, "\0 \xff"[i % 3], length);
        memcpy(padded + count - 2 + length, bytes + count - 2, 2);
        write_bytes("padded.jpg", padded, count + length);
        ck_assert_int_eq(view_difference(load_view("padded.jpg"), load_view("j.jpg")), 0);
        ck_assert_uint_eq(report.count, 0);
    }
    char *padded = memcpy(test_memory(count + 32), bytes, count);
    snprintf(padded + count - 2, 32, "what damage may leave\xff\xd9");
    write_bytes("padded.jpg", padded, count + 21);
    assert_status_at(read_with(context, "padded.jpg"), WICK_OK, "stray bytes", __FILE__, __LINE__);
}

/* Exif names the sides on which the stored first row and first column are shown. */
START_TEST(a_jpeg_is_read_as_its_exif_orientation_shows_it)
{
    static const char *const sides[] = {"", "TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"};
    char little[] = "Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
    char big[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
    char *exif = _i % 2 ? little : big;
    *(char *)memchr(exif, '?', sizeof big) = (char)_i;
    write_jpeg("stored.jpg", (struct jpeg_recipe){JCS_RGB, 3});
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3, .exif = exif, sizeof big});
    const wick_view stored = load_view("stored.jpg"), shown = load_view("j.jpg");
    const bool sideways = strchr("LR", sides[_i][0]);
    const wick_view wanted = test_view(sideways ? 16 : 24, sideways ? 24 : 16, WICK_RGB8);
    for (int row = 0; row < 16; row++) {
        for (int column = 0; column < 24; column++) {
            const int down = strchr("BR", sides[_i][0]) ? 15 - row : row;
            const int across = strchr("BR", sides[_i][1]) ? 23 - column : column;
            memcpy(sideways ? view_at(wanted, down, across) : view_at(wanted, across, down),
                   view_at(stored, column, row), 3);
        }
    }
    ck_assert_int_eq(view_difference(shown, wanted), 0);
    ck_assert_uint_eq(report.count, 0);

    ck_assert_int_eq(exif_orientation((uint8_t *)exif, sizeof big), _i == 1 ? 0 : _i);
    exif_set_upright((uint8_t *)exif, sizeof big);
    ck_assert_int_eq(exif_orientation((uint8_t *)exif, sizeof big), 0);
}

START_TEST(a_jpegs_profile_goes_on_into_a_png)
{
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3, .profile = true});
    const struct chunk *found = find_chunk(hand_on("j.jpg", "ICC", WICK_RGB8), "iCCP");
    const struct chunk wanted =
        deflated_chunk("iCCP", "ICC profile\0", 13, profile_of("RGB "), 200);
    ck_assert_uint_eq(found->count, wanted.count);
    ck_assert_mem_eq(found->bytes, wanted.bytes, wanted.count);
}

START_TEST(a_pipe_reads_as_a_file_does)
{
    if (_i)
        write_jpeg("file", (struct jpeg_recipe){JCS_RGB, 3, true});
    else
        save_view("file", random_view(300, 300, WICK_RGB8));
    FILE *pipe = popen("cat file", "r");
    ck_assert(pipe && dup2(fileno(pipe), STDIN_FILENO) == STDIN_FILENO);
    ck_assert_int_eq(view_difference(load_view("-"), load_view("file")), 0);
    pclose(pipe);
}

START_TEST(running_out_of_memory_is_reported)
{
    write_chunks("p.png", header_chunk(1, 1, 8, 3), profile_chunk("RGB "), CHUNK("PLTE", "abc"),
                 CHUNK("tRNS", "\0"), PIXELS("\0\0"));
    write_jpeg("j.jpg", (struct jpeg_recipe){JCS_RGB, 3, .profile = true});
    fail_each_allocation(1, read_with, "p.png");
    fail_each_allocation(1, read_with, "j.jpg");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, colour_chunks_change_no_sample);
    tcase_add_test(tests, colour_chunks_go_on_only_where_they_are_valid);
    tcase_add_test(tests, a_file_in_memory_reads_as_it_does_from_disk);
    tcase_add_test(tests, any_palette_entry_may_be_the_transparent_one);
    tcase_add_test(tests, an_index_past_the_palette_is_an_error);
    tcase_add_test(tests, transparency_is_never_dropped_in_silence);
    tcase_add_test(tests, a_png_that_is_cut_or_short_of_rows_is_refused);
    tcase_add_loop_test(tests, pixels_may_be_cut_into_chunks_anywhere, 1, 4);
    tcase_add_loop_test(tests, every_filter_is_undone_on_every_cpu, 0, 3);
    tcase_add_test(tests, a_png_is_turned_as_its_exif_says);
    tcase_add_test(tests, rows_past_the_last_are_passed_over);
    tcase_add_test(tests, every_checksum_of_a_png_counts);
    tcase_add_test(tests, pixels_that_lack_their_checksum_are_refused_at_any_size);
    tcase_add_test(tests, huge_claims_are_refused_from_the_header);
    tcase_add_test(tests, bloated_metadata_does_no_harm);
    tcase_add_test(tests, other_files_are_named);
    tcase_add_loop_test(tests, a_jpeg_is_known_by_content_and_refused_when_cut, 0, 4);
    tcase_add_test(tests, a_jpeg_that_ends_early_gets_no_invented_pixels);
    tcase_add_test(tests, a_small_jpeg_cannot_ask_for_endless_work);
    tcase_add_test(tests, cmyk_is_refused);
    tcase_add_loop_test(tests, padding_before_the_end_marker_changes_no_pixel, 0, 2);
    tcase_add_loop_test(tests, a_jpeg_is_read_as_its_exif_orientation_shows_it, 1, 9);
    tcase_add_test(tests, a_jpegs_profile_goes_on_into_a_png);
    tcase_add_loop_test(tests, a_pipe_reads_as_a_file_does, 0, 2);
    tcase_add_test(tests, running_out_of_memory_is_reported);
}
