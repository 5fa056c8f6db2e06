/* The Makefile in testdata/sprites bakes what is stale, and nothing else. */
#include "support/examples.h"
#include "support/pictures.h"

#define ALL "chest knight potion slime"

/* Returns the sprites that were baked. Afterwards every file is equally old, so that the next
 * change is newer however coarse the clock. */
static const char *make_sheets(void)
{
    return run_ok(AS_A_USER "make -C sprites > log && "
                            "find sprites -exec touch -t 200001010000 {} + && "
                            "sed -n 's|.* -o lit/\\(.*\\)\\.png$|\\1|p' log | sort | xargs printf "
                            "'%%s ' | sed 's/ $//'");
}

static void start(void)
{
    copy_testdata();
    run_ok("wick normal sprites/slime.png --bevel 2 -o sprites/slime_n.png");
    ck_assert_str_eq(make_sheets(), ALL);
}

START_TEST(a_second_run_does_nothing)
{
    start();
    ck_assert_int_eq(load_view("sprites/lit/slime.png").width,
                     (intmax_t)9 * load_view("sprites/slime.png").width);
    ck_assert(file_exists("sprites/lit/slime.json") && !file_exists("sprites/lit/slime_n.png"));
    ck_assert_str_eq(make_sheets(), "");
}

START_TEST(a_change_bakes_just_what_uses_it)
{
    static const struct {
        const char *change, *baked;
    } cases[] = {
        {"touch knight.png", "knight"},
        {"touch slime_n.png", "slime"},
        {"touch sweep.json", ALL},
        {"touch torch.json", ""},
        {"wick normal chest.png -o chest_n.png", "chest"},
        {"cp chest.png crate.png", "crate"},
        {"rm potion.png", ""},
    };
    start();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_ok("cd sprites && %s", cases[i].change);
        ck_assert_str_eq(make_sheets(), cases[i].baked);
    }
}

START_TEST(a_deleted_map_gives_way_to_derived_normals)
{
    start();
    const wick_view with_map = load_view("sprites/lit/slime.png");
    run_ok("rm sprites/slime_n.png");
    ck_assert_str_eq(make_sheets(), "slime");
    ck_assert_int_gt(view_difference(with_map, load_view("sprites/lit/slime.png")), 0);
    ck_assert_str_eq(make_sheets(), "");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_second_run_does_nothing);
    tcase_add_test(tests, a_change_bakes_just_what_uses_it);
    tcase_add_test(tests, a_deleted_map_gives_way_to_derived_normals);
}
