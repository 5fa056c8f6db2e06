#include "support/relief.h"

static const char two_frames[] =
    "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 16, \"h\": 32}},"
    "\"b\": {\"frame\": {\"x\": 16, \"y\": 0, \"w\": 16, \"h\": 32}}}}";

static wick_view save_sprite(const char *path)
{
    const wick_view sprite = random_sprite(32, 32, WICK_RGBA8);
    save_view(path, sprite);
    return sprite;
}

static const struct {
    const char *flags;
    wick_normal_options options;
} flag_cases[] = {
    {"", {{.strength = 10}}},
    {"--channel g --invert --kernel scharr --strength 2.5 --flip-green",
     {{WICK_CHANNEL_GREEN, true, WICK_GRADIENT_SCHARR, .strength = 2.5}, true}},
    {"--channel a --kernel central --wrap x --depth 16",
     {{WICK_CHANNEL_ALPHA, false, WICK_GRADIENT_CENTRAL, 0, 10, WICK_WRAP_X},
      false,
      WICK_DEPTH_16}},
    {"--blur 1.5 --strength auto --wrap y",
     {{.blur = 1.5, .strength = WICK_AUTO, .wrap = WICK_WRAP_Y}}},
    {"--bevel 3 --bevel-shape linear --strength 0 --wrap xy",
     {{.wrap = WICK_WRAP_XY, .bevel = 3, .bevel_shape = WICK_BEVEL_LINEAR}}},
    {"--bevel auto --grid 16x32", {{.strength = 10, .bevel = WICK_AUTO}, .sheet = {{16, 32}}}},
    {"--auto --blur 0 --snap 9",
     {{.strength = 4, .bevel = WICK_AUTO, .automatic = true, .parts = WICK_PARTS_AUTO, .snap = 9}}},
    {"--parts none --open-edges --bevel-height 3",
     {{.blur = 1,
       .strength = 4,
       .bevel = WICK_AUTO,
       .automatic = true,
       .bevel_height = 3,
       .open_edges = true}}},
    {"--bevel 3 --parts auto", {{.strength = 10, .bevel = 3, .parts = WICK_PARTS_AUTO}}},
    {"--atlas '{dir}/{name}.json'", {{.strength = 10}, .sheet = {{16, 32}}}}};

START_TEST(each_flag_reaches_its_setting)
{
    const wick_view sprite = save_sprite("hero.png");
    write_text("hero.json", two_frames);
    run_ok("wick normal hero.png %s -o out.png", flag_cases[_i].flags);
    assert_same_pixels(load_view("out.png"), normals_on(context, sprite, flag_cases[_i].options));
}

START_TEST(a_second_run_over_a_folder_makes_the_same_files)
{
    save_sprite("a.png");
    save_sprite("b.png");
    const char *first = run_ok("wick normal *.png -o '{dir}/{name}_n.png' && cksum *.png");
    ck_assert_str_eq(run_ok("wick normal *.png -o '{dir}/{name}_n.png' && cksum *.png"), first);
    ck_assert_str_eq(run_ok("echo *_n.png"), "a_n.png b_n.png\n");
}

START_TEST(a_truncated_file_does_not_stop_a_batch)
{
    save_sprite("a.png");
    run_ok("head -c 900 a.png > b.png && cp a.png c.png");
    run_fails(1, "b.png", "wick normal a.png b.png c.png %s -o out/",
              (const char *[]){"", "--bevel 2", "--grid 8x8"}[_i]);
    ck_assert_str_eq(run_ok("ls -A out"), "a.png\nc.png\n");
}

START_TEST(pipes_locales_and_threads_do_not_change_a_byte)
{
    save_sprite("a.png");
    run_ok("wick normal a.png --blur 0.5 --bevel auto -o first.png");
    run_ok("LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo WICK_CPU=baseline wick normal - --blur 0.5 "
           "--bevel auto --threads 1 -o - < a.png | cmp - first.png");
}

START_TEST(mistakes_are_named_and_leave_no_output)
{
    save_sprite("a.png");
    write_text("a.json", two_frames);
    save_view("small.png", test_view(20, 32, WICK_GRAY8));
    run_fails(2, "scharr", "wick normal a.png --kernel schar -o out.png");
    run_fails(2, "--bevel", "wick normal a.png --bevel -1 -o out.png");
    run_fails(2, "--blur", "wick normal a.png --blur nan -o out.png");
    run_fails(2, "not both", "wick normal a.png --grid 8x8 --atlas a.json -o out.png");
    run_fails(1, "5x8 does not divide", "wick normal a.png --grid 5x8 -o out.png");
    run_fails(1, "outside small.png", "wick normal small.png --atlas a.json -o out.png");
    run_fails(1, "no alpha", "wick normal small.png --channel a -o out.png");
    run_fails(1, "b.json", "wick normal a.png --atlas b.json -o out.png");
    run_fails(1, "same size", "wick normal a.png --parts small.png -o out.png");
    run_fails(1, "same size", "wick normal --left a.png --top small.png -o out.png");
    run_fails(1, "over 256 colours", "wick normal a.png --parts a.png -o out.png");
    run_fails(1, "no layers", "wick normal a.png --parts layers -o out.png");
    run_fails(2, "--top or --bottom", "wick normal --left a.png --right a.png -o out.png");
    run_fails(2, "--auto or --bevel", "wick normal a.png --bevel-height 4 -o out.png");
    ck_assert(!file_exists("out.png"));
}

START_TEST(the_manual_s_examples_run)
{
    save_sprite("hero.png");
    write_text("hero.json", two_frames);
    run_ok("mkdir art && for name in rock_h bricks tiles art/a; do cp hero.png $name.png; done");
    run_ok("sed -n '/^\\.Bd/,/^\\.Ed/p' '%s' | sed '/^\\./d; s/\\\\e/\\\\/' | sh -e",
           project_path("man/wick-normal.1"));
    ck_assert_str_eq(run_ok("echo *_n.png art/*_n.png"),
                     "bricks_n.png hero_n.png rock_n.png tiles_n.png art/a_n.png\n");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_flag_reaches_its_setting, 0,
                        sizeof flag_cases / sizeof *flag_cases);
    tcase_add_test(tests, a_second_run_over_a_folder_makes_the_same_files);
    tcase_add_loop_test(tests, a_truncated_file_does_not_stop_a_batch, 0, 3);
    tcase_add_test(tests, pipes_locales_and_threads_do_not_change_a_byte);
    tcase_add_test(tests, mistakes_are_named_and_leave_no_output);
    tcase_add_test(tests, the_manual_s_examples_run);
}
