/* The merged picture of a Photoshop document, PSD or PSB. It is the file's last section, and holds
 * one plane after another. The layers before it matter only in saying whether it has transparency.
 */
#include "base/memory.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/decoder.h"
#include "codec/read_buffer.h"

#include <string.h>

enum color_mode {
    MODE_GRAY = 1,
    MODE_INDEXED,
    MODE_RGB,
    MODE_CMYK,
    MODE_DUOTONE = 8, /* stored as grey */
    MODE_LAB
};

enum resource {
    RESOURCE_PROFILE = 1039,
    RESOURCE_TRANSPARENT_INDEX = 1047,
    RESOURCE_VERSION = 1057 /* says whether the merged picture is real */
};

enum {
    MAX_CHANNELS = 56,
    PALETTE_BYTES = 3 * INDEX_MAX_COLORS,
    LONGEST_RUN = 128,
    BLOCK_HEADER_BYTES = 12
};

struct psd {
    struct read_buffer buffer;
    uint64_t position;
    bool ran_out; /* after which every number reads as 0 */
    bool large;   /* a PSB, in which some lengths are twice as wide */
    uint32_t channels, depth, mode;
    bool has_transparency, lacks_picture, run_length;
    struct color_table table;
    uint32_t *row_bytes; /* of each run-length encoded row, plane after plane */
    uint8_t *row;        /* for one such row, decoded */
};

static const uint8_t *take(struct psd *psd, size_t count)
{
    const uint8_t *bytes = psd->ran_out ? NULL : read_buffer_take(&psd->buffer, count);
    psd->ran_out = !bytes;
    psd->position += count;
    return bytes;
}

static uint32_t take_number(struct psd *psd, int bytes)
{
    const uint8_t *from = take(psd, (size_t)bytes);
    return from ? get_big_endian(from, bytes) : 0;
}

/* Reads a section's length, and returns where the section ends. */
static uint64_t take_end(struct psd *psd, bool wide)
{
    const uint64_t high = wide ? take_number(psd, 4) : 0, length = high << 32 | take_number(psd, 4);
    return psd->position + (length < INT64_MAX ? length : INT64_MAX);
}

static void skip_to(struct psd *psd, uint64_t end)
{
    while (psd->position < end && !psd->ran_out)
        take(psd, end - psd->position < BUFSIZ ? (size_t)(end - psd->position) : BUFSIZ);
}

static void read_palette(struct psd *psd)
{
    const uint64_t end = take_end(psd, false);
    const bool present = psd->mode == MODE_INDEXED && end - psd->position >= PALETTE_BYTES;
    const uint8_t *planes = present ? take(psd, PALETTE_BYTES) : NULL;
    for (size_t i = 0; planes && i < INDEX_MAX_COLORS; i++) {
        const uint8_t color[] = {planes[i], planes[256 + i], planes[512 + i], 255};
        memcpy(psd->table.colors[psd->table.count++], color, sizeof color);
    }
    skip_to(psd, end);
}

/* False if memory runs out. */
static bool use_resource(struct decoder *decoder, struct psd *psd, uint32_t id, size_t count)
{
    if (id == RESOURCE_VERSION && count >= 5) {
        take(psd, 4);
        psd->lacks_picture = take_number(psd, 1) == 0;
    } else if (id == RESOURCE_TRANSPARENT_INDEX && count >= 2) {
        const uint32_t index = take_number(psd, 2);
        psd->has_transparency = index < (uint32_t)psd->table.count;
        if (psd->has_transparency)
            psd->table.colors[index][3] = 0;
    } else if (id == RESOURCE_PROFILE && count <= (16 << 20)) {
        const uint8_t *profile = take(psd, count);
        return !profile || color_tags_add_profile(decoder->context, &decoder->tags, profile, count);
    }
    return true;
}

/* Each has a signature, a number, a name and data. The last two are padded to even lengths. */
static bool read_resources(struct decoder *decoder, struct psd *psd)
{
    const uint64_t section_end = take_end(psd, false);
    while (psd->position + BLOCK_HEADER_BYTES <= section_end && !psd->ran_out) {
        take(psd, 4);
        const uint32_t id = take_number(psd, 2);
        take(psd, take_number(psd, 1) | 1);
        const uint64_t end = take_end(psd, false), count = end - psd->position;
        if (end > section_end)
            break;
        if (!use_resource(decoder, psd, id, (size_t)count))
            return false;
        skip_to(psd, end + count % 2 < section_end ? end + count % 2 : section_end);
    }
    skip_to(psd, section_end);
    return true;
}

/* A negative number of layers means that the first extra channel is transparency. Otherwise it is a
 * saved selection. */
static void read_layer_list(struct psd *psd, uint64_t end)
{
    if (psd->position + 2 <= end)
        psd->has_transparency |= (int16_t)take_number(psd, 2) < 0;
    skip_to(psd, end);
}

/* The layers may be in a tagged block instead, as a 16-bit document's always are. Another block
 * says, by being there, that the merged picture has transparency. */
