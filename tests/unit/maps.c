/* Encoding, decoding, packing and unpacking. */
#include "support/metered.h"
#include "support/normals.h"
#include "support/pictures.h"

#include "base/view.h"

#include "base/rect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RGB(...) ((const int[]){__VA_ARGS__})

static wick_view encode(wick_source vectors, wick_encode_options options)
{
    wick_image *image;
    assert_ok(wick_encode(context, vectors, &options, wick_to_image(&image), &report));
    return keep_image(image);
}

static wick_status encode_file(const char *path)
{
    return wick_encode(context, wick_from_file(path), &(wick_encode_options){0},
                       wick_to_file("out.png"), &report);
}

static void write_pfm(const char *header, const float *floats, size_t count, bool big_endian)
{
    const size_t length = strlen(header);
    char *bytes = test_memory(length + 4 * count + 1);
    snprintf(bytes, length + 1, "%s", header);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &floats[i], sizeof bits);
        bits = big_endian ? __builtin_bswap32(bits) : bits;
        memcpy(bytes + length + 4 * i, &bits, sizeof bits);
    }
    write_bytes("in.pfm", bytes, length + 4 * count);
}

START_TEST(decoding_then_encoding_returns_the_samples)
{
    random_seed((uint64_t)_i);
    const wick_encoding encoding = _i % 3;
    const bool deep = _i / 3 % 2, flip = _i / 6 % 2;
    wick_view map =
        random_normals(random_int(1, 600), random_int(1, 400), deep ? WICK_RGB16 : WICK_RGB8);
    if (encoding)
        map = spoilt(map, encoding == WICK_ENCODING_AG ? SPOIL_SWIZZLE : SPOIL_NO_BLUE);
    const wick_decode_options decoding = {encoding, flip};
    const wick_encode_options options = {encoding, flip, deep ? WICK_DEPTH_16 : WICK_DEPTH_DEFAULT};
    wick_image *vectors;
    assert_ok(wick_decode(context, wick_from_view(map), &decoding, wick_to_file("v.pfm"), &report));
    ck_assert_int_eq(view_difference(encode(wick_from_file("v.pfm"), options), map), 0);
    assert_ok(wick_decode(test_context(_i / 2 % 3, 1), wick_from_view(map), &decoding,
                          wick_to_image(&vectors), &report));
    ck_assert_int_eq(view_difference(encode(wick_from_view(keep_image(vectors)), options), map), 0);
}

START_TEST(a_pfm_is_written_from_the_bottom_row)
{
    const wick_view map = test_view(1, 2, WICK_RGB8);
    set_pixel(map, 0, 0, 255, 0, 0, 255);
    set_pixel(map, 0, 1, 0, 0, 255, 255);
    assert_ok(wick_decode(context, wick_from_view(map), &(wick_decode_options){0},
                          wick_to_file("v.pfm"), &report));
    write_pfm("PF\n1 2\n-1.0\n", (const float[]){-1, -1, 1, 1, -1, -1}, 6, false);
    size_t count;
    const char *written = read_bytes("v.pfm", &count);
    ck_assert_uint_eq(count, 12 + 24);
    ck_assert_mem_eq(written, read_bytes("in.pfm", NULL), count);
}

START_TEST(every_kind_of_pfm_header_is_read)
{
    static const char *const headers[] = {"PF\n2 2\n-1.0\n", "PF\n2 2\n1.000000\n", "PF 2 2 -1 ",
                                          "PF\r\n2\r\n2\r\n4\r\n", "PF\n# by hand\n2 2\n-2e0 \n"};
    const float floats[] = {0, 0, 0, 3e38f, 0, 3e38f, 0, 1e-30f, 0, -3, 0, 4};
    write_pfm(headers[_i], floats, 12, _i % 2);
    const wick_view map = encode(wick_from_file("in.pfm"), (wick_encode_options){0});
    assert_pixel(map, 0, 1, RGB(128, 128, 255), 0);
    assert_pixel(map, 1, 1, RGB(218, 128, 218), 0);
    assert_pixel(map, 0, 0, RGB(128, 255, 128), 0);
    assert_pixel(map, 1, 0, RGB(51, 128, 229), 1);
}

