/* From a normal map to its vectors. */
#include "base/context.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/path.h"
#include "base/rect.h"
#include "base/report.h"
#include "codec/csv.h"
#include "codec/pfm.h"
#include "job/job.h"
#include "maps/storage.h"

enum {
    PIECE_PIXELS = 1 << 14,
    PIECES_AT_ONCE = 8
};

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
    wick_view map; /* once it is read whole */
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

static wick_status decode_to_image(struct decoding *decoding, wick_sink sink, wick_report *report)
{
    const struct image_info *info = source_info(decoding->source);
    const struct job job = {.sources = {decoding->source},
                            .outputs = {{{info->width, info->height, WICK_RGB_FLOAT}, sink}},
                            .output_count = 1,
                            .compute = decode_band,
                            .data = decoding};
    return job_run(decoding->context, &job, report);
}

/* ---- Files ---- */

/* Some pieces of a file, which are made side by side and written in order. */
struct pieces {
    const struct decoding *decoding;
    bool csv;
    int first_row, rows_each; /* in the file's order */
    size_t room_each, lengths[PIECES_AT_ONCE];
    char *bytes;
};

static size_t make_csv(const struct decoding *decoding, int top, int rows, char *text)
{
    struct vector_span span;
    size_t length = 0;
    for (int y = top; y < top + rows; y++)
        for (int x = 0; x < decoding->map.width; x += SPAN) {
            const int count = decode_span(decoding, decoding->map, x, y, &span);
            length += csv_write_span(decoding->context, &span, count, x, y, text + length);
        }
    return length;
}

static size_t make_pfm(const struct decoding *decoding, int from_bottom, int rows, char *bytes)
{
    const wick_view map = decoding->map;
    const wick_view upward = {view_row(map, map.height - 1 - from_bottom), map.width, rows,
                              -map.stride, map.format};
    const wick_view floats = view_packed(bytes, map.width, rows, WICK_RGB_FLOAT);
    decode_to_floats(decoding, upward, floats);
    return view_row_bytes(floats) * (size_t)rows;
}

static void make_piece(void *data, int index, int slot)
{
    struct pieces *pieces = data;
    const int first = pieces->first_row + index * pieces->rows_each;
    const int rows = min_int(pieces->rows_each, pieces->decoding->map.height - first);
    (void)slot;
    pieces->lengths[index] = (pieces->csv ? make_csv : make_pfm)(
        pieces->decoding, first, rows, pieces->bytes + (size_t)index * pieces->room_each);
}

static wick_status write_next_pieces(struct pieces *pieces, struct output *output,
                                     wick_report *report)
{
    const struct decoding *decoding = pieces->decoding;
    const int rows_left = decoding->map.height - pieces->first_row;
    const int count = min_int(divide_up(rows_left, pieces->rows_each), PIECES_AT_ONCE);
    wick_status status = wick_context_cancelled(decoding->context) ? WICK_CANCELLED : WICK_OK;
    parallel_for(decoding->context, count, make_piece, pieces);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = output_write(output, pieces->bytes + (size_t)i * pieces->room_each,
                              pieces->lengths[i], report);
    pieces->first_row += count * pieces->rows_each;
    return status;
}

static wick_status write_rows(const struct decoding *decoding, bool csv, struct output *output,
                              wick_report *report)
{
    const wick_view map = decoding->map;
    const int rows_each = min_int(divide_up(PIECE_PIXELS, map.width), map.height);
    const int pixel_bytes = csv ? CSV_LINE_BYTES : format_bytes(WICK_RGB_FLOAT);
    struct pieces pieces = {decoding, csv, .rows_each = rows_each,
                            .room_each =
                                (size_t)rows_each * (size_t)map.width * (size_t)pixel_bytes};
    pieces.bytes = memory_get(decoding->context, PIECES_AT_ONCE, pieces.room_each);
    wick_status status =
        pieces.bytes ? WICK_OK : report_no_memory(report, source_name(decoding->source));
    struct progress progress;
    progress_begin(&progress, decoding->context,
                   (size_t)divide_up(map.height, PIECES_AT_ONCE * rows_each));
    while (status == WICK_OK && pieces.first_row < map.height) {
        status = write_next_pieces(&pieces, output, report);
        progress_step(&progress);
    }
    progress_end(&progress);
    memory_free(decoding->context, pieces.bytes);
    return status;
}

static wick_status write_file(struct decoding *decoding, bool csv, struct output *output,
                              wick_report *report)
{
    wick_status status = sources_read_whole(&decoding->source, 1, &decoding->map, report);
    if (status != WICK_OK)
        return status;
    char header[PFM_HEADER_BYTES] = CSV_HEADER;
    const wick_size size = {decoding->map.width, decoding->map.height};
    status =
        output_write(output, header, csv ? strlen(header) : pfm_write_header(size, header), report);
    if (status == WICK_OK)
        status = write_rows(decoding, csv, output, report);
    return status == WICK_OK ? output_commit(output, report) : status;
}

static wick_status decode_to_file(struct decoding *decoding, bool csv, wick_sink sink,
                                  wick_report *report)
{
    struct output *output = NULL;
    const unsigned flags = (csv ? 0 : OUTPUT_BINARY) | (sink.no_clobber ? OUTPUT_NO_CLOBBER : 0);
    wick_status status = output_open(decoding->context, sink.path, flags, &output, report);
    if (status == WICK_OK && !output_is_kept(output))
        status = write_file(decoding, csv, output, report);
    output_close(output);
    return status;
}

static wick_status choose_format(const char *path, wick_vector_file *format, wick_report *report)
{
    const char *extension = path_extension(path);
    if (!*extension || system_file_facts(path).kind == FILE_SPECIAL)
        return WICK_OK;
    const int named = text_find(extension + 1, formats);
    if (named <= 0)
        return report_fault(
            report, WICK_ERROR_USAGE, path,
            "vectors are written as .pfm or .csv; for an image, use `wick convert`");
    if (*format && (int)*format != named)
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "is not named for the format that was asked for, %s", formats[*format]);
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
    struct decoding decoding = {context, options};
    wick_vector_file format = options->format;
    storage_clear_sink(vectors);
    wick_status status = wick_fields_validate(wick_decode_fields, options, report);
    if (status == WICK_OK && vectors.path)
        status = choose_format(vectors.path, &format, report);
    if (status == WICK_OK)
        status = open_map(&decoding, map, report);
    if (status == WICK_OK)
        status = vectors.path
                     ? decode_to_file(&decoding, format == WICK_VECTORS_CSV, vectors, report)
                     : decode_to_image(&decoding, vectors, report);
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
    const wick_status status = sources_read_whole(&decoding->source, 1, &decoding->map, report);
    if (status != WICK_OK)
        return status;
    struct vector_span span;
    decode_span(decoding, decoding->map, x, y, &span);
    *vector = (wick_vector){(double)span.x[0], (double)span.y[0], (double)span.z[0]};
    return WICK_OK;
}

wick_status wick_decode_pixel(wick_context *context, wick_source map,
                              const wick_decode_options *options, int x, int y, wick_vector *vector,
                              wick_report *report)
{
    struct decoding decoding = {context, options};
    wick_status status = wick_fields_validate(wick_decode_fields, options, report);
    if (status == WICK_OK)
        status = open_map(&decoding, map, report);
    if (status == WICK_OK)
        status = decode_at(&decoding, x, y, vector, report);
    source_close(decoding.source);
    return status;
}