static void read_tagged_blocks(struct psd *psd, uint64_t section_end)
{
    while (psd->position + BLOCK_HEADER_BYTES + (psd->large ? 4U : 0U) <= section_end) {
        const uint8_t *head = take(psd, 8);
        if (!head || memcmp(head, "8B", 2) != 0)
            return;
        const uint8_t *key = head + 4;
        const bool is_transparency = memcmp(key, "Mtrn", 4) == 0 || memcmp(key, "Mt16", 4) == 0;
        const bool is_layers = memcmp(key, "Layr", 4) == 0 || memcmp(key, "Lr16", 4) == 0;
        const bool wide =
            is_layers || is_transparency || memcmp(key, "LMsk", 4) == 0 || head[2] == '6';
        psd->has_transparency |= is_transparency;
        const uint64_t end = take_end(psd, psd->large && wide), count = end - psd->position;
        if (end + 3 > section_end || is_layers) {
            read_layer_list(psd, is_layers && end <= section_end ? end : 0);
            return;
        }
        skip_to(psd, end + (4 - count % 4) % 4);
    }
}

static void read_layers(struct psd *psd)
{
    const uint64_t end = take_end(psd, psd->large);
    if (psd->position < end)
        read_layer_list(psd, take_end(psd, psd->large));
    if (psd->position + 4 <= end) {
        const uint64_t global_mask_end = take_end(psd, false);
        skip_to(psd, global_mask_end < end ? global_mask_end : end);
        read_tagged_blocks(psd, end);
    }
    skip_to(psd, end);
}

static wick_status refuse_damaged(const struct decoder *decoder, const char *cause,
                                  wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                        "is a damaged Photoshop document (%s); " COPY_AGAIN, cause);
}

static int color_channels(const struct psd *psd)
{
    return psd->mode == MODE_RGB ? 3 : 1;
}

static wick_status check_mode(const struct decoder *decoder, const struct psd *psd,
                              wick_report *report)
{
    const bool readable = psd->mode == MODE_GRAY || psd->mode == MODE_INDEXED ||
                          psd->mode == MODE_RGB || psd->mode == MODE_DUOTONE;
    const char *variant = psd->mode == MODE_CMYK  ? "CMYK"
                          : psd->mode == MODE_LAB ? "Lab"
                          : psd->depth == 1       ? "1-bit"
                          : psd->depth == 32      ? "32-bit"
                          : !readable             ? "multichannel"
                                                  : NULL;
    if (variant)
        return report_fault_for(
            report, WICK_ERROR_DATA, WICK_REASON_UNSUPPORTED, decoder->input.path,
            "is a %s Photoshop document, which wick cannot read; choose RGB and 8 "
            "or 16 bits under Image > Mode, or export it as PNG",
            variant);
    if ((psd->depth != 8 && (psd->depth != 16 || psd->mode == MODE_INDEXED)) ||
        psd->channels < (uint32_t)color_channels(psd) || psd->channels > MAX_CHANNELS)
        return refuse_damaged(decoder, "its header makes no sense", report);
    return WICK_OK;
}

static wick_status read_header(struct decoder *decoder, struct psd *psd, wick_report *report)
{
    const uint8_t *header = take(psd, 26);
    if (!header)
        return input_fault(&decoder->input, report);
    const uint32_t version = get_big_endian(header + 4, 2);
    const uint32_t height = get_big_endian(header + 14, 4), width = get_big_endian(header + 18, 4);
    psd->large = version == 2;
    psd->channels = get_big_endian(header + 12, 2);
    psd->depth = get_big_endian(header + 22, 2);
    psd->mode = get_big_endian(header + 24, 2);
    if (version != 1 && version != 2)
        return refuse_damaged(decoder, "its version is unknown", report);
    const wick_status status = check_mode(decoder, psd, report);
    const double least_bits = 2.0 * psd->depth * color_channels(psd) / LONGEST_RUN;
    return status == WICK_OK ? decoder_set_size(decoder, width, height, least_bits, report)
                             : status;
}

static wick_status open_psd(struct decoder *decoder, wick_report *report)
{
    struct psd *psd = decoder->state;
    psd->buffer.input = &decoder->input;
    const wick_status status = read_header(decoder, psd, report);
    if (status != WICK_OK)
        return status;
    read_palette(psd);
    if (!read_resources(decoder, psd))
        return report_no_memory(report, decoder->input.path);
    read_layers(psd);
    const uint32_t compression = take_number(psd, 2);
    if (psd->ran_out)
        return input_fault(&decoder->input, report);
    if (psd->lacks_picture)
        return report_fault_for(report, WICK_ERROR_DATA, WICK_REASON_UNSUPPORTED,
                                decoder->input.path,
                                "has layers but no merged picture; save it with Maximize "
                                "Compatibility turned on, or export it as PNG");
    if (compression > 1)
        return decoder_refuse(decoder, "a Photoshop document with ZIP compression", report);
    if (psd->mode == MODE_INDEXED && !psd->table.count)
        return refuse_damaged(decoder, "it has no palette", report);
    const int colors = psd->table.count ? 3 : color_channels(psd);
    psd->has_transparency &= psd->table.count || psd->channels > (uint32_t)colors;
    psd->run_length = compression == 1;
    decoder->info.format = format_of(colors + psd->has_transparency, (int)psd->depth);
    decoder->all_at_once = true;
    return WICK_OK;
}

