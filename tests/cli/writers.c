/* Every way in which a command writes a file, with something of the user's in its place. */
#include "support/baking.h"

#include <string.h>

/* Each takes its inputs from in/, and writes `file`, maybe with others. */
static const struct {
    const char *command, *output, *file;
    const char *channel; /* of the input, for a command that needs grey */
} writers[] = {
    {"normal", "o.png", "o.png"},
    {"height", "o.png", "o.png"},
    {"occlusion", "o.png", "o.png", ":b"},
    {"specular", "o.png", "o.png"},
    {"convert --mirror x", "o.png", "o.png"},
    {"pack --gloss in/{name}.png:g", "o.png", "o.png"},
    {"unpack", "'{channel}.png'", "gloss.png"},
    {"preview", "o.png", "o.png"},
    {"preview", "o.webp", "o.webp"},
    {"export", "o.webp", "o.webp"},
    {"export", "o.gif", "o.gif"},
    {"export --grid 8x8", "o%d.png", "o1.png"},
    {"export --sheet", "o.png", "o.png"},
    {"bake in/s.json", "o.png", "o.png"},
    {"bake in/s.json --frames 3", "o.png", "o.png"},
    {"bake in/s.json --frames 3", "o.gif", "o.gif"},
    {"bake in/s.json --frames 3", "o%d.png", "o1.png"},
    {"bake in/s.json --frames 3 --sheet", "o.png", "o.png"},
    /* These have no room for a stamp. */
    {"decode", "o.pfm", "o.pfm"},
    {"decode", "o.csv", "o.csv"},
};

enum {
    WRITER_COUNT = sizeof writers / sizeof *writers,
    STAMPING_WRITERS = WRITER_COUNT - 2
};

static const char *input_for(int index)
{
    return test_format("in/a.png%s", writers[index].channel ? writers[index].channel : "");
}

/* Runs the writer once, and returns its command. */
static const char *start(int index)
{
    run_ok("mkdir in");
    save_dome("in/a.png", 16, false);
    write_text("in/s.json", "{\"ambient\": 1}");
    const char *command = test_format("wick %s %s -o %s", writers[index].command, input_for(index),
                                      writers[index].output);
    run_ok("%s && mv %s wanted", command, writers[index].file);
    return command;
}

START_TEST(what_is_in_the_way_is_kept_or_written_through)
{
    const char *command = start(_i), *file = writers[_i].file;
    run_ok("echo mine > %2$s && %1$s --no-clobber && grep -qx mine %2$s", command, file);
    run_fails(1, "is read-only", "chmod a-w %2$s && %1$s", command, file);
    run_fails(2, "would replace", "chmod u+w %2$s && %1$s --depfile %2$s", command, file);
    run_ok("ln %2$s other && %1$s && grep -qx mine other && cmp %2$s wanted", command, file);
    run_ok("ln -sf other %2$s && %1$s && test -L %2$s && cmp other wanted", command, file);
    run_fails(2, "would replace", "cp in/a.png kept && ln -sf in/a.png %2$s && %1$s", command,
              file);
    ck_assert_str_eq(run_ok("cmp in/a.png kept && find . -name '*.tmp'"), "");
}

/* With {name} in the output, the second input is skipped as an output of the first. */
START_TEST(an_earlier_output_is_replaced_only_until_it_is_edited)
{
    start(_i);
    const char *file = test_format("a/%s", writers[_i].file);
    const char *command = test_format("wick %s -o '{name}'/%s %s", writers[_i].command,
                                      writers[_i].output, input_for(_i));
    run_ok("%1$s && %1$s %2$s", command, file);
    size_t count;
    char *bytes = read_bytes(file, &count);
    bytes[count / 3] ^= 1;
    write_bytes(file, bytes, count);
    run_fails(2, "was edited since", "%s %s", command, file);
    ck_assert_mem_eq(read_bytes(file, NULL), bytes, count);
}

START_TEST(a_sheets_json_replaces_only_wicks_own)
{
    static const char *const commands[] = {"export", "normal", "bake in/s.json --frames 2"};
    start(0);
    write_text("o.json", "{\"lights\": []}");
    run_fails(1, "o.json: was not written by wick", "wick %s in/a.png --sheet -o o.png",
              commands[_i]);
    ck_assert(!file_exists("o.png"));
    ck_assert_str_eq(read_bytes("o.json", NULL), "{\"lights\": []}");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_in_the_way_is_kept_or_written_through, 0, WRITER_COUNT);
    tcase_add_loop_test(tests, an_earlier_output_is_replaced_only_until_it_is_edited, 0,
                        STAMPING_WRITERS);
    tcase_add_loop_test(tests, a_sheets_json_replaces_only_wicks_own, 0, 3);
}
