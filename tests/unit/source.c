/* The grammar of image names, colour keys, layers and tags. */
#include "support/pictures.h"

#include "job/source.h"

static wick_view read_source(wick_source from)
{
    struct source *source;
    wick_view whole;
    wick_image *copy;
    assert_ok(source_open(context, from, &source, &report));
    assert_ok(sources_read_whole(&source, 1, &whole, &report));
    assert_ok(wick_image_write(context, whole, wick_to_image(&copy), &report));
    source_close(source);
    return keep_image(copy);
}

START_TEST(a_file_that_really_has_the_name_wins)
{
    static const struct {
        const char *text, *file, *part;
        int channel;
        bool invert;
    } cases[] = {{"a.ase#body:g:invert", "a.ase", "body", WICK_CHANNEL_GREEN, true},
                 {"a.ase#no. #2/arm", "a.ase", "no. #2/arm", -1},
                 {"a.ase:invert:Alpha", "a.ase", "", WICK_CHANNEL_ALPHA, true},
                 {"a.ase#real", "a.ase#real", "", -1},
                 {"a.ase#real#arm:r", "a.ase#real", "arm", WICK_CHANNEL_RED},
                 {"missing.ase#arm", "missing.ase", "arm", -1},
                 {"missing#1.png", "missing#1.png", "", -1},
                 {"-:luma", "-", "", WICK_CHANNEL_LUMA},
                 {"C:\\art\\b.png", "C:\\art\\b.png", "", -1}};
    write_text("a.ase", "");
    write_text("a.ase#real", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct image_name name;
        image_name_parse(cases[i].text, &name);
        ck_assert_str_eq(name.file, cases[i].file);
        ck_assert_str_eq(name.part, cases[i].part);
        ck_assert_int_eq(name.has_channel ? (int)name.channel : -1, cases[i].channel);
        ck_assert(name.invert == cases[i].invert);
        assert_ok(image_name_validate(&name, &report));
    }
}

START_TEST(a_wrong_name_gets_its_cause)
{
    wick_image *image;
    save_view("a.png", random_view(4, 4, WICK_RGB8));
    assert_fails(wick_image_read(context, "a.png:gren", &image, &report), WICK_ERROR_USAGE,
                 "did you mean :green");
    assert_fails(wick_image_read(context, "a.png:r:g", &image, &report), WICK_ERROR_USAGE,
                 "one channel");
    assert_fails(wick_image_read(context, "a.png#arm", &image, &report), WICK_ERROR_DATA,
                 "no layer \"arm\"");
}

START_TEST(a_channel_is_plain_grey_and_inverting_spares_alpha)
{
    const int max = _i ? 65535 : 255;
    const wick_view art = random_view(300, 5, _i ? WICK_RGBA16 : WICK_RGBA8);
    save_view("a.png", art);
    const wick_view green = load_view("a.png:g"), alpha = load_view("a.png:a:invert");
    const wick_view inverted = load_view("a.png:invert");
    ck_assert(green.format == (_i ? WICK_GRAY16 : WICK_GRAY8));
    for (int i = 0; i < 300 * 5; i++) {
        const int x = i % 300, y = i / 300;
        ck_assert_int_eq(sample_at(green, x, y, 0), sample_at(art, x, y, 1));
        ck_assert_int_eq(sample_at(alpha, x, y, 0), max - sample_at(art, x, y, 3));
        ck_assert_int_eq(sample_at(inverted, x, y, 2), max - sample_at(art, x, y, 2));
        ck_assert_int_eq(sample_at(inverted, x, y, 3), sample_at(art, x, y, 3));
    }
}

START_TEST(a_key_clears_just_its_colour_and_leaves_constant_pixels_alone)
{
    static const uint8_t pixels[] = {255, 0, 255, 254, 0, 255};
    wick_source source = wick_from_view(wick_view_read_only(pixels, 1, 2, 0, WICK_RGB8));
    source.has_key = true;
    source.key = (wick_color){1, 0, 1};
    const wick_view keyed = read_source(source);
    ck_assert(keyed.format == WICK_RGBA8);
    ck_assert_mem_eq(keyed.pixels, ((uint8_t[]){0, 0, 0, 0, 254, 0, 255, 255}), 8);
}

