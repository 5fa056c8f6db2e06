/* Every command, given the worst that it must stand. */
#include "support/normals.h"
#include "support/pictures.h"
#include "support/png_files.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each can take a.png, a normal map, and an output. */
static const char *const commands[] = {
    "normal a.png --blur 3 --bevel auto --strength auto --wrap xy",
    "convert a.png --force --to-green directx --from-green opengl --rotate 180 --resize 100%",
    "convert a.png --force --rotate 90",
    "blend a.png a.png",
    "height a.png",
    "occlusion a.png:b",
    "specular a.png",
    "export a.png --bleed 2",
    "pack --specular a.png --stencil a.png:a",
    "decode a.png",
    "decode a.png -o - | wick encode -",
    "preview a.png --scale 1",
    "bake s.json a.png --frame 1",
    "bake s.json a.png --range 0:2",
    "bake s.json a.png --range 0:1 --sheet",
};

static void save_art(int width, int height)
{
    save_view("a.png", random_normals(width, height, WICK_RGBA8));
    write_text("s.json",
               "{\"maps\": {\"height\": \"a.png\", \"normal\": \"auto\"}, \"lights\": ["
               "{\"position\": [0, 0], \"shadows\": true, \"size\": 2, \"flicker\": \"torch\"},"
               "{\"type\": \"directional\", \"direction\": [2, 1, -1], \"shadows\": true}]}");
}

static const wick_size shapes[] = {{1, 1}, {1, WICK_MAX_SIDE}, {WICK_MAX_SIDE, 1}};

static wick_size size_of_output(const char *path)
{
    wick_size size;
    const char *bytes = read_bytes(path, NULL);
    if (strncmp(bytes, "PF\n", 3) == 0) {
        char *end;
        size.width = (int)strtol(bytes + 3, &end, 10);
        size.height = (int)strtol(end, NULL, 10);
        return size;
    }
    const wick_view view = decode_png(path);
    return (wick_size){view.width, view.height};
}

static void assert_shape(const char *path, wick_size shape, bool turned)
{
    const wick_size size = size_of_output(path);
    ck_assert_int_eq(turned ? size.height : size.width, shape.width);
    ck_assert_int_eq(turned ? size.width : size.height, shape.height);
}

START_TEST(a_pixel_a_row_and_a_column_keep_their_shape)
{
    const wick_size shape = shapes[_i];
    save_art(shape.width, shape.height);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        run_fails(0, "", "wick %s -o - > out", commands[i]);
        assert_shape("out", shape, strstr(commands[i], "--rotate 90"));
    }
    run_ok("wick unpack a.png -o '{channel}.png'");
    assert_shape("gloss.png", shape, false);
    const struct outcome checked = run("wick check a.png s.json --as normal --wrap xy");
    ck_assert_msg(checked.status <= 1 && !*checked.err && !strstr(checked.out, "nan"), "%s%s",
                  checked.out, checked.err);
}

/* The reader has gone before the command starts. */
static void assert_broken_pipe(const char *command)
{
    run_fails(1, "Broken pipe", "rm -f p; mkfifo p; true < p & exec 3> p; wait; wick %s >&3",
              command);
}

START_TEST(a_closed_pipe_is_an_error)
{
    save_art(24, 24);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_broken_pipe(test_format("%s -o -", commands[i]));
    assert_broken_pipe("check a.png --format json");
    assert_broken_pipe("compare a.png a.png --format json");
    assert_broken_pipe("schema");
    assert_broken_pipe("decode a.png --at 0,0");
    assert_broken_pipe("completion bash");
}

/* The first is held halfway, with its output open, while the second runs from start to end. */
START_TEST(of_two_runs_with_one_output_the_later_to_end_wins)
{
    save_view("a.png", random_view(600, 600, WICK_RGB8));
    save_view("b.png", random_view(40, 40, WICK_RGB8));
    run_ok("wick normal a.png b.png -o alone/; mkdir o; mkfifo p");
    run_ok("set -e; wick normal p -o o/n.png & exec 3> p; head -c 600000 a.png >&3;"
           "until [ \"$(ls -A o)\" ]; do sleep 0.01; done;"
           "wick normal b.png -o o/n.png; cmp o/n.png alone/b.png;"
           "tail -c +600001 a.png >&3; exec 3>&-; wait $!; cmp o/n.png alone/a.png");
    ck_assert_str_eq(run_ok("ls -A o"), "n.png\n");
}

/* ---- Limits ---- */

/* AddressSanitizer reserves terabytes of addresses, so it has to keep the cap itself. */
#ifdef SANITIZED
#define CAPPED "ASAN_OPTIONS=max_allocation_size_mb=256:allocator_may_return_null=1"
#else
#define CAPPED "ulimit -v 262144;"
#endif

static void assert_capped_refusal(const char *command, const char *words)
{
    run_fails(1, words, CAPPED " wick %s --threads 2 -o out", command);
    ck_assert(!file_exists("out"));
}

