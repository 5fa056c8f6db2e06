#include "codec/raster.h"

#include "base/report.h"
#include "base/view.h"
#include "codec/stb.h"

#include <limits.h>
#include <string.h>

/* The plain header, and then the file. */
struct supply {
    struct decoder *decoder;
    size_t header_given;
    uint64_t pixel_bytes_given;
    bool ran_out;
};

/* stb_image reads ahead, so only a read that gets nothing shows that it wanted more. */
static int supply_bytes(void *user, char *to, int wanted)
{
    struct supply *supply = user;
    const struct raster *raster = supply->decoder->state;
    const size_t header_left = raster->header_bytes - supply->header_given;
    size_t count = (size_t)wanted;
    if (header_left) {
        count = count < header_left ? count : header_left;
        memcpy(to, raster->header + supply->header_given, count);
        supply->header_given += count;
        return (int)count;
    }
    if (raster->pixel_bytes && count > raster->pixel_bytes - supply->pixel_bytes_given)
        count = (size_t)(raster->pixel_bytes - supply->pixel_bytes_given);
    count = input_read(&supply->decoder->input, to, count);
    supply->pixel_bytes_given += count;
    supply->ran_out |= count == 0;
    return (int)count;
}

static void skip_bytes(void *user, int count)
{
    for (char byte; count > 0; count--)
        supply_bytes(user, &byte, 1);
}

static int has_ended(void *user)
{
    return ((const struct supply *)user)->ran_out;
}

wick_status raster_unpack(struct decoder *decoder, int channels, wick_report *report)
{
    static const stbi_io_callbacks callbacks = {supply_bytes, skip_bytes, has_ended};
    struct raster *raster = decoder->state;
    struct supply supply = {decoder};
    int width, height, stored_channels;
    stbi_image_free(raster->pixels);
    raster->pixels =
        stbi_load_from_callbacks(&callbacks, &supply, &width, &height, &stored_channels, channels);
    /* The header is ours, so nothing else can make it give up. */
    if (!raster->pixels)
        return report_no_memory(report, decoder->input.path);
    if (supply.ran_out || supply.pixel_bytes_given < raster->pixel_bytes)
        return input_fault(&decoder->input, report);
    return WICK_OK;
}

static void fill_unused_alpha(uint8_t *pixels, size_t count, size_t channels)
{
    for (size_t i = 1; i <= count; i++)
        if (pixels[i * channels - 1])
            return;
    for (size_t i = 1; i <= count; i++)
        pixels[i * channels - 1] = 255;
}

wick_status raster_read(struct decoder *decoder, wick_view rows, wick_report *report)
{
    struct raster *raster = decoder->state;
    const size_t channels = raster->table.count ? 1 : (size_t)format_channels(rows.format);
    const size_t width = (size_t)rows.width, row_bytes = width * channels;
    /* stb_image counts bytes in an int, which the very largest picture overflows. */
    if (row_bytes * (size_t)decoder->info.height > INT_MAX)
        return raster_refuse(decoder, "a TGA or BMP with 2 GiB of pixels", report);
    if (decoder->rows_read == 0) {
        const wick_status status = raster_unpack(decoder, (int)channels, report);
        if (status != WICK_OK)
            return status;
        if (raster->alpha_may_be_unused && raster->table.count)
            fill_unused_alpha((uint8_t *)raster->table.colors, 256, 4);
        else if (raster->alpha_may_be_unused)
            fill_unused_alpha(raster->pixels, width * (size_t)decoder->info.height, channels);
    }
    const uint8_t *from = raster->pixels + row_bytes * (size_t)decoder->rows_read;
    for (int y = 0; y < rows.height; y++, from += row_bytes)
        memcpy(view_row(rows, y), from, row_bytes);
    return raster->table.count ? decoder_apply_table(decoder, &raster->table, rows, report)
                               : WICK_OK;
}

void raster_close(struct decoder *decoder)
{
    stbi_image_free(((struct raster *)decoder->state)->pixels);
}

wick_status raster_refuse(const struct decoder *decoder, const char *variant, wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path, "is %s, " CANNOT_READ,
                        variant);
}
