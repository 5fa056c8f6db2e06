#include "support/support.h"

#include "document/atlas_writer.h"

#include <cJSON.h>
#include <stdio.h>

/* Tests write ' for ". */
static wick_status load(const char *text, struct atlas **atlas)
{
    char *json = test_format("%s", text);
    for (char *letter = strchr(json, '\''); letter; letter = strchr(letter, '\''))
        *letter = '"';
    write_text("sheet.json", json);
    return atlas_load(context, &(wick_sheet_options){.atlas = "sheet.json"}, (wick_size){40, 30},
                      "sheet.png", atlas, &report);
}

static const char *frame_at(int x, int y, int width, int height)
{
    return test_format("{'frame': {'x': %d, 'y': %d, 'w': %d, 'h': %d}}", x, y, width, height);
}

#define assert_rect(rect, ...)                                                                     \
    ck_assert(!memcmp(&(rect), (&(wick_rect){__VA_ARGS__}), sizeof(rect)))

START_TEST(the_array_and_the_hash_give_trimmed_and_rotated_frames)
{
    const char *frame = "{'frame': {'x': 30, 'y': 2, 'w': 20, 'h': 8}, 'rotated': true, 'pivot': 1,"
                        " 'spriteSourceSize': {'x': 3, 'y': 4, 'w': 20, 'h': 8},"
                        " 'sourceSize': {'w': 32, 'h': 16}}";
    struct atlas *atlas;
    assert_ok(load(_i ? test_format("\xef\xbb\xbf{'Frames':\r\n{'a': %s, 'b': %s}}", frame, frame)
                      : test_format("{'frames': [%s, %s]}", frame, frame),
                   &atlas));
    ck_assert_int_eq(atlas->count, 2);
    assert_rect(atlas->frames[0].place, 30, 2, 8, 20);
    assert_rect(atlas->frames[0].trimmed, 3, 4, 20, 8);
    ck_assert(atlas->frames[0].sprite.width == 32 && atlas->frames[0].sprite.height == 16);
    ck_assert(atlas->frames[1].original == 0 && !atlas->timeline.durations);
    atlas_free(atlas);
}

START_TEST(a_frame_starts_when_its_innermost_tag_reaches_it)
{
    const char *frames = "";
    for (int i = 0; i < 9; i++)
        frames = test_format("%s%s{'duration': %d, %s", frames, i ? "," : "", 1 << i,
                             frame_at(i, 0, 1, 1) + 1);
    struct atlas *atlas;
    assert_ok(
        load(test_format("{'frames': [%s], 'meta': {'frameTags': ["
                         "{'from': 1, 'to': 2, 'direction': 'pingpong'},"
                         "{'from': 4, 'to': 5, 'direction': 'pingpong_reverse'},"
                         "{'from': 2, 'to': 3}, {'from': 4, 'to': 7, 'direction': 'Reverse'}]}}",
                         frames),
             &atlas));
    const int frames_before[] = {0, 0, 1, 1, 1, 0, 1, 0, 8};
    const int milliseconds[] = {0, 0, 2, 4, 32, 0, 128, 0, 255};
    ck_assert(atlas->timeline.durations);
    for (int i = 0; i < 9; i++) {
        ck_assert_int_eq(atlas->frames[i].frames_before, frames_before[i]);
        ck_assert_double_eq(atlas->frames[i].seconds_before, milliseconds[i] / 1000.0);
    }
    atlas_free(atlas);
}

static bool partly_overlap(wick_rect a, wick_rect b)
{
    return memcmp(&a, &b, sizeof a) != 0 && a.x < b.x + b.width && b.x < a.x + a.width &&
           a.y < b.y + b.height && b.y < a.y + a.height;
}

START_TEST(frames_are_refused_just_when_they_partly_overlap)
{
    int refused = 0;
    for (int n = 0; n < 300; n++) {
        wick_rect rects[5];
        const char *frames = "";
        bool overlap = false;
        for (int i = 0; i < 5; i++) {
            rects[i] =
                (wick_rect){random_int(0, 5), random_int(0, 5), random_int(1, 2), random_int(1, 3)};
            frames = test_format("%s%s%s", frames, i ? "," : "",
                                 frame_at(rects[i].x, rects[i].y, rects[i].width, rects[i].height));
            for (int other = 0; other < i; other++)
                overlap |= partly_overlap(rects[i], rects[other]);
        }
        struct atlas *atlas;
        assert_fails(load(test_format("{'frames': [%s]}", frames), &atlas),
                     overlap ? WICK_ERROR_DATA : WICK_OK, overlap ? "partly overlaps frames[" : "");
        refused += overlap;
        atlas_free(atlas);
    }
    ck_assert(refused > 30 && refused < 270);
}

