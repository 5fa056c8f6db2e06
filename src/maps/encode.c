/* From vectors to a normal map. */
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/vector.h"
#include "codec/image.h"
#include "codec/pfm.h"
#include "job/job.h"
#include "maps/storage.h"

#include <string.h>

/* Wider than rounding to 8 bits can leave a unit vector, so that a round trip changes nothing. */
#define LENGTH_TOLERANCE 0.01f

enum {
    READ_PIXELS = 1 << 14
};

const wick_field wick_encode_fields[] = {
    WICK_FIELD(CHOICE, wick_encode_options, encoding, "how to store the vectors",
               .choices = storage_encoding_names),
    WICK_FIELD(FLAG, wick_encode_options, flip_green, "write green down, as in DirectX"),
    {0}};

wick_encode_options wick_encode_defaults(void)
{
    return (wick_encode_options){0};
}

struct encoding {
    wick_context *context;
    const char *name;
    bool flip_green;
    struct vector_storage from, to;
    wick_view vectors; /* if they are in memory */
};

static struct encoding start_encoding(wick_context *context, wick_source vectors,
                                      const wick_encode_options *options)
{
    return (struct encoding){
        context,
        vectors.path,
        options->flip_green,
        {WICK_RGB_FLOAT},
        storage_for(options->encoding, false, storage_depth(options->depth, 8)),
        vectors.view};
}

/* `y` is for the report. */
static wick_status encode_row(const struct encoding *encoding, const uint8_t *floats, int width,
                              int y, uint8_t *pixels, wick_report *report)
{
    const struct vectors_kernels *kernels = KERNELS(encoding->context, vectors);
    struct vector_span span;
    for (int x = 0; x < width; x += SPAN) {
        const int count = min_int(width - x, SPAN);
        kernels->load(encoding->from, floats + (ptrdiff_t)x * format_bytes(WICK_RGB_FLOAT), count,
                      &span);
        const int bad = kernels->find_non_finite(&span, count);
        if (bad >= 0)
            return report_fault(report, WICK_ERROR_DATA, encoding->name,
                                "pixel %d,%d (from the top left) has NaN or infinity in its "
                                "vector; write 0,0,0 for one that should be flat",
                                x + bad, y);
        kernels->normalize(&span, count, LENGTH_TOLERANCE, 0);
        if (encoding->flip_green)
            kernels->transform(&span, count, &storage_green_flip);
        kernels->store(encoding->to, pixels + (ptrdiff_t)x * format_bytes(encoding->to.format),
                       count, &span);
    }
    return WICK_OK;
}

static wick_status encode_band(void *data, const struct band *band, wick_report *report)
{
    const struct encoding *encoding = data;
    const wick_view map = band->outputs[0];
    wick_status status = WICK_OK;
    for (int y = 0; y < map.height && status == WICK_OK; y++)
        status = encode_row(encoding, view_row(encoding->vectors, band->top + y), map.width,
                            band->top + y, view_row(map, y), report);
    return status;
}

static wick_status encode_view(struct encoding *encoding, wick_sink sink, wick_report *report)
{
    const wick_view vectors = encoding->vectors;
    if (vectors.format != WICK_RGB_FLOAT)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the view is an image, not vectors; wick_convert changes an image");
    const wick_status status = view_validate(vectors, "the vectors", report);
    const struct job job = {
        .outputs = {{{vectors.width, vectors.height, encoding->to.format}, sink}},
        .output_count = 1,
        .compute = encode_band,
        .data = encoding};
    return status == WICK_OK ? job_run(encoding->context, &job, report) : status;
}

/* The file's rows run upward and a PNG's downward, so the map is made whole first. */
static wick_status read_rows(const struct encoding *encoding, struct input *input, wick_view map,
                             wick_report *report)
{
    const int rows_at_once = min_int(divide_up(READ_PIXELS, map.width), map.height);
    const size_t row_bytes = (size_t)map.width * (size_t)format_bytes(WICK_RGB_FLOAT);
    uint8_t *floats = memory_get(encoding->context, (size_t)rows_at_once, row_bytes);
    wick_status status = floats ? WICK_OK : report_no_memory(report, encoding->name);
    for (int done = 0; done < map.height && status == WICK_OK; done++) {
        const int row = done % rows_at_once, y = map.height - 1 - done;
        const size_t wanted = row ? 0 : (size_t)min_int(rows_at_once, y + 1) * row_bytes;
        if (wick_context_cancelled(encoding->context))
            status = WICK_CANCELLED;
        else if (wanted && input_read(input, floats, wanted) < wanted)
            status = input_fault(input, report);
        else
            status = encode_row(encoding, floats + (size_t)row * row_bytes, map.width, y,
                                view_row(map, y), report);
    }
    memory_free(encoding->context, floats);
    return status;
}

static wick_status encode_file(struct encoding *encoding, wick_sink sink, wick_report *report)
{
    struct input input;
    struct pfm pfm = {{0}};
    wick_image *map = NULL;
    wick_status status = input_open(encoding->context, encoding->name, &input, report);
    if (status == WICK_OK)
        status = pfm_read_header(&input, &pfm, report);
    encoding->from.swapped = pfm.big_endian;
    if (status == WICK_OK)
        status = image_allocate(encoding->context, pfm.size.width, pfm.size.height,
                                encoding->to.format, encoding->name, &map, report);
    if (status == WICK_OK)
        status = read_rows(encoding, &input, wick_image_view(map), report);
    input_close(&input);
    if (status == WICK_OK)
        status = storage_deliver(encoding->context, &map, sink, report);
    wick_image_free(map);
    return status;
}

wick_status wick_encode(wick_context *context, wick_source vectors,
                        const wick_encode_options *options, wick_sink map, wick_report *report)
{
    const wick_encode_options defaults = wick_encode_defaults();
    options = options ? options : &defaults;
    struct encoding encoding = start_encoding(context, vectors, options);
    storage_clear_sink(map);
    wick_status status = storage_validate(wick_encode_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = sink_validate(map, report);
    if (status != WICK_OK)
        return status;
    return vectors.path ? encode_file(&encoding, map, report) : encode_view(&encoding, map, report);
}

/* Scales a very long or short vector into the range of floats. It ends up at least 2 long, so
 * that it is still normalised. */
static void narrow_vector(wick_vector vector, float floats[3])
{
    const double largest = vector_extent(vector);
    const bool extreme = largest > 2 || (largest > 0 && largest < 0.5);
    const double parts[3] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++)
        floats[i] = (float)(extreme ? parts[i] / largest * 2 : parts[i]);
}

wick_status wick_encode_vector(wick_context *context, wick_vector vector,
                               const wick_encode_options *options, int samples[4],
                               wick_report *report)
{
    const wick_encode_options defaults = wick_encode_defaults();
    options = options ? options : &defaults;
    struct encoding encoding = start_encoding(context, (wick_source){0}, options);
    const int depth = format_depth(encoding.to.format);
    float floats[3];
    union {
        uint8_t narrow[8];
        uint16_t wide[4];
    } pixel = {{0}};
    narrow_vector(vector, floats);
    encoding.to = storage_for(options->encoding, true, depth);
    wick_status status = storage_validate(wick_encode_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = encode_row(&encoding, (const uint8_t *)floats, 1, 0, pixel.narrow, report);
    for (int i = 0; i < 4; i++)
        samples[i] = depth == 8 ? pixel.narrow[i] : pixel.wide[i];
    return status;
}
