/* From a normal map to its vectors. */
#include "base/path.h"
#include "base/rect.h"
#include "base/report.h"
#include "job/job.h"
#include "maps/storage.h"

static const char *const formats[] = {"", "pfm", "csv", NULL};

const wick_field wick_decode_fields[] = {
    WICK_FIELD(CHOICE, wick_decode_options, encoding, "how the map stores its vectors",
               .choices = storage_encoding_names),
    WICK_FIELD(FLAG, wick_decode_options, flip_green, "the map has green down, as in DirectX"),
    WICK_FIELD(FLAG, wick_decode_options, normalize, "make every vector unit length"),
    WICK_FIELD(CHOICE, wick_decode_options, format, "what to write where no extension says",
               .choices = formats),
    {0}};

wick_decode_options wick_decode_defaults(void)
{
    return (wick_decode_options){0};
}

struct decoding {
    wick_context *context;
    const wick_decode_options *options;
    struct source *source;
};

/* Returns how many pixels there were. */
static int decode_span(const struct decoding *decoding, wick_view map, int x, int y,
                       struct vector_span *span)
{
    const struct vectors_kernels *kernels = KERNELS(decoding->context, vectors);
    const wick_decode_options *options = decoding->options;
    const int count = min_int(map.width - x, SPAN);
    kernels->load((struct vector_storage){map.format, options->encoding}, view_at(map, x, y), count,
                  span);
    if (options->flip_green)
        kernels->transform(span, count, &storage_green_flip);
    if (options->normalize)
        kernels->normalize(span, count, 0, LEAST_STORED_LENGTH);
    return count;
}

static void decode_to_floats(const struct decoding *decoding, wick_view map, wick_view floats)
{
    struct vector_span span;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x += SPAN) {
            const int count = decode_span(decoding, map, x, y, &span);
            KERNELS(decoding->context, vectors)
                ->store((struct vector_storage){WICK_RGB_FLOAT}, view_at(floats, x, y), count,
                        &span);
        }
}

static wick_status decode_band(void *data, const struct band *band, wick_report *report)
{
    (void)report;
    decode_to_floats(data, band->inputs[0], band->outputs[0]);
    return WICK_OK;
}

static wick_status decode_all(struct decoding *decoding, wick_vector_file format, wick_sink sink,
                              wick_report *report)
{
    const struct image_info *info = source_info(decoding->source);
    const struct codec *codec = codec_of_extension(format == WICK_VECTORS_CSV ? ".csv" : ".pfm");
    const struct job job = {.sources = {decoding->source},
                            .outputs = {{{info->width, info->height, WICK_RGB_FLOAT}, sink, codec}},
                            .output_count = 1,
                            .compute = decode_band,
                            .data = decoding};
    return job_run(decoding->context, &job, report);
}

static wick_status choose_format(const char *path, wick_vector_file *format, wick_report *report)
{
    const char *extension = path_extension(path);
    if (!*extension || system_file_facts(path).kind == FILE_SPECIAL)
        return WICK_OK;
    const int named = text_find(extension + 1, formats);
    if (named <= 0)
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "vectors are written as .pfm or .csv; for an image, use wick convert");
    if (*format && (int)*format != named)
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "its extension is not that of `format` %s", formats[*format]);
    *format = (wick_vector_file)named;
    return WICK_OK;
}

static wick_status open_map(struct decoding *decoding, wick_source map, wick_report *report)
{
    const wick_status status = source_open(decoding->context, map, &decoding->source, report);
    if (status != WICK_OK)
        return status;
    return storage_validate_source(decoding->source, decoding->options->encoding, report);
}

wick_status wick_decode(wick_context *context, wick_source map, const wick_decode_options *options,
                        wick_sink vectors, wick_report *report)
{
    const wick_decode_options defaults = wick_decode_defaults();
    options = options ? options : &defaults;
    struct decoding decoding = {context, options};
    wick_vector_file format = options->format;
    storage_clear_sink(vectors);
    wick_status status = wick_fields_validate(wick_decode_fields, options, report);
    if (status == WICK_OK && vectors.path)
        status = choose_format(vectors.path, &format, report);
    if (status == WICK_OK)
        status = open_map(&decoding, map, report);
    if (status == WICK_OK)
        status = decode_all(&decoding, format, vectors, report);
    source_close(decoding.source);
    return status;
}

static wick_status decode_at(struct decoding *decoding, int x, int y, wick_vector *vector,
                             wick_report *report)
{
    const struct image_info *info = source_info(decoding->source);
    if (x < 0 || y < 0 || x >= info->width || y >= info->height)
        return report_fault(report, WICK_ERROR_DATA, source_name(decoding->source),
                            "is %dx%d, so it has no pixel %d,%d; the top left one is 0,0",
                            info->width, info->height, x, y);
    wick_view map;
    const wick_status status = sources_read_whole(&decoding->source, 1, &map, report);
    if (status != WICK_OK)
        return status;
    struct vector_span span;
    decode_span(decoding, map, x, y, &span);
    *vector = (wick_vector){(double)span.x[0], (double)span.y[0], (double)span.z[0]};
    return WICK_OK;
}

wick_status wick_decode_pixel(wick_context *context, wick_source map,
                              const wick_decode_options *options, int x, int y, wick_vector *vector,
                              wick_report *report)
{
    const wick_decode_options defaults = wick_decode_defaults();
    options = options ? options : &defaults;
    struct decoding decoding = {context, options};
    wick_status status = wick_fields_validate(wick_decode_fields, options, report);
    if (status == WICK_OK)
        status = open_map(&decoding, map, report);
    if (status == WICK_OK)
        status = decode_at(&decoding, x, y, vector, report);
    source_close(decoding.source);
    return status;
}
