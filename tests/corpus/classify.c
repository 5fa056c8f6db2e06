/* Classification on published maps, on their spoilings, and on what wick_normal makes. */
#include "support/normals.h"
#include "support/pictures.h"

#include "base/rect.h"
#include "base/text.h"
#include "base/view.h"
#include "maps/green.h"

static const struct {
    const char *path;
    wick_green green;
} normal_maps[] = {
    {"materials/cheese/texture_cheese_normal.png", WICK_GREEN_OPENGL},
    {"materials/leaves/leaves_normal.png", WICK_GREEN_DIRECTX},
    {"materials/onyx015/Onyx015_1K-PNG_NormalDX.png", WICK_GREEN_DIRECTX},
    {"materials/onyx015/Onyx015_1K-PNG_NormalGL.png", WICK_GREEN_OPENGL},
    {"materials/red_bricks_04/red_bricks_04_nor_gl_2k.jpg", WICK_GREEN_OPENGL},
    {"materials/rock058/normal.jpg", WICK_GREEN_OPENGL},
    {"sprites/gdquest_character/azagaya_n.png", WICK_GREEN_DIRECTX},
    {"sprites/gdquest_sheet/spritesheet_n.png", WICK_GREEN_DIRECTX},
    {"sprites/godot_head/godot_normal.png", WICK_GREEN_DIRECTX},
    {"sprites/scifi_decals/scifi_1_normal.png", WICK_GREEN_OPENGL},
    {"sprites/scifi_decals/scifi_2_normal.png", WICK_GREEN_OPENGL},
};

static const struct {
    const char *path;
    enum map_class kind;
} pictures[] = {
    {"materials/cheese/texture_cheese_albedo.png", CLASS_COLOR},
    {"materials/cheese/texture_cheese_depth.png", CLASS_GRAY},
    {"materials/leaves/leaves_albedo.png", CLASS_COLOR},
    {"materials/leaves/leaves_depth.png", CLASS_GRAY},
    {"materials/metal_plate_height/metal_plate_disp_1k.png", CLASS_GRAY},
    {"materials/onyx015/Onyx015_1K-PNG_Displacement.png", CLASS_GRAY},
    {"materials/red_bricks_04/red_bricks_04_diff_2k.jpg", CLASS_COLOR},
    {"materials/red_bricks_04/red_bricks_04_disp_2k.jpg", CLASS_GRAY},
    {"materials/rock058/albedo.jpg", CLASS_COLOR},
    {"materials/rock058/displacement.jpg", CLASS_GRAY},
    {"materials/terrain_srtm_n48e009/N48E009_metres.derived.png", CLASS_GRAY},
    {"sprites/aseprite_player/player.png", CLASS_COLOR},
    {"sprites/background_parallax/02_trees_and_bushes.png", CLASS_COLOR},
    {"sprites/background_parallax/flattened.derived.png", CLASS_COLOR},
    {"sprites/gdquest_character/azagaya.png", CLASS_COLOR},
    {"sprites/gdquest_sheet/spritesheet.png", CLASS_COLOR},
    {"sprites/godot_head/godot.png", CLASS_GRAY},
    {"sprites/pixel_platformer/coin.png", CLASS_COLOR},
    {"sprites/pixel_platformer/enemy.png", CLASS_COLOR},
    {"sprites/pixel_platformer/tiles_demo.png", CLASS_COLOR},
    {"sprites/scifi_decals/scifi_1_albedo.png", CLASS_COLOR},
    {"sprites/scifi_decals/scifi_2_albedo.png", CLASS_COLOR},
    {"sprites/texturepacker_platformer/texture.png", CLASS_COLOR},
};

static struct classification judge(wick_view view)
{
    return classify_view(context, view, STATS_FULL);
}

static wick_green green_of(wick_view view)
{
    const struct classification classified = judge(view);
    return green_of_map(context, &classified, view, WICK_ENCODING_XYZ, (wick_view){0});
}

static wick_view middle_of(wick_view view)
{
    const wick_rect middle = {view.width / 2 - 256, view.height / 2 - 256, 512, 512};
    return wick_view_crop(view, rect_intersect(middle, view_bounds(view)));
}

