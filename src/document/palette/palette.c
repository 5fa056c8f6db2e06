#include "document/palette/palette.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/sample.h"
#include "codec/image.h"
#include "document/aseprite/aseprite.h"
#include "document/palette/formats.h"

enum {
    MAX_FILE_BYTES = 1 << 20
};

static const struct palette_format {
    const char *extension;
    palette_parser *parse;
    const char *name; /* of a format that is only recognised */
} formats[] = {
    {".gpl", palette_parse_gimp},
    {".hex", palette_parse_hex},
    {".pal", palette_parse_jasc},
    {".txt", palette_parse_paint_net},
    {".act", NULL, "a Photoshop colour table"},
    {".aco", NULL, "a Photoshop swatch file"},
    {".kpl", NULL, "a Krita palette"},
    {".swatches", NULL, "a Procreate palette"},
};

static const uint8_t ega_colors[16][3] = {
    {0, 0, 0},     {0, 0, 170},     {0, 170, 0},    {0, 170, 170},   {170, 0, 0},   {170, 0, 170},
    {170, 85, 0},  {170, 170, 170}, {85, 85, 85},   {85, 85, 255},   {85, 255, 85}, {85, 255, 255},
    {255, 85, 85}, {255, 85, 255},  {255, 255, 85}, {255, 255, 255},
};

const wick_palette palette_ega = {ega_colors, 16};

static int level_of(wick_format format, const uint8_t *pixel, int channel)
{
    const int sample = pixel_sample(format, pixel, channel);
    return format_depth(format) == 8 ? sample : (sample + 128) / 257;
}

int palette_color_at(wick_view view, int x, int y)
{
    const uint8_t *pixel = view_at(view, x, y);
    int color = !level_of(view.format, pixel, 3);
    for (int channel = 0; channel < 3; channel++)
        color = color << 8 | level_of(view.format, pixel, channel);
    return color;
}

static wick_status add_pixels(struct palette_builder *builder, wick_view view)
{
    wick_status status = WICK_OK;
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width && status == WICK_OK; x++) {
            const int color = palette_color_at(view, x, y);
            if (color < PALETTE_TRANSPARENT)
                status = palette_builder_add(builder, color);
        }
    }
    return status;
}

/* An Aseprite file has a palette of its own. Any other picture gives the colours of its frames. */
static wick_status add_document(struct palette_builder *builder, struct document *document)
{
    const wick_palette own = document->palette;
    if (own.count)
        return add_pixels(builder, view_packed((void *)own.colors, own.count, 1, WICK_RGB8));
    const struct image_info *info = &document->info;
    struct layer_choice layers;
    wick_image *image;
    wick_status status = image_allocate(document->context, info->width, info->height, info->format,
                                        document->path, &image, builder->report);
    if (status == WICK_OK)
        status = document_choose(document, EVERY_LAYER, &layers, builder->report);
    for (int frame = 0; frame < document->timeline.frame_count && status == WICK_OK; frame++) {
        status = document_draw(document, frame, layers, wick_image_view(image), builder->report);
        if (status == WICK_OK)
            status = add_pixels(builder, wick_image_view(image));
    }
    wick_image_free(image);
    return status;
}

static wick_status read_image(wick_context *context, struct palette_builder *builder)
{
    const char *path = builder->where.file;
    struct document *document;
    wick_report opening = {0};
    wick_status status = document_open(context, path, NULL, &document, &opening);
    if (status == WICK_ERROR_DATA && !document->decoder.codec && !codec_of_path(path) &&
        !document_reader_by_name(path))
        palette_builder_refuse(builder, "is not a palette that wick knows; " PALETTE_FORMATS);
    else
        report_move(builder->report, &opening);
    if (status == WICK_OK)
        status = add_document(builder, document);
    document_close(document);
    wick_report_clear(&opening);
    return status;
}

static wick_status parse_file(wick_context *context, struct palette_builder *builder,
                              palette_parser *parse)
{
    struct file_bytes file;
    wick_status status =
        file_read_all(context, builder->where.file, MAX_FILE_BYTES, &file, builder->report);
    if (status == WICK_OK)
        status = parse(builder, file);
    memory_free(context, file.bytes);
    return status;
}

static wick_status read_colors(wick_context *context, struct palette_builder *builder)
{
    const char *path = builder->where.file;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!text_same(path_extension(path), formats[i].extension))
            continue;
        if (formats[i].parse)
            return parse_file(context, builder, formats[i].parse);
        return palette_builder_refuse(builder, "is %s, which wick cannot read; " PALETTE_FORMATS,
                                      formats[i].name);
    }
    return is_adobe_palette(path) ? parse_file(context, builder, palette_parse_adobe)
                                  : read_image(context, builder);
}

wick_status palette_read(wick_context *context, const char *path, wick_palette *palette,
                         wick_report *report)
{
    struct palette_builder *builder = memory_zeroed(context, 1, sizeof *builder);
    if (!builder)
        return report_no_memory(report, path);
    builder->where.file = path;
    builder->report = report;
    wick_status status = read_colors(context, builder);
    if (status == WICK_OK && !builder->count)
        status = palette_builder_refuse(builder, "has no colours to make a palette of");
    if (status == WICK_OK)
        *palette = (wick_palette){(const uint8_t(*)[3])builder->colors, builder->count};
    else
        memory_free(context, builder);
    return status;
}

void palette_free(wick_context *context, wick_palette palette)
{
    memory_free(context, (void *)palette.colors);
}