START_TEST(a_tiny_file_that_claims_a_huge_picture_is_refused_in_little_memory)
{
    static const struct {
        uint32_t width, height;
        const char *words;
    } claims[] = {{65536, 1, "65,535"}, {32768, 16385, "2^29"}, {32768, 16384, "truncated"}};
    save_art(1, 1);
    write_chunks("a.png", header_chunk(claims[_i].width, claims[_i].height, 16, 6),
                 deflated_chunk("IDAT", "", 0, test_memory(99), 99));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strchr(commands[i], '|'))
            assert_capped_refusal(commands[i], claims[_i].words);
    write_text("a.pfm", test_format("PF\n%u %u\n-1\n....", claims[_i].width, claims[_i].height));
    assert_capped_refusal("encode a.pfm", claims[_i].words);
}

#define TILED_MAP(width)                                                                           \
    "<map orientation='orthogonal' width='" #width "' height='1' tilewidth='8' tileheight='8'>"

/* The file "j" has `start`, `piece` so many times, and `end`. */
static const struct excess {
    const char *command, *words, *start, *piece;
    int times;
    const char *end;
} excesses[] = {
    {"bake j a.png", "16 MiB", "[", "                ", 1 << 20, "]"},
    {"bake j a.png", "2 million", "[", "0,", WICK_MAX_JSON_VALUES, "0]"},
    {"bake j a.png", "nesting", "", "[", 100000, ""},
    {"bake j a.png", "65536", "[", "{\"position\": [1, 2]},", WICK_MAX_LIGHTS, "{}]"},
    {"bake j a.png", "100000", "{\"animation\": {\"frames\": 100001}}"},
    {"bake j a.png", "100000", "{\"ambient\": {\"keys\": [[0, 0], [1e9, 1]]}}"},
    {"bake j", "65535", "{\"tiles\": {\"legend\": {\".\": {}}, \"map\": [\"", ".", 65536, "\"]}}"},
    {"bake j", "2^29", "{\"tiles\": {\"legend\": {\".\": {}}, \"map\": [\".\"], \"size\": 65535}}"},
    {"normal a.png --atlas j", "100,000", "{\"frames\": [", "{},", WICK_MAX_FRAMES, "{}]}"},
    {"normal a.png --grid 1x1", "100,000", ""},
    {"convert a.png --force --resize 65535x65535", "2^29", ""},
    {"bake s.json a.png --frames 100000 --sheet", "2^29", ""},
    {"bake /dev/zero a.png", "16 MiB", ""},
    {"export a.png --scale 64 --grid 400x400 --sheet", "2^29", ""},
    {"export j", "nesting", TILED_MAP(1), "<group>", 100, ""},
    {"export j", "65536 layers", TILED_MAP(1), "<group/>", 65537, "</map>"},
    {"export j", "65,535", TILED_MAP(9000) "</map>"},
    {"export j", "2^28 cells", TILED_MAP(1) "<layer width='99999' height='99999'/></map>"},
    {"export j", "2^29",
     "{\"app\": \"LDtk\", \"levels\": [{\"identifier\": \"a\", \"pxWid\": 40000, \"pxHei\": "
     "40000}]}"},
};

START_TEST(a_sheet_spares_json_that_is_too_large_to_read)
{
    save_art(1, 1);
    write_bytes("o.json", test_memory(WICK_MAX_JSON_BYTES + 1), WICK_MAX_JSON_BYTES + 1);
    run_fails(1, "too large to tell", "wick bake s.json a.png --sheet -o o.png");
}

START_TEST(what_is_past_a_limit_is_refused_in_little_memory)
{
    const struct excess *excess = &excesses[_i];
    save_view("a.png", test_view(400, 400, WICK_RGB8));
    write_text("s.json", "[{\"position\": [1, 2], \"flicker\": \"torch\"}]");
    FILE *file = fopen("j", "w");
    ck_assert(file && fputs(excess->start, file) >= 0);
    for (int i = 0; i < excess->times; i++)
        fputs(excess->piece, file);
    ck_assert(fputs(excess->end ?: "", file) >= 0 && fclose(file) == 0);
    assert_capped_refusal(excess->command, excess->words);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_pixel_a_row_and_a_column_keep_their_shape, 0, COUNT_OF(shapes));
    tcase_add_test(tests, a_sheet_spares_json_that_is_too_large_to_read);
    tcase_add_test(tests, a_closed_pipe_is_an_error);
    tcase_add_test(tests, of_two_runs_with_one_output_the_later_to_end_wins);
    tcase_add_loop_test(tests, a_tiny_file_that_claims_a_huge_picture_is_refused_in_little_memory,
                        0, 3);
    tcase_add_loop_test(tests, what_is_past_a_limit_is_refused_in_little_memory, 0,
                        COUNT_OF(excesses));
}
