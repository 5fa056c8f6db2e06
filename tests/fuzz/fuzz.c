#include "document/document.h"

#include "fuzz/fuzz.h"

#include "base/view.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_BLOCK = 2 << 20
};

wick_context *context, *plain_context;
wick_report report;

static char folder[256];
static size_t blocks_held;

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "not so: %s\n", what);
    abort();
}

bool succeeded(wick_status status)
{
    bool explained = false;
    for (size_t i = 0; i < report.count; i++)
        explained |= report.faults[i].severity == WICK_SEVERITY_ERROR && *report.faults[i].message;
    require(explained == (status != WICK_OK), "a call fails if and only if it reports a fault");
    wick_report_clear(&report);
    return status == WICK_OK;
}

void require_same_view(wick_view a, wick_view b, const char *what)
{
    require(a.width == b.width && a.height == b.height && a.format == b.format, what);
    for (int y = 0; y < a.height; y++)
        require(memcmp(view_row(a, y), view_row(b, y), view_row_bytes(a)) == 0, what);
}

void require_same_pixels(wick_image *a, wick_image *b, const char *what)
{
    if (a && b)
        require_same_view(wick_image_view(a), wick_image_view(b), what);
    wick_image_free(a);
    wick_image_free(b);
}

void save_bytes(const char *path, const char *bytes, size_t count)
{
    remove(path); /* some file systems wait for the disk when a file is cut short */
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0, "input is saved");
}

bool may_leave_folder(const char *text)
{
    for (const char *slash = text; (slash = strchr(slash, '/')); slash++)
        if (slash - text < 6 || strncmp(slash - 6, "\"{dir}", 6) != 0)
            return true;
    return strcasestr(text, "\\u002f") != NULL;
}

static void require_printable(void *user, const char *text)
{
    (void)user;
    for (; *text; text++)
        require((unsigned char)*text >= ' ' || *text == '\n', "a report has no control codes");
}

void draw_document(struct document *document)
{
    const struct image_info info = document->info;
    wick_image *image = NULL;
    if (info.width * info.height > 1 << 16 ||
        !succeeded(
            wick_image_create(context, info.width, info.height, info.format, &image, &report)))
        return;
    struct layer_choice choice;
    for (int frame = 0; frame < document->timeline.frame_count && frame < 4; frame++)
        if (succeeded(document_choose(document, frame == 2 ? WICK_MAP_NORMAL : EVERY_LAYER, &choice,
                                      &report)))
            succeeded(document_draw(document, frame, choice, wick_image_view(image), &report));
    wick_image_free(image);
}

void check_path(const char *path, const wick_check_options *options)
{
    wick_check_result *result;
    if (!succeeded(wick_check(context, &path, 1, options, &result, &report)))
        return;
    for (wick_check_format format = 0; format <= WICK_CHECK_JUNIT; format++)
        wick_check_print(result, format, require_printable, NULL);
    wick_check_result_free(result);
}

static void *allocate(void *user, size_t bytes)
{
    (void)user;
    void *block = bytes <= LARGEST_BLOCK ? malloc(bytes) : NULL;
    blocks_held += block != NULL;
    return block;
}

static void release(void *user, void *block)
{
    (void)user;
    blocks_held--;
    free(block);
}

static wick_context *make_context(wick_cpu cpu)
{
    wick_context *made;
    const wick_context_options options = {1, cpu, {allocate, release}};
    require(wick_context_create(&options, &made) == WICK_OK, "a context is made");
    return made;
}

/* Noise with holes in it, as high as it is green. */
static void save_art(void)
{
    uint8_t art[ART_HEIGHT][ART_WIDTH][4];
    uint16_t heights[ART_HEIGHT][ART_WIDTH];
    for (uint32_t y = 0; y < ART_HEIGHT; y++) {
        for (uint32_t x = 0; x < ART_WIDTH; x++) {
            const uint32_t noise = (x * x + 71 * y * y + x * y) * 0x9e3779b1U;
            memcpy(art[y][x], &noise, 3);
            art[y][x][3] = (x / 3 + y / 4) % 5 ? 255 : (uint8_t)(x % 2 * 100);
            heights[y][x] = (uint16_t)noise;
        }
    }
    const wick_view color = {art, ART_WIDTH, ART_HEIGHT, sizeof *art, WICK_RGBA8};
    const wick_view height = {heights, ART_WIDTH, ART_HEIGHT, sizeof *heights, WICK_GRAY16};
    const wick_normal_options options = wick_normal_defaults();
    require(
        !wick_image_write(context, color, wick_to_file("art.png"), NULL) &&
            !wick_image_write(context, color, wick_to_file("art_m.png"), NULL) &&
            !wick_image_write(context, height, wick_to_file("art_h.png"), NULL) &&
            !wick_normal(context, wick_from_view(color), &options, wick_to_file("art_n.png"), NULL),
        "the maps are saved");
}

/* Terraces, on a map that is wider than a kernel's span. */
static void save_wide_map(void)
{
    uint8_t heights[70][270];
    for (int y = 0; y < 70; y++)
        for (int x = 0; x < 270; x++)
            heights[y][x] = (uint8_t)((x / 23 + y / 17) % 4 * 80);
    const wick_view view = {heights, 270, 70, sizeof *heights, WICK_GRAY8};
    require(!wick_image_write(context, view, wick_to_file("wide.png"), NULL), "a map is saved");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void begin(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/wick-XXXXXX", temporary ? temporary : "/tmp");
    require(mkdtemp(folder) && chdir(folder) == 0 && atexit(remove_folder) == 0 &&
                freopen("/dev/null", "rb", stdin),
            "a folder is made");
    context = make_context(WICK_CPU_AVX512);
    plain_context = make_context(WICK_CPU_BASELINE);
    save_art();
    save_wide_map();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t count);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t count)
{
    if (!context)
        begin();
    const size_t held = blocks_held;
    char *bytes = calloc(count + 1, 1);
    if (bytes)
        fuzz(memcpy(bytes, data, count), count);
    free(bytes);
    require(blocks_held == held, "all memory is given back");
    return 0;
}
