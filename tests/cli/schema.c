#include "support/staging.h"

#include "support/scene_samples.h"

#include <string.h>

/* Prints each line of scenes.txt that the schema accepts. */
static const char validator[] =
    "import json, jsonschema\n"
    "schema = json.load(open('schema.json'))\n"
    "jsonschema.Draft7Validator.check_schema(schema)\n"
    "for line in open('scenes.txt', encoding='utf-8'):\n"
    "    if jsonschema.Draft7Validator(schema).is_valid(json.loads(line)):\n"
    "        print(line, end='')\n";

START_TEST(the_schema_takes_the_good_scenes_and_none_of_the_bad)
{
    const char *good = "", *bad = "";
    for (const char *const *text = good_scenes; *text; text++)
        good = test_format("%s%s\n", good, *text);
    for (const struct bad_scene *scene = bad_scenes; scene->text; scene++)
        if (!scene->past_schema)
            bad = test_format("%s%s\n", bad, scene->text);
    write_json("scenes.txt", test_format("%s%s", bad, good));
    write_text("validate.py", validator);
    run_ok("wick schema > schema.json");
    ck_assert_str_eq(run_ok("PYTHONUTF8=1 /usr/bin/python3 validate.py"), with_quotes(good));
}

START_TEST(it_takes_no_files_and_reports_a_full_disk)
{
    run_fails(2, "wick check", "wick schema scene.json");
    run_fails(1, "No space", "wick schema > /dev/full");
}

/* Ajv, which editors and linters use, refuses a schema with a format that it does not know. */
START_TEST(it_names_no_format)
{
    ck_assert_ptr_null(strstr(run_ok("wick schema"), "\"format\""));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_schema_takes_the_good_scenes_and_none_of_the_bad);
    tcase_add_test(tests, it_takes_no_files_and_reports_a_full_disk);
    tcase_add_test(tests, it_names_no_format);
}