START_TEST(a_bad_atlas_gets_a_message_that_names_the_cause)
{
    const char *good = frame_at(0, 0, 4, 4);
    const char *const cases[][2] = {
        {"[]", "has no \"frames\""},
        {"{'frames': []}", "is empty"},
        {"{'frames': 3}", "a list or an object"},
        {"{'frames': [3]}", "frames[0]"},
        {"{'frames': [{}]}", "frame"},
        {"{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 1.5, 'h': 1}}]}", "frames[0].frame.w"},
        {test_format("{'frames': [%s]}", frame_at(-1, 0, 4, 4)), "frames[0].frame.x"},
        {test_format("{'frames': [%s]}", frame_at(37, 0, 4, 4)), "outside sheet.png"},
        {test_format("{'frames': [{'rotated': true, %s]}", frame_at(0, 0, 31, 4) + 1), "4x31"},
        {test_format("{'frames': [%s], 'meta': {'frameTags': [{'from': 1, 'to': 0}]}}", good),
         "frameTags[0]: runs from 1 to 0"},
        {test_format("{'frames': [%s], 'meta': {'frameTags': [{'from': 0, 'to': 0, "
                     "'direction': 'revers'}]}}",
                     good),
         "reverse"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atlas *atlas;
        assert_fails(load(cases[i][0], &atlas), WICK_ERROR_DATA, cases[i][1]);
        ck_assert_ptr_null(atlas);
    }
}

START_TEST(the_most_frames_and_tags_load_and_one_more_does_not)
{
    FILE *file = fopen("big.json", "w");
    fputs("{\"frames\":[", file);
    for (int i = 0; i < WICK_MAX_FRAMES + _i; i++)
        fprintf(file, "%s{\"frame\":{\"x\":%d,\"y\":%d,\"w\":1,\"h\":1}}", i ? "," : "", i % 400,
                i / 400);
    fputs("],\"meta\":{\"frameTags\":[", file);
    for (int i = 0; i < 50000; i++)
        fprintf(file, "%s{\"from\":0,\"to\":%d}", i ? "," : "", 50000 + i);
    fputs("]}}", file);
    fclose(file);
    struct atlas *atlas;
    assert_fails(atlas_load(context, &(wick_sheet_options){.atlas = "big.json"},
                            (wick_size){400, 400}, "big.png", &atlas, &report),
                 _i ? WICK_ERROR_LIMIT : WICK_OK, _i ? "100,000 frames" : "");
    if (atlas)
        ck_assert_int_eq(atlas->frames[99999].frames_before, 99999);
    atlas_free(atlas);
}

START_TEST(a_grid_must_divide_the_image)
{
    struct atlas *atlas;
    const wick_size size = {1200, 600};
    assert_ok(atlas_load(context, &(wick_sheet_options){{400, 300}}, size, "a", &atlas, &report));
    ck_assert_int_eq(atlas->count, 6);
    assert_rect(atlas->frames[4].place, 400, 300, 400, 300);
    atlas_free(atlas);
    const wick_sheet_options spaced = {{400, 290}, .margin = 1, .spacing = 2};
    assert_ok(atlas_load(context, &spaced, size, "a", &atlas, &report));
    ck_assert_int_eq(atlas->count, 4);
    assert_rect(atlas->frames[3].place, 403, 293, 400, 290);
    atlas_free(atlas);
    assert_fails(atlas_load(context, &(wick_sheet_options){{7, 6}}, size, "a", &atlas, &report),
                 WICK_ERROR_DATA, "7x6 does not divide its 1200x600");
    assert_fails(atlas_load(context, &(wick_sheet_options){{6, 0}}, size, "a", &atlas, &report),
                 WICK_ERROR_USAGE, "at least 1x1");
    assert_fails(atlas_load(context, &(wick_sheet_options){{2, 2}}, size, "a", &atlas, &report),
                 WICK_ERROR_LIMIT, "100,000 frames");
}

static void write_to_file(void *file, const char *text)
{
    fputs(text, file);
}

START_TEST(json_goes_back_with_only_the_image_changed_and_a_mark)
{
    const char *name = "l\"i\\t\n\xc3\xa9.png";
    const char *meta = _i ? ", 'meta': {'app': 'x', 'image': 'old.png', 'scale': 0.25}" : "";
    struct atlas *atlas;
    assert_ok(load(test_format("{'frames': {'a': %s}%s, 'more': [null, -7.5, '%070000d']}",
                               frame_at(1, 2, 3, 4), meta, 0),
                   &atlas));
    FILE *file = fopen("copy.json", "w");
    atlas_write(&(struct json_writer){write_to_file, file},
                &(struct sheet_description){name, .scale = 1, .atlas = atlas});
    fclose(file);
    const char *text = read_bytes("copy.json", NULL);

    cJSON *expected = cJSON_Parse(read_bytes("sheet.json", NULL)), *found = cJSON_Parse(text);
    cJSON *expected_meta =
        _i ? cJSON_GetObjectItem(expected, "meta") : cJSON_AddObjectToObject(expected, "meta");
    cJSON_DeleteItemFromObject(expected_meta, "image");
    cJSON_AddStringToObject(expected_meta, "image", name);
    cJSON_AddTrueToObject(expected_meta, "wick");
    ck_assert(cJSON_Compare(expected, found, true));
    cJSON_Delete(expected);
    cJSON_Delete(found);
    atlas_free(atlas);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_array_and_the_hash_give_trimmed_and_rotated_frames, 0, 2);
    tcase_add_test(tests, a_frame_starts_when_its_innermost_tag_reaches_it);
    tcase_add_test(tests, frames_are_refused_just_when_they_partly_overlap);
    tcase_add_test(tests, a_bad_atlas_gets_a_message_that_names_the_cause);
    tcase_add_loop_test(tests, the_most_frames_and_tags_load_and_one_more_does_not, 0, 2);
    tcase_add_test(tests, a_grid_must_divide_the_image);
    tcase_add_loop_test(tests, json_goes_back_with_only_the_image_changed_and_a_mark, 0, 2);
}
