/* Reading the rows of a source: streamed through a ring, or all at once. */
#include "job/source_rows.h"

#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"
#include "job/sheet_job.h"
#include "job/source_state.h"

enum {
    /* Fewer pixels than this decode faster than another thread can start. */
    MIN_PIXELS_FOR_A_THREAD = 1 << 16
};

/* Whether its decoder gives a few rows at a time. */
static bool can_stream(const struct source *source)
{
    const struct document *document = source->document;
    return document && !document->reader && !document->info.animated &&
           !document->decoder.all_at_once;
}

static wick_status allocate_store(struct source *source, int rows, wick_report *report)
{
    const struct image_info *info = source_info(source);
    if (source->ring_rows)
        return report_fault(report, WICK_ERROR_USAGE, source->name,
                            "has already been streamed, so it cannot be read again");
    if (source->store.pixels)
        return WICK_OK;
    const wick_status status = image_allocate(source->context, info->width, rows, info->format,
                                              source->name, &source->image, report);
    source->store = wick_image_view(source->image);
    return status;
}

wick_status source_keep(struct source *source, wick_view *whole, wick_report *report)
{
    const wick_status status = allocate_store(source, source_info(source)->height, report);
    *whole = status == WICK_OK ? source->store : (wick_view){0};
    return status;
}

wick_status source_stream(struct source *source, int band_rows, int bands, int rows_around,
                          wick_report *report)
{
    const int height = source_info(source)->height;
    const int ring_rows = bands * band_rows + round_up(2 * rows_around, band_rows);
    const int rows = ring_rows + 2 * rows_around;
    if (source->store.pixels || !can_stream(source) || rows >= height)
        return allocate_store(source, height, report);
    const wick_status status = allocate_store(source, rows, report);
    source->ring_rows = ring_rows;
    source->margin = rows_around;
    return status;
}

int source_rows_decoded(const struct source *source)
{
    return source->rows_decoded;
}

int source_row_limit(const struct source *source, int first_needed)
{
    const int height = source_info(source)->height;
    return source->ring_rows ? min_int(first_needed + source->ring_rows, height) : height;
}

static int ring_row(const struct source *source, int y)
{
    return source->ring_rows ? (y + source->margin) % source->ring_rows : y;
}

static wick_view stored_rows(const struct source *source, int place, int count)
{
    return wick_view_crop(source->store, (wick_rect){0, place, source->store.width, count});
}

wick_view source_rows(const struct source *source, int top, int end)
{
    return stored_rows(source, ring_row(source, top), end - top);
}

static wick_status read_unfiltered(struct source *source, wick_view rows, wick_report *report)
{
    if (can_stream(source))
        return decoder_read(&source->document->decoder, rows, report);
    return document_draw(source->document, source->frame, source->layers, rows, report);
}

/* The sheet is read whole for the first frame, and kept for the others. */
static wick_status read_cell(struct source *source, wick_view sprite, wick_report *report)
{
    wick_view sheet;
    const wick_status status = sources_read_whole(&source->sheet, 1, &sheet, report);
    if (status != WICK_OK)
        return status;
    view_clear(sprite);
    sheet_copy_sprite(source->cells, source->frame, sheet, sprite);
    return WICK_OK;
}

static wick_status read_rows(struct source *source, wick_view rows, wick_report *report)
{
    if (source->sheet)
        return read_cell(source, rows, report);
    if (!pixel_filter_is_needed(source->filter))
        return read_unfiltered(source, rows, report);
    wick_image *unfiltered = NULL;
    wick_status status = WICK_OK;
    if (source->document)
        status = image_allocate(source->context, rows.width, rows.height,
                                source->document->info.format, source->name, &unfiltered, report);
    if (unfiltered)
        status = read_unfiltered(source, wick_image_view(unfiltered), report);
    if (status == WICK_OK)
        pixel_filter_apply(source->context, source->filter,
                           unfiltered ? wick_image_view(unfiltered) : source->view, rows);
    wick_image_free(unfiltered);
    return status;
}

wick_status source_decode(struct source *source, int end, wick_report *report)
{
    if (!can_stream(source))
        end = source_info(source)->height;
    while (source->rows_decoded < end) {
        const int place = ring_row(source, source->rows_decoded);
        const int wanted = end - source->rows_decoded;
        const int count = source->ring_rows ? min_int(wanted, source->ring_rows - place) : wanted;
        const wick_status status = read_rows(source, stored_rows(source, place, count), report);
        if (status != WICK_OK)
            return status;
        const int repeated = min_int(count, 2 * source->margin - place);
        if (repeated > 0)
            view_copy(stored_rows(source, place, repeated),
                      stored_rows(source, source->ring_rows + place, repeated));
        source->rows_decoded += count;
    }
    return WICK_OK;
}

int source_useful_threads(const struct source *source)
{
    const struct image_info *info = source_info(source);
    return (info->height - source->rows_decoded) * info->width >= MIN_PIXELS_FOR_A_THREAD;
}

struct whole_read {
    struct source *source; /* NULL if there is nothing to do */
    wick_status status;
    wick_report report;
};

static void read_one(void *data, int index, int slot)
{
    struct whole_read *read = (struct whole_read *)data + index;
    (void)slot;
    if (read->source)
        read->status = source_decode(read->source, read->source->info.height, &read->report);
}

/* Every damaged file is reported, and not only the first. */
static wick_status read_all(wick_context *context, struct source *const *sources, int count,
                            wick_report *report)
{
    struct whole_read *reads = memory_zeroed(context, (size_t)count, sizeof *reads);
    if (!reads)
        return report_no_memory(report, NULL);
    int threads = 0;
    for (int i = 0; i < count; i++) {
        reads[i].source = sources_first_mention(sources, i) ? sources[i] : NULL;
        threads += reads[i].source ? source_useful_threads(sources[i]) : 0;
    }
    if (threads > 1)
        parallel_for(context, count, read_one, reads);
    wick_status status = WICK_OK;
    for (int i = 0; i < count; i++) {
        if (threads <= 1)
            read_one(reads, i, 0);
        status = status == WICK_OK ? reads[i].status : status;
        report_move(report, &reads[i].report);
    }
    memory_free(context, reads);
    return status;
}

wick_status sources_read_whole(struct source *const *sources, int count, wick_view *whole,
                               wick_report *report)
{
    const struct source *unread = NULL;
    for (int i = 0; i < count; i++) {
        whole[i] = (wick_view){0};
        const wick_status status =
            sources[i] ? source_keep(sources[i], &whole[i], report) : WICK_OK;
        if (status != WICK_OK)
            return status;
        if (sources[i] && sources[i]->rows_decoded < sources[i]->info.height)
            unread = sources[i];
    }
    return unread ? read_all(unread->context, sources, count, report) : WICK_OK;
}

wick_status wick_image_read(wick_context *context, const char *path, wick_image **image,
                            wick_report *report)
{
    struct source *source;
    wick_view whole;
    *image = NULL;
    wick_status status = source_open(context, wick_from_file(path), &source, report);
    if (status == WICK_OK)
        status = sources_read_whole(&source, 1, &whole, report);
    if (status == WICK_OK) {
        *image = source->image;
        source->image = NULL;
    }
    source_close(source);
    return status;
}
