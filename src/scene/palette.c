#include "scene/palette.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"
#include "base/view.h"
#include "fields/parse.h"
#include "fields/utf8.h"

enum {
    TEXT_LIMIT = 1 << 20,
    SLOT_BITS = 13 /* twice as many slots as a palette has colours */
};

static const uint8_t ega_colors[16][3] = {
    {0, 0, 0},     {0, 0, 170},     {0, 170, 0},    {0, 170, 170},   {170, 0, 0},   {170, 0, 170},
    {170, 85, 0},  {170, 170, 170}, {85, 85, 85},   {85, 85, 255},   {85, 255, 85}, {85, 255, 255},
    {255, 85, 85}, {255, 85, 255},  {255, 255, 85}, {255, 255, 255},
};

const wick_palette palette_ega = {ega_colors, 16};

struct gathering {
    uint8_t colors[WICK_MAX_PALETTE][3]; /* first, since the palette keeps the whole block */
    int count;
    int slots[1 << SLOT_BITS]; /* an open hash table of each colour plus 1 */
    struct location where;
    wick_report *report;
};

PRINTF_LIKE(3, 4)
static wick_status refuse(const struct gathering *gathering, wick_status code, const char *format,
                          ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(gathering->report, code, WICK_REASON_OTHER, gathering->where, format, arguments);
    va_end(arguments);
    return code;
}

static wick_status gather(struct gathering *gathering, int color)
{
    size_t slot = (uint32_t)color * 0x9e3779b1U >> (32 - SLOT_BITS);
    for (; gathering->slots[slot]; slot = (slot + 1) % COUNT_OF(gathering->slots))
        if (gathering->slots[slot] == color + 1)
            return WICK_OK;
    if (gathering->count == WICK_MAX_PALETTE)
        return refuse(gathering, WICK_ERROR_LIMIT, "is past the limit of %d colours in a palette",
                      WICK_MAX_PALETTE);
    gathering->slots[slot] = color + 1;
    for (int channel = 0; channel < 3; channel++)
        gathering->colors[gathering->count][channel] = (uint8_t)(color >> (16 - 8 * channel));
    gathering->count++;
    return WICK_OK;
}

/* ---- Images ---- */

static int sample_of(const uint8_t *pixel, wick_format format, size_t channel)
{
    uint16_t wide;
    if (format_depth(format) == 8)
        return pixel[channel];
    memcpy(&wide, pixel + channel * sizeof wide, sizeof wide);
    return (wide + 128) / 257;
}

int palette_color_at(wick_view view, int x, int y)
{
    const uint8_t *pixel = view_at(view, x, y);
    const size_t last = (size_t)format_channels(view.format) - 1;
    int color = format_has_alpha(view.format) && !sample_of(pixel, view.format, last);
    for (size_t channel = 0; channel < 3; channel++)
        color =
            color << 8 | sample_of(pixel, view.format, format_is_gray(view.format) ? 0 : channel);
    return color;
}

static wick_status gather_image(wick_context *context, struct gathering *gathering)
{
    wick_image *image;
    wick_status status = wick_image_read(context, gathering->where.file, &image, gathering->report);
    if (status != WICK_OK)
        return status;
    const wick_view view = wick_image_view(image);
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width && status == WICK_OK; x++) {
            const int color = palette_color_at(view, x, y);
            if (color < PALETTE_TRANSPARENT)
                status = gather(gathering, color);
        }
    }
    wick_image_free(image);
    return status;
}

/* ---- Text ---- */

static const char blanks[] = " \t";

static bool starts_with_word(const char *line, const char *word)
{
    while (*word && text_lower(*line) == *word)
        line++, word++;
    return !*word;
}

/* A line of a .gpl file is three numbers and any name. Aseprite may put alpha before the name. */
static wick_status gather_gimp_line(struct gathering *gathering, const char *line)
{
    if (*line == '#' || starts_with_word(line, "gimp palette") || starts_with_word(line, "name:") ||
        starts_with_word(line, "columns:") || starts_with_word(line, "channels:"))
        return WICK_OK;
    int color = 0;
    for (int channel = 0; channel < 3; channel++) {
        double value;
        const size_t digits = strspn(line, "0123456789");
        if (!digits || !strchr(blanks, line[digits]) || !parse_number(line, &value) || value > 255)
            return refuse(gathering, WICK_ERROR_DATA,
                          "expected red, green and blue from 0 to 255, as in \"255 163 0\"");
        color = color << 8 | (int)value;
        line += digits + strspn(line + digits, blanks);
    }
    return gather(gathering, color);
}

static wick_status gather_hex_line(struct gathering *gathering, const char *line)
{
    line += *line == '#';
    const int color = parse_hex(line, 6);
    if (color < 0 || line[6 + strspn(line + 6, blanks)])
        return refuse(gathering, WICK_ERROR_DATA,
                      "expected one colour a line, as six hexadecimal digits such as \"ffa300\"");
    return gather(gathering, color);
}

static wick_status gather_lines(struct gathering *gathering, struct file_bytes file, bool is_gimp)
{
    if (strlen(file.bytes) < file.count)
        return refuse(gathering, WICK_ERROR_DATA,
                      "is UTF-16, or is not text at all; save it as UTF-8");
    wick_status status = WICK_OK;
    for (char *next = file.bytes + utf8_mark_bytes(file.bytes); *next && status == WICK_OK;) {
        char *line = next + strspn(next, blanks), *end = line + strcspn(line, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
        gathering->where.line++;
        if (*line)
            status = is_gimp ? gather_gimp_line(gathering, line) : gather_hex_line(gathering, line);
    }
    gathering->where.line = 0;
    return status;
}

static wick_status gather_file(wick_context *context, struct gathering *gathering)
{
    const char *path = gathering->where.file;
    const bool is_gimp = text_same(path_extension(path), ".gpl");
    if (!is_gimp && !text_same(path_extension(path), ".hex"))
        return gather_image(context, gathering);
    struct file_bytes file;
    wick_status status = file_read_all(context, path, TEXT_LIMIT, &file, gathering->report);
    if (status == WICK_OK)
        status = gather_lines(gathering, file, is_gimp);
    memory_free(context, file.bytes);
    return status;
}

wick_status palette_read(wick_context *context, const char *path, wick_palette *palette,
                         wick_report *report)
{
    struct gathering *gathering = memory_zeroed(context, 1, sizeof *gathering);
    if (!gathering)
        return report_no_memory(report, path);
    gathering->where.file = path;
    gathering->report = report;
    wick_status status = gather_file(context, gathering);
    if (status == WICK_OK && !gathering->count)
        status = refuse(gathering, WICK_ERROR_DATA, "has no colours to make a palette of");
    if (status == WICK_OK)
        *palette = (wick_palette){(const uint8_t(*)[3])gathering->colors, gathering->count};
    else
        memory_free(context, gathering);
    return status;
}

void palette_free(wick_context *context, wick_palette palette)
{
    memory_free(context, (void *)palette.colors);
}