START_TEST(published_maps_are_judged_right_and_their_spoilings_caught)
{
    const wick_view map = load_view(corpus_path(normal_maps[_i].path)), part = middle_of(map);
    const wick_green green = normal_maps[_i].green;
    const struct classification classified = judge(map);
    ck_assert_int_eq(classified.kind, CLASS_NORMALS);
    ck_assert_int_eq(classified.green, green);
    ck_assert_int_eq(classify_view(context, map, STATS_QUICK).green, green);
    ck_assert_int_lt(classified.non_unit.count, classified.judged / 7);
    ck_assert_int_eq(judge(spoilt(map, SPOIL_GREEN)).green,
                     green == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL);
    ck_assert_int_eq(judge(spoilt(part, SPOIL_TO_SRGB)).kind, CLASS_LIGHTENED);
    ck_assert_int_eq(judge(spoilt(part, SPOIL_FROM_SRGB)).kind, CLASS_DARKENED);
    ck_assert_int_eq(judge(spoilt(part, SPOIL_SWIZZLE)).kind, CLASS_SWIZZLED);
    ck_assert_int_eq(judge(spoilt(part, SPOIL_NO_BLUE)).kind, CLASS_TWO_CHANNEL);
}

/* The curl alone is never wrong. The weaker evidence takes a piece for a whole block or sprite,
 * which it is not, so it may be wrong for a rare one. */
START_TEST(small_pieces_of_a_published_map_show_no_wrong_green)
{
    const wick_view map = load_view(corpus_path(normal_maps[_i].path));
    int count = 0, wrong = 0;
    for (int side = 16; side <= 64; side *= 2)
        for (int y = 0; y + side <= map.height; y += side)
            for (int x = 0; x + side <= map.width; x += side, count++) {
                const wick_view piece = wick_view_crop(map, (wick_rect){x, y, side, side});
                const wick_green green = green_of(piece);
                if (!green || green == normal_maps[_i].green)
                    continue;
                ck_assert_int_eq(judge(piece).green, WICK_GREEN_UNKNOWN);
                wrong++;
            }
    ck_assert_int_le(wrong * 200L, count);
}

START_TEST(no_crop_of_a_published_map_is_misjudged)
{
    const wick_view map = load_view(corpus_path(normal_maps[_i].path));
    for (int i = 0; i < 1000; i++) {
        const int width = random_int(16, 128), height = random_int(16, 128);
        const wick_rect crop = {random_int(0, map.width - width),
                                random_int(0, map.height - height), width, height};
        const struct classification classified = judge(wick_view_crop(map, crop));
        if (classified.kind != CLASS_NORMALS ||
            (classified.green && classified.green != normal_maps[_i].green))
            ck_abort_msg("%s: %dx%d at %d,%d", normal_maps[_i].path, width, height, crop.x, crop.y);
    }
}

START_TEST(pictures_are_no_normal_maps_but_their_normals_are)
{
    const wick_view picture = load_view(corpus_path(pictures[_i].path));
    ck_assert_int_eq(judge(picture).kind, pictures[_i].kind);
    ck_assert(!judge(picture).could_be[WICK_ENCODING_XYZ]);
    for (int as_sprite = 0; as_sprite < 2; as_sprite++) {
        wick_image *image;
        wick_normal_options options = wick_normal_defaults();
        options.relief = as_sprite ? wick_relief_for_sprites() : options.relief;
        assert_ok(wick_normal(context, wick_from_view(as_sprite ? middle_of(picture) : picture),
                              &options, wick_to_image(&image), &report));
        const struct classification classified = judge(keep_image(image));
        ck_assert_int_eq(classified.kind, CLASS_NORMALS);
        ck_assert_int_eq(classified.non_unit.count + classified.back_facing.count, 0);
        ck_assert_int_ne(classified.green, WICK_GREEN_DIRECTX);
        ck_assert(as_sprite || picture.height < 16 || classified.green == WICK_GREEN_OPENGL);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, published_maps_are_judged_right_and_their_spoilings_caught, 0,
                        COUNT_OF(normal_maps));
    tcase_add_loop_test(tests, small_pieces_of_a_published_map_show_no_wrong_green, 0,
                        COUNT_OF(normal_maps));
    tcase_add_loop_test(tests, no_crop_of_a_published_map_is_misjudged, 0, COUNT_OF(normal_maps));
    tcase_add_loop_test(tests, pictures_are_no_normal_maps_but_their_normals_are, 0,
                        COUNT_OF(pictures));
}
