#include "support/libpng_size.h"
#include "support/pictures.h"
#include "support/png_files.h"
#include "support/refusals.h"

#include "base/path.h"
#include "base/text.h"
#include "base/view.h"

#include <glob.h>
#include <zlib.h>

static glob_t find_files(const char *pattern)
{
    glob_t found;
    ck_assert_int_eq(glob(corpus_path(pattern), 0, NULL, &found), 0);
    return found;
}

START_TEST(each_valid_file_of_pngsuite_reads_as_the_specification_says)
{
    glob_t found = find_files("pngsuite/[!x]*.png");
    ck_assert_uint_eq(found.gl_pathc, 161);
    for (char **path = found.gl_pathv; *path; path++)
        ck_assert_msg(view_difference(load_view(*path), decode_png(*path)) == 0, "%s", *path);
    ck_assert_uint_eq(report.count, 0);
    globfree(&found);
}

START_TEST(each_bad_file_of_pngsuite_is_refused)
{
    glob_t found = find_files("pngsuite/x*.png");
    ck_assert_uint_eq(found.gl_pathc, 14);
    for (char **path = found.gl_pathv; *path; path++)
        assert_refused(*path, WICK_ERROR_DATA, path_name(*path));
    globfree(&found);
}

/* The CRC-32 of what ImageMagick 6.9 gives for: convert FILE -auto-orient -depth 8 rgba:- */
static const struct {
    const char *name;
    uint32_t checksum;
} others[] = {
    {"tga/image_id.tga", 0x37dd5835},
    {"tga/logo_type10_16bpp_bl.tga", 0xf3c77bf9},
    {"tga/logo_type10_24bpp_bl.tga", 0x151c9569},
    {"tga/logo_type10_24bpp_tl.tga", 0x151c9569},
    {"tga/logo_type11_tl.tga", 0x8d22f897},
    {"tga/logo_type1_24bpp_bl.tga", 0x151c9569},
    {"tga/logo_type2_24bpp_tl.tga", 0x151c9569},
    {"tga/logo_type3_bl.tga", 0x8d22f897},
    {"tga/logo_type9_24bpp_tl.tga", 0x151c9569},
    {"tga/rgb32_bottom_left.tga", 0xb8ca834d},
    {"tga/rgb32_top_left_rle.tga", 0xb8ca834d},
    {"tga/type2_16bpp_tl.tga", 0x0adff861},
    {"tga/type2_24bpp_bl.tga", 0x0adff861},
    {"bmp/pal1.bmp", 0xeb74525f},
    {"bmp/pal4.bmp", 0xd9b99f86},
    {"bmp/pal4rle.bmp", 0xd9b99f86},
    {"bmp/pal8rle.bmp", 0x0dc3db86},
    {"bmp/pal8.bmp", 0x0dc3db86},
    {"bmp/pal8gs.bmp", 0xfcfd7a5a},
    {"bmp/pal8topdown.bmp", 0x0dc3db86},
    {"bmp/pal8v5.bmp", 0x0dc3db86},
    {"bmp/pal8w125.bmp", 0x9e94cfa9},
    {"bmp/rgb16-565.bmp", 0xe14168e5},
    {"bmp/rgb24.bmp", 0xdc14976d},
    {"bmp/rgb32.bmp", 0xdc14976d},
    {"bmp/rgb32bf.bmp", 0xdc14976d},
    {"bmp/rgba32-1.bmp", 0xe041b498},
    {"jpeg/baseline_13x13x8_grayscale.jpg", 0x07c7ce8a},
    {"jpeg/baseline_32x32x8_grayscale.jpg", 0x470a90b8},
    {"jpeg/baseline_32x32x8_restarts.jpg", 0x470a90b8},
    {"jpeg/baseline_32x32x8_rgb_interleaved.jpg", 0x1ea0834a},
    {"jpeg/baseline_32x32x8_ycbcr_2x2_1x1_1x1_interleaved.jpg", 0x36ef53fb},
    {"jpeg/baseline_32x32x8_ycbcr_interleaved.jpg", 0xf0028f63},
    {"jpeg/progressive_13x13x8_grayscale.jpg", 0x07c7ce8a},
    {"jpeg/progressive_32x32x8_grayscale.jpg", 0x470a90b8},
    {"jpeg/progressive_32x32x8_grayscale_successive.jpg", 0x470a90b8},
    {"jpeg/progressive_32x32x8_restarts.jpg", 0x470a90b8},
    {"jpeg/progressive_32x32x8_rgb_interleaved.jpg", 0x1ea0834a},
    {"jpeg/progressive_32x32x8_ycbcr_2x2_1x1_1x1_interleaved.jpg", 0x36ef53fb},
    {"jpeg/progressive_32x32x8_ycbcr_interleaved.jpg", 0xf0028f63},
    /* For these, of FILE[0] with -alpha opaque, at the file's own depth, low byte first. */
    {"psd/16bit5x5.psd", 0x6b14199e},
    {"psd/1layer.psd", 0x25f20492},
    {"psd/2layers.psd", 0x8393a075},
    {"psd/4x4_16bit_grayscale.psd", 0xcf5589e4},
    {"psd/4x4_16bit_rgb.psd", 0x83b54ff5},
    {"psd/4x4_8bit_grayscale.psd", 0x3b1cb639},
    {"psd/4x4_8bit_rgb.psd", 0x4182af9d},
    {"psd/4x4_8bit_rgba.psd", 0x5576d75e},
    {"psd/hidden-layer.psd", 0x344bf7c2},
    {"psd/semi-transparent-layers.psd", 0xaf918efd},
};

START_TEST(other_formats_read_as_in_imagemagick)
{
    const wick_view view = load_view(corpus_path(test_format("other-formats/%s", others[_i].name)));
    uLong checksum = 0;
    for (int y = 0; y < view.height; y++)
        for (int i = 0; i < view.width * 4; i++)
            checksum = crc32(checksum, (const uint8_t *)&(int){sample_at(view, i / 4, y, i % 4)},
                             (uInt)format_depth(view.format) / 8);
    ck_assert_msg(checksum == others[_i].checksum, "%s", others[_i].name);
}

START_TEST(real_art_is_written_near_libpngs_size)
{
    static const char *const patterns[] = {"sprites/*/*.png", "materials/cheese/*.png",
                                           "materials/rock058/*.jpg", "materials/terrain*/*.png"};
    glob_t found = find_files(patterns[_i]);
    for (char **path = found.gl_pathv; *path; path++)
        assert_size_near_libpng(load_view(*path), *path);
    globfree(&found);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_valid_file_of_pngsuite_reads_as_the_specification_says);
    tcase_add_test(tests, each_bad_file_of_pngsuite_is_refused);
    tcase_add_loop_test(tests, other_formats_read_as_in_imagemagick, 0, COUNT_OF(others));
    tcase_add_loop_test(tests, real_art_is_written_near_libpngs_size, 0, 4);
}
