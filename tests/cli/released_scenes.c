/* tests/released/ has the example scenes as version 0.1.0 shipped them. Never edit those: what
 * users stored then must open in every later version. */
#include "support/support.h"

static const char *const scenes[] = {"cave/cave.json",
                                     "dungeon/dungeon.json",
                                     "shield/shield.json shield/shield.png",
                                     "wall/wall.json",
                                     "sprites/ega.json sprites/knight.png",
                                     "sprites/overhead.json sprites/knight.png",
                                     "sprites/sweep.json sprites/knight.png",
                                     "sprites/torch.json sprites/knight.png"};

START_TEST(a_released_scene_bakes_without_a_word)
{
    run_ok("cp -R \"$PROJECT\"/testdata/* . && cp -R \"$PROJECT\"/tests/released/* .");
    run_ok("wick bake %s --frame 0 -o lit.png", scenes[_i]);
    ck_assert(file_exists("lit.png"));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_released_scene_bakes_without_a_word, 0,
                        sizeof scenes / sizeof *scenes);
}