static const struct layer layers[] = {{"hero", -1, true},      {"body", 0, true},
                                      {"body_n", 0, false},    {"sketch", 0, false},
                                      {"walk_n", -1, true},    {"Height Map", -1, true},
                                      {"height 2", -1, false}, {"emissive", -1, false},
                                      {"eyes", 7, true},       {"body", 7, false}};

/* The chosen layers, as a digit each. */
static const char *choose(const char *part, wick_map map)
{
    struct document document = {context,      "a.ase",          .arena = {context},
                                .part = part, .layers = layers, .layer_count = COUNT_OF(layers)};
    struct layer_choice choice;
    const char *chosen = "";
    if (document_classify_layers(&document, &report) == WICK_OK) {
        assert_ok(document_choose(&document, map, &choice, &report));
        for (int i = 0; i < document.layer_count; i++)
            chosen = choice.shown[i] ? test_format("%s%d", chosen, i) : chosen;
    }
    arena_free(&document.arena);
    return chosen;
}

START_TEST(layers_that_are_named_as_maps_are_those_maps)
{
    ck_assert_str_eq(choose(NULL, EVERY_LAYER), "0145");
    ck_assert_str_eq(choose(NULL, WICK_MAP_COLOR), "014");
    ck_assert_str_eq(choose(NULL, WICK_MAP_NORMAL), "02");
    ck_assert_str_eq(choose(NULL, WICK_MAP_HEIGHT), "5");
    ck_assert_str_eq(choose(NULL, WICK_MAP_EMISSIVE), "78");
    ck_assert_str_eq(choose(NULL, WICK_MAP_GLOSS), "014");
    ck_assert_str_eq(choose("HERO", WICK_MAP_COLOR), "01");
    ck_assert_str_eq(choose("hero", WICK_MAP_NORMAL), "02");
    ck_assert_str_eq(choose("height 2", WICK_MAP_COLOR), "6");
    ck_assert_str_eq(choose("emissive/body", EVERY_LAYER), "79");
    ck_assert_str_eq(choose("leg", EVERY_LAYER), "");
    assert_fails(WICK_ERROR_DATA, WICK_ERROR_DATA, "its layers are \"hero\", \"body\", \"body_n\"");
}

START_TEST(a_tag_gives_one_cycle_in_the_order_of_play)
{
    static const char *const orders[] = {"123", "321", "1232", "3212"};
    const struct tag tags[] = {{"idle", 0, 0}, {"walk", 1, 3, (enum tag_direction)_i}};
    struct timeline timeline = {5, (const double[]){0, 10, 20, 30, 40}, 0, tags, 2};
    struct arena arena = {context};
    const int *frames;
    assert_fails(timeline_pick_tag(&arena, &timeline, "run", "a", &frames, &report),
                 WICK_ERROR_DATA, "its tags are \"idle\", \"walk\"");
    assert_ok(timeline_pick_tag(&arena, &timeline, "Walk", "a", &frames, &report));
    ck_assert_int_eq(timeline.frame_count, strlen(orders[_i]));
    for (int i = 0; i < timeline.frame_count; i++) {
        ck_assert_int_eq(frames[i], orders[_i][i] - '0');
        ck_assert_double_eq(timeline.durations[i], 10 * frames[i]);
    }
    arena_free(&arena);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_that_really_has_the_name_wins);
    tcase_add_test(tests, a_wrong_name_gets_its_cause);
    tcase_add_loop_test(tests, a_channel_is_plain_grey_and_inverting_spares_alpha, 0, 2);
    tcase_add_test(tests, a_key_clears_just_its_colour_and_leaves_constant_pixels_alone);
    tcase_add_test(tests, layers_that_are_named_as_maps_are_those_maps);
    tcase_add_loop_test(tests, a_tag_gives_one_cycle_in_the_order_of_play, 0, 4);
}
