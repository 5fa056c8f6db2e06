#include "codec/png/frame_queue.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/view.h"
#include "kernel/codec/filter.h"

enum {
    /* A job cuts a larger picture into bands. */
    SMALL_FRAME_BYTES = 96 << 10
};

void frame_queue_empty(struct frame_queue *queue)
{
    queue->count = 0;
    queue->used = 0;
}

bool frame_is_small(wick_view pixels)
{
    return view_row_bytes(pixels) * (size_t)pixels.height < SMALL_FRAME_BYTES;
}

/* No shape packs into more than one with a byte a row. */
bool frame_queue_has_room(const struct frame_queue *queue)
{
    const size_t most =
        SMALL_FRAME_BYTES + piece_capacity(1, SMALL_FRAME_BYTES) + (size_t)4 * FILTER_SLACK;
    return queue->count < QUEUE_FRAMES && queue->used + most <= QUEUE_BYTES;
}

/* With FILTER_SLACK before it. */
static uint8_t *take_memory(struct frame_queue *queue, size_t bytes)
{
    const size_t start = (queue->used / FILTER_SLACK + 2) * FILTER_SLACK;
    queue->used = start + bytes;
    return queue->memory + start;
}

bool frame_queue_add(wick_context *context, struct frame_queue *queue, wick_view pixels,
                     wick_rect area, const struct color_index *index)
{
    wick_view rows = view_packed(NULL, area.width, area.height, index ? WICK_GRAY8 : pixels.format);
    rows.pixels = take_memory(queue, view_row_bytes(rows) * (size_t)rows.height);
    const struct piece piece = {
        take_memory(queue, piece_capacity(view_row_bytes(rows), rows.height))};
    queue->frames[queue->count++] = (struct queued_frame){area, rows, piece};
    if (index)
        return color_index_apply(context, index, pixels, rows);
    view_copy(pixels, rows);
    return true;
}

struct packing {
    wick_context *context;
    struct frame_queue *queue;
    const struct png_writer *writer;
};

static void pack_frame(void *data, int index, int slot)
{
    (void)slot;
    const struct packing *packing = data;
    struct queued_frame *frame = &packing->queue->frames[index];
    const struct packer_band band = {.rows = frame->rows,
                                     .last = true,
                                     .indexed = packing->writer->index != NULL,
                                     .compress = packing->writer->compress};
    const size_t row_bytes = view_row_bytes(band.rows);
    KERNELS(packing->context, filter)
        ->to_file_order(band.rows.format, band.rows.pixels, row_bytes * (size_t)band.rows.height);
    struct packer *packer = packer_create(packing->context, row_bytes, band.rows.height);
    frame->packed = packer && packer_pack(packer, &band, &frame->piece);
    memory_free(packing->context, packer);
}

bool frame_queue_pack(wick_context *context, struct frame_queue *queue,
                      const struct png_writer *writer)
{
    parallel_for(context, queue->count, pack_frame, &(struct packing){context, queue, writer});
    for (int i = 0; i < queue->count; i++)
        if (!queue->frames[i].packed)
            return false;
    return true;
}
