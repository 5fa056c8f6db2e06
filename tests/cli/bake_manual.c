/* The examples in the manual's pages on baking do what they say. */
#include "support/baking.h"
#include "support/examples.h"

#include <string.h>

static void run_examples(const char *page)
{
    extract_examples(page, "examples.sh");
    run_ok(AS_A_USER "sh -e examples.sh");
}

static const char *probe(const char *path)
{
    return run_ok("ffprobe -v error -count_frames -show_entries "
                  "stream=codec_name,width,height,nb_read_frames -of csv=p=0 %s",
                  path);
}

START_TEST(the_recipes_for_bake_run)
{
    save_art("hero.png", 15, 21);
    run_ok("mkdir sprites && cp hero.png sprites && cp hero.png player.png");
    write_text("player.json",
               "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}]}");
    run_examples("man/wick-bake.1");
    ck_assert(file_exists("lit/hero.json") && file_exists("lit/player.json"));
    ck_assert(file_exists("made/hero.png.d"));
    ck_assert_str_eq(probe("hero.gif"), "gif,15,21,24\n");
    ck_assert_str_eq(probe("hero.mp4"), "h264,16,22,24\n");
    run_ok("wick bake torch.json hero.png --normal auto --frames 240 -o whole/%%03d.png && "
           "diff -r whole frames");
}

START_TEST(the_recipes_for_preview_run)
{
    save_art("hero.png", 15, 21);
    run_examples("man/wick-preview.1");
    ck_assert_str_eq(probe("preview.png"), "apng,180,252,24\n");
    ck_assert_int_eq(load_view("sides.png").width, 540);
}

START_TEST(the_game_loop_compiles_and_lights_its_buffer)
{
    extract_examples("man/libwick.3", "game.c");
    run_ok("${CC:-cc} $CFLAGS -std=c11 -Wall -Werror -I\"$PROJECT/include\" game.c "
           "\"${WICK%%/*}/libwick.a\" $LIBS "
           "-o game && ./game > rectangles");
    ck_assert_str_eq(run_ok("sed -n '1p;$=' rectangles"), "320x180 at 0,0\n60\n");
    /* The lantern is 100 across, and the renderer may round that outward. */
    run_ok("sed -n 20p rectangles | awk -F'[x ]' '{exit !($1 >= 99 && $1 * $2 < 320 * 180 / 2)}'");

    /* By the last frame the camera has moved 40 pixels. */
    const wick_view last = load_view("last.png");
    ck_assert_int_eq(sample_at(last, 82 - 40, 90, 0), 160 / 4);
    ck_assert_int_eq(sample_at(last, 141 - 40, 71, 0), 200 / 4);
    ck_assert_int_eq(sample_at(last, 200 - 40, 90, 0), 200 * 5 / 4);
    ck_assert_int_eq(sample_at(last, 200 - 40, 90, 2), 40 * 3 / 4);
    ck_assert_int_eq(sample_at(last, 290 - 40, 40, 0), 160 * 5 / 4);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_recipes_for_bake_run);
    tcase_add_test(tests, the_recipes_for_preview_run);
    tcase_add_test(tests, the_game_loop_compiles_and_lights_its_buffer);
}