START_TEST(a_bad_pfm_is_refused_and_leaves_nothing)
{
    static const struct {
        const char *header, *words;
        wick_status status;
    } cases[] = {
        {"PF\n2 3\n-1\n", "truncated", WICK_ERROR_DATA},
        {"PF\n20000 20000\n-1\n", "truncated", WICK_ERROR_DATA},
        {"PF\n1 99999999999999999999999\n-1\n", "65", WICK_ERROR_LIMIT},
        {"PF\n0 2\n-1\n", "header", WICK_ERROR_DATA},
        {"PF\n2 2\n0\n", "header", WICK_ERROR_DATA},
        {"PF\n2 2\n-1,0\n", "header", WICK_ERROR_DATA},
        {"Pf\n2 2\n-1\n", "grey", WICK_ERROR_DATA},
        {"PF\n2 2\n-1\n", "pixel 1,0", WICK_ERROR_DATA},
    };
    write_pfm(cases[_i].header, (const float[12]){[10] = _i == 7 ? NAN : 0}, 12, false);
    assert_fails(encode_file("in.pfm"), cases[_i].status, cases[_i].words);
    ck_assert(!file_exists("out.png"));
}

START_TEST(csv_has_every_pixel_in_reading_order)
{
    const wick_view map = _i ? random_view(10003, 15, WICK_RGB16) : random_view(2, 1001, WICK_RGB8);
    assert_ok(wick_decode(context, wick_from_view(map), &(wick_decode_options){0},
                          wick_to_file("v.CSV"), &report));
    char *text = read_bytes("v.CSV", NULL);
    ck_assert_str_eq(strsep(&text, "\n"), "x,y,nx,ny,nz");
    for (int i = 0; i < map.width * map.height; i++) {
        const int x = i % map.width, y = i / map.width;
        const wick_vector v = vector_at(map, x, y);
        const double wanted[] = {x, y, v.x, v.y, v.z};
        for (int field = 0; field < 5; field++)
            if (fabs(strtod(text, &text) - wanted[field]) > 7e-7 || *text++ != ",,,,\n"[field])
                ck_abort_msg("field %d of pixel %d,%d is wrong", field, x, y);
    }
    ck_assert_str_eq(text, "");
}

/* Every column, and nearly every 16-bit component, against printf. */
START_TEST(csv_is_spelled_as_printf_would)
{
    const wick_view map = test_view(WICK_MAX_SIDE, 1, WICK_RGB16);
    wick_image *vectors;
    for (int x = 0; x < map.width; x++)
        set_pixel(map, x, 0, x, 65535 - x, 32767 + x % 2, 0);
    assert_ok(wick_decode(context, wick_from_view(map), NULL, wick_to_image(&vectors), &report));
    assert_ok(wick_decode(context, wick_from_view(map), NULL, wick_to_file("v.csv"), &report));
    const float *v = keep_image(vectors).pixels;
    char *text = read_bytes("v.csv", NULL), wanted[64];
    strsep(&text, "\n");
    for (int x = 0; x < map.width; x++, v += 3) {
        snprintf(wanted, sizeof wanted, "%d,0,%.6f,%.6f,%.6f", x, (double)v[0], (double)v[1],
                 (double)v[2]);
        if (strcmp(strsep(&text, "\n"), wanted) != 0)
            ck_abort_msg("the line should be %s", wanted);
    }
}

static wick_view pack(const wick_pack_source sources[4], wick_layout layout)
{
    wick_image *image;
    assert_ok(
        wick_pack(context, sources, &(wick_pack_options){layout}, wick_to_image(&image), &report));
    return keep_image(image);
}

START_TEST(unpacking_then_packing_returns_the_samples)
{
    static const wick_format formats[] = {WICK_RGB8, WICK_RGBA8, WICK_BGRA8, WICK_RGB16,
                                          WICK_RGBA16};
    const wick_view map = random_view(random_int(257, 600), random_int(1, 300), formats[_i / 3]);
    wick_image *parts[4];
    wick_sink sinks[4];
    wick_pack_source sources[4] = {0};
    for (int i = 0; i < 4; i++)
        sinks[i] = wick_to_image(&parts[i]);
    assert_ok(wick_unpack(test_context(_i % 3, 2), wick_from_view(map),
                          &(wick_pack_options){WICK_LAYOUT_RGBA}, sinks, &report));
    ck_assert_int_eq(parts[3] != NULL, format_has_alpha(map.format));
    for (int i = 0; i < 4 && parts[i]; i++) {
        sources[i].image.view = keep_image(parts[i]);
        ck_assert_int_eq(sample_at(sources[i].image.view, 256, 0, 0), sample_at(map, 256, 0, i));
    }
    ck_assert_int_eq(view_difference(pack(sources, WICK_LAYOUT_RGBA), map), 0);
}

START_TEST(every_16_bit_level_inverts_and_makes_a_stencil_exactly)
{
    const wick_view ramp = test_view(256, 256, WICK_GRAY16),
                    wanted = test_view(256, 256, WICK_RGB16);
    for (int i = 0; i < 65536; i++) {
        set_sample(ramp, i % 256, i / 256, 0, i);
        set_pixel(wanted, i % 256, i / 256, 65535 - i, 16 * 257, i < 32768 ? 0 : 65535, 65535);
    }
    const wick_pack_source sources[4] = {
        {wick_from_view(ramp), .invert = true}, [2] = {wick_from_view(ramp)}};
    ck_assert_int_eq(view_difference(pack(sources, WICK_LAYOUT_WICK), wanted), 0);
}

