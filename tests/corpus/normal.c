#include "support/normals.h"
#include "support/relief.h"

#include "base/vector.h"
#include "base/view.h"
#include "document/atlas.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const sheets[] = {"sprites/aseprite_player/player",
                                     "sprites/texturepacker_platformer/texture"};

START_TEST(frames_of_real_sheets_are_as_their_untrimmed_sprites)
{
    const char *image = corpus_path(test_format("%s.png", sheets[_i]));
    const char *json = corpus_path(test_format("%s.json", sheets[_i]));
    run_ok("wick normal '%s' --atlas '%s' --auto --depth 16 -o n.png", image, json);
    const wick_view sheet = load_view(image), map = load_view("n.png");
    struct atlas *atlas;
    assert_ok(atlas_load(context, &(wick_sheet_options){.atlas = json},
                         (wick_size){sheet.width, sheet.height}, image, &atlas, &report));
    ck_assert_int_eq(atlas->count, atoi(run_ok("grep -c '\"filename\"' '%s'", json)));
    ck_assert(!atlas->timeline.durations == (_i != 0));
    for (const struct atlas_frame *frame = atlas->frames; frame < atlas->frames + atlas->count;
         frame++) {
        const wick_view sprite = test_view(frame->sprite.width, frame->sprite.height, sheet.format);
        view_copy(wick_view_crop(sheet, frame->place), wick_view_crop(sprite, frame->trimmed));
        assert_same_pixels(
            wick_view_crop(map, frame->place),
            wick_view_crop(normals_of(sprite, wick_relief_for_sprites()), frame->trimmed));
    }
    atlas_free(atlas);
}

START_TEST(an_indexed_sprite_gives_the_map_of_its_rgba_twin)
{
    const char *indexed = corpus_path("sprites/pixel_platformer/enemy.png");
    save_view("twin.png", load_view(indexed));
    run_ok("wick normal '%s' twin.png --bevel 3 -o out/ && cmp out/enemy.png out/twin.png",
           indexed);
}

struct comparison {
    double roughness[2], tilt[2], agreement;
};

static void add_pixel(struct comparison *sums, const wick_view maps[2], int x, int y)
{
    wick_vector v[2];
    for (int i = 0; i < 2; i++) {
        const wick_vector a = normal_at(maps[i], x - 1, y - 1),
                          b = normal_at(maps[i], x + 1, y + 1);
        v[i] = normal_at(maps[i], x, y);
        sums->roughness[i] += hypot(a.x + b.x - 2 * v[i].x, a.y + b.y - 2 * v[i].y);
        sums->tilt[i] += v[i].x * v[i].x + v[i].y * v[i].y;
    }
    sums->agreement += v[0].x * v[1].x + v[0].y * v[1].y;
}

START_TEST(a_bevel_is_as_smooth_and_as_rounded_as_a_published_map)
{
    const wick_view sprite = load_view(corpus_path("sprites/gdquest_character/azagaya.png"));
    const wick_view maps[2] = {
        normals_on(context, sprite,
                   (wick_normal_options){{.blur = 1, .strength = 5, .bevel = WICK_AUTO}, true}),
        load_view(corpus_path("sprites/gdquest_character/azagaya_n.png"))};
    struct comparison sums = {0};
    for (int y = 1; y < sprite.height - 1; y++)
        for (int x = 1; x < sprite.width - 1; x++)
            if (sample_at(sprite, x - 1, y - 1, 3) && sample_at(sprite, x + 1, y + 1, 3))
                add_pixel(&sums, maps, x, y);
    ck_assert_double_le(sums.roughness[0], sums.roughness[1]);
    ck_assert_double_ge(sums.tilt[0], sums.tilt[1]);
    ck_assert_double_ge(sums.agreement / sqrt(sums.tilt[0] * sums.tilt[1]), 0.8);
}

/* Over the pixels that are visible in both, and that the artist has facing the viewer. */
static double mean_angle(wick_view ours, wick_view theirs)
{
    double sum = 0, count = 0;
    for (int y = 0; y < ours.height; y++)
        for (int x = 0; x < ours.width; x++) {
            const int max = format_max(theirs.format);
            if (!sample_at(ours, x, y, 3) || !sample_at(theirs, x, y, 3) ||
                sample_at(theirs, x, y, 2) < 64 * max / 255)
                continue;
            const double cosine = vector_dot(vector_unit(vector_at(ours, x, y)),
                                             vector_unit(vector_at(theirs, x, y)));
            sum += acos(fmin(cosine, 1)) * 180 / M_PI;
            count++;
        }
    return sum / count;
}

START_TEST(automatic_normals_are_near_the_artists_own)
{
    char *table = read_bytes(corpus_path("pairs/pairs.tsv"), NULL);
    double sum = 0;
    int count = 0;
    for (char *row; *(row = strsep(&table, "\n")); count++) {
        char sprite[100], map[100], green[10], cell[20];
        ck_assert_int_eq(sscanf(row, "%99s %99s %9s %*s %19s", sprite, map, green, cell), 4);
        run_ok("wick normal '%s/%s' --auto %s %s -o n.png", corpus_path("pairs"), sprite,
               *green == 'd' ? "--flip-green" : "",
               *cell == '-' ? "" : test_format("--grid %s", cell));
        sum += mean_angle(load_view("n.png"), load_view(corpus_path(test_format("pairs/%s", map))));
    }
    ck_assert_int_eq(count, 19);
    ck_assert_double_le(sum / count, 29.5);
}

START_TEST(a_knight_s_four_drawings_give_the_artist_s_merge_of_them)
{
    const char *stem = corpus_path("pairs/nmap_knight/knight");
    run_ok("wick normal '%s.png' --left '{dir}/{name}_left.png' --right '{dir}/{name}_right.png' "
           "--top '{dir}/{name}_up.png' --bottom '{dir}/{name}_down.png' -o n.png",
           stem);
    const double angle =
        mean_angle(load_view("n.png"), load_view(test_format("%s_multiangle_normal.png", stem)));
    /* A flat map is 27 degrees from it. */
    ck_assert_double_lt(angle, 15);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, frames_of_real_sheets_are_as_their_untrimmed_sprites, 0, 2);
    tcase_add_test(tests, automatic_normals_are_near_the_artists_own);
    tcase_add_test(tests, a_knight_s_four_drawings_give_the_artist_s_merge_of_them);
    tcase_add_test(tests, an_indexed_sprite_gives_the_map_of_its_rgba_twin);
    tcase_add_test(tests, a_bevel_is_as_smooth_and_as_rounded_as_a_published_map);
}
