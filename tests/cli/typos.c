/* What people type by mistake, or bring from other programs. */
#include "support/baking.h"

#include "base/text.h"

static const struct {
    int status;
    const char *scene, *words;
} scenes[] = {
    {0, "[{\"position\": [1, 1], \"size\": 3}]",
     "[0].size: warning: has no effect without \"shadows"},
    {0, "{\"lights\": [{\"position\": [1, 1]}, {\"position\": [1, 1], \"falloff\": \"linear\"}]}",
     "lights[1].falloff: warning"},
    {0, "{\"style\": {\"dither\": true}}", NULL},
    {0, "{\"maps\": {\"fluorescence\": \"art.png\"}}", "without \"tiles\""},
    {0, "[{\"position\": [1, 1], \"falloff\": \"linear\", \"radius\": 5}]", NULL},
    {1, "{\"position\": [1, 1], \"radius\": 5}", "put it in a list"},
};

START_TEST(a_scene_hears_of_keys_that_do_nothing)
{
    save_art("art.png", 8, 8);
    write_text("s.json", scenes[_i].scene);
    run_fails(scenes[_i].status, scenes[_i].words, "wick bake s.json art.png -o x.png");
}

static const char *const commands[][2] = {
    {"normal art.png -o '{stem}_n.png'", "did you mean {name}?"},
    {"export art.png -o '{title}.gif'", "did you mean {name}?"},
    {"export art.png -o '{tag}.gif'", "run once for each, with --tag"},
    {"bake s.json art.png -o '{frame}.png'", "did you mean %03d?"},
    {"bake s.json art.png -o '{frame:03d}.png'", "did you mean %03d?"},
    {"bake s.json art.png --ambient 40,40,60 -o x.png", "levels out of 255 as #rrggbb"},
    {"pack --specular art.png --stencil 1 -o x.png", "255 for on"},
    {"pack --specular art.png --gloss 1.0 -o x.png", "full is 255"},
};

START_TEST(a_typo_is_refused_with_its_remedy)
{
    save_art("art.png", 8, 8);
    write_text("s.json", "[]");
    run_fails(2, commands[_i][1], "wick %s", commands[_i][0]);
}

START_TEST(maps_of_two_sizes_are_named_in_one_sentence)
{
    save_art("hero.png", 64, 96);
    save_dome("hero_n.png", 64, false);
    write_text("s.json", "[]");
    ck_assert_str_eq(
        run("wick bake s.json hero.png --normal hero_n.png -o x.png").err,
        "wick: hero_n.png is 64x64 but hero.png is 64x96; the maps must be the same size\n");
}

START_TEST(a_phaser_atlas_loads_and_keeps_its_layout)
{
    const char *texture = "{\"image\": \"art.png\", \"size\": {\"w\": 16, \"h\": 8}, \"frames\": ["
                          "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}},"
                          "{\"frame\": {\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 8}}]}";
    const char *bake = "wick bake s.json art.png --sheet";
    save_art("art.png", 16, 8);
    write_text("s.json", "[{\"position\": [2, 2, 4]}]");
    write_text("a.json", test_format("{\"textures\": [%s]}", texture));
    run_ok("%s --atlas a.json -o lit.png && %s --grid 8x8 -o grid.png", bake, bake);
    assert_same_files("lit.png", "grid.png");
    run_ok("grep -q lit.png lit.json && grep -q textures lit.json && ! grep art.png lit.json");
    /* Of several textures, the one that is named like the image is taken. */
    write_text("a.json", test_format("{\"textures\": [%s, %s]}", texture, texture));
    run_fails(
        1, "none is named like other.png",
        "cp art.png other.png && wick bake s.json other.png --sheet --atlas a.json -o lit.png");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_scene_hears_of_keys_that_do_nothing, 0, COUNT_OF(scenes));
    tcase_add_loop_test(tests, a_typo_is_refused_with_its_remedy, 0, COUNT_OF(commands));
    tcase_add_test(tests, maps_of_two_sizes_are_named_in_one_sentence);
    tcase_add_test(tests, a_phaser_atlas_loads_and_keeps_its_layout);
}