START_TEST(each_layout_takes_its_own_part_of_a_colour_image)
{
    const wick_view art = test_view(3, 1, WICK_RGBA8);
    set_pixel(art, 0, 0, 200, 100, 128, 1);
    set_pixel(art, 1, 0, 200, 100, 127, 255);
    set_pixel(art, 2, 0, 200, 100, 255, 0);
    const wick_pack_source whole = {wick_from_view(art)}, sources[4] = {whole, whole, whole};
    const wick_view packed = pack(sources, WICK_LAYOUT_WICK);
    for (int x = 0; x < 3; x++)
        assert_pixel(packed, x, 0, RGB(x < 2 ? 200 : 0, x < 2 ? 100 : 16, x ? 0 : 255), 0);
    /* 0.2126 * 200 + 0.7152 * 100 + 0.0722 * 128 = 123.3 */
    const wick_pack_source luma = {wick_from_view(art), true, WICK_CHANNEL_LUMA};
    assert_pixel(pack((wick_pack_source[4]){luma}, WICK_LAYOUT_ORM), 0, 0, RGB(123, 255, 0), 0);
    const wick_view mask = pack((wick_pack_source[4]){luma}, WICK_LAYOUT_UNITY_MASK);
    assert_pixel(mask, 0, 0, RGB(123, 255, 0), 0);
    ck_assert_int_eq(sample_at(mask, 0, 0, 3), 128);
    const wick_pack_source alpha[4] = {[3] = {wick_from_view(copy_of(art, WICK_RGB8))}};
    fill_view(alpha[3].image.view, 125, 123, 119, 255); /* grey, but for compression noise */
    ck_assert_int_eq(sample_at(pack(alpha, WICK_LAYOUT_RGBA), 0, 0, 3), 123);
}

static wick_status do_operation(wick_context *metered, void *data)
{
    const wick_source map = wick_from_file("n.png");
    const wick_sink out = wick_to_file("out.png");
    const wick_convert_options steps = {.undo_gamma = WICK_GAMMA_DARKENED,
                                        .strength = 1,
                                        .rotate = WICK_ROTATE_90,
                                        .resize.percent = 50,
                                        .force = true};
    switch (*(const int *)data) {
    case 0:
        return wick_convert(metered, map, &(wick_convert_options){.strength = 2}, out, &report);
    case 1:
        return wick_convert(metered, map, &steps, out, &report);
    case 2:
        return wick_blend(metered, map, map, &(wick_blend_options){1}, out, &report);
    case 3:
        return wick_decode(metered, map, &(wick_decode_options){0}, wick_to_file("v.csv"), &report);
    case 4:
        return wick_encode(metered, wick_from_file("in.pfm"), &(wick_encode_options){0}, out,
                           &report);
    case 5:
        return wick_pack(metered, (wick_pack_source[4]){{map}, {map}}, &(wick_pack_options){0}, out,
                         &report);
    default:
        return wick_unpack(metered, map, &(wick_pack_options){0},
                           (wick_sink[4]){out, wick_to_file("gloss.png")}, &report);
    }
}

START_TEST(running_out_of_memory_leaves_nothing_behind)
{
    save_view("n.png", hill_normals(20, 20, WICK_RGB8));
    write_pfm("PF\n1 1\n-1\n", (const float[]){0, 0, 1}, 3, false);
    fail_each_allocation(2, do_operation, &_i);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, running_out_of_memory_leaves_nothing_behind, 0, 7);
    tcase_add_loop_test(tests, decoding_then_encoding_returns_the_samples, 0, 12);
    tcase_add_test(tests, a_pfm_is_written_from_the_bottom_row);
    tcase_add_loop_test(tests, every_kind_of_pfm_header_is_read, 0, 5);
    tcase_add_loop_test(tests, a_bad_pfm_is_refused_and_leaves_nothing, 0, 8);
    tcase_add_loop_test(tests, csv_has_every_pixel_in_reading_order, 0, 2);
    tcase_add_test(tests, csv_is_spelled_as_printf_would);
    tcase_add_loop_test(tests, unpacking_then_packing_returns_the_samples, 0, 15);
    tcase_add_test(tests, every_16_bit_level_inverts_and_makes_a_stencil_exactly);
    tcase_add_test(tests, each_layout_takes_its_own_part_of_a_colour_image);
}