/* PackBits: a count from 0 up is followed by literal bytes, and one below 0 by a byte to repeat. */
static bool unpack_row(const uint8_t *from, size_t count, uint8_t *to, size_t wanted)
{
    for (const uint8_t *end = from + count; from < end && wanted > 0;) {
        const int head = *from++;
        if (head == 128)
            continue;
        const size_t made = (size_t)(head < 128 ? head + 1 : 257 - head);
        const size_t stored = head < 128 ? made : 1;
        if (made > wanted || stored > (size_t)(end - from))
            return false;
        if (head < 128)
            memcpy(to, from, made);
        else
            memset(to, *from, made);
        from += stored, to += made, wanted -= made;
    }
    return wanted == 0;
}

static void store_channel(const uint8_t *from, wick_view row, size_t step, size_t channel)
{
    uint8_t *to = row.pixels;
    const size_t width = (size_t)row.width;
    if (format_depth(row.format) == 8) {
        for (size_t x = 0; x < width; x++)
            to[x * step + channel] = from[x];
    } else {
        for (size_t x = 0; x < width; x++)
            put_little_endian(to + 2 * (x * step + channel), 2, get_big_endian(from + 2 * x, 2));
    }
}

static wick_status read_planes(struct decoder *decoder, struct psd *psd, wick_view rows,
                               size_t planes, wick_report *report)
{
    const size_t plain_bytes = (size_t)rows.width * psd->depth / 8, height = (size_t)rows.height;
    for (size_t i = 0; i < planes * height; i++) {
        const size_t count = psd->run_length ? psd->row_bytes[i] : plain_bytes;
        const bool plausible = count <= 2 * plain_bytes + LONGEST_RUN;
        const uint8_t *stored = plausible ? take(psd, count) : NULL;
        if (psd->ran_out)
            return input_fault(&decoder->input, report);
        if (!stored || (psd->run_length && !unpack_row(stored, count, psd->row, plain_bytes)))
            return refuse_damaged(decoder, "a row has the wrong length", report);
        const wick_view row =
            wick_view_crop(rows, (wick_rect){0, (int)(i % height), rows.width, 1});
        store_channel(psd->run_length ? psd->row : stored, row, planes, i / height);
    }
    return WICK_OK;
}

/* Photoshop blends the merged picture onto white: stored = colour * alpha + (1 - alpha). */
static void remove_white(wick_view view)
{
    const int bytes = format_depth(view.format) / 8, step = format_bytes(view.format);
    const uint32_t max = (uint32_t)format_max(view.format);
    for (int y = 0; y < view.height; y++) {
        uint8_t *pixel = view_row(view, y);
        for (int x = 0; x < view.width; x++, pixel += step) {
            const uint32_t alpha = get_little_endian(pixel + step - bytes, bytes);
            for (int at = 0; alpha > 0 && alpha < max && at < step - bytes; at += bytes) {
                const uint32_t sum = get_little_endian(pixel + at, bytes) + alpha;
                const uint32_t premultiplied = sum > max ? sum - max : 0;
                put_little_endian(pixel + at, bytes, (premultiplied * max + alpha / 2) / alpha);
            }
        }
    }
}

static wick_status read_psd(struct decoder *decoder, wick_view rows, wick_report *report)
{
    struct psd *psd = decoder->state;
    const size_t row_count = psd->channels * (size_t)rows.height;
    if (psd->run_length) {
        psd->row_bytes = memory_get(decoder->context, row_count, sizeof *psd->row_bytes);
        psd->row = memory_get(decoder->context, (size_t)rows.width, psd->depth / 8);
        if (!psd->row_bytes || !psd->row)
            return report_no_memory(report, decoder->input.path);
        for (size_t i = 0; i < row_count; i++)
            psd->row_bytes[i] = take_number(psd, psd->large ? 4 : 2);
    }
    const size_t planes = psd->table.count ? 1 : (size_t)format_channels(rows.format);
    const wick_status status = read_planes(decoder, psd, rows, planes, report);
    if (status != WICK_OK)
        return status;
    if (psd->table.count)
        return decoder_apply_table(decoder, &psd->table, rows, report);
    if (psd->has_transparency)
        remove_white(rows);
    return WICK_OK;
}

static void close_psd(struct decoder *decoder)
{
    struct psd *psd = decoder->state;
    read_buffer_free(&psd->buffer);
    memory_free(decoder->context, psd->row_bytes);
    memory_free(decoder->context, psd->row);
}

const struct image_reader psd_reader = {sizeof(struct psd), open_psd, read_psd, close_psd};
