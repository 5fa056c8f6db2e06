/* Reads PNG and APNG files. */
#include "base/memory.h"
#include "codec/inflate.h"
#include "codec/png/apng_reader.h"

struct png_state {
    struct png_header header;
    struct row_reader *rows; /* made at the first read, since many callers want only the header */
    struct apng_reader apng;
};

/* Takes what wick needs from the optional chunks before the pixels. */
static wick_status take_chunks(struct decoder *decoder, struct png_state *state,
                               wick_report *report)
{
    bool animated = false;
    for (struct png_chunk chunk = {0};
         png_next_chunk(&decoder->input, &chunk) && chunk.at < state->header.pixels_at;) {
        animated |= png_chunk_is(&chunk, "acTL");
        if (png_chunk_is(&chunk, "eXIf"))
            decoder_set_exif(decoder, chunk.bytes, chunk.count);
        if (!color_tags_add_chunk(decoder->context, &decoder->tags, chunk.name, chunk.bytes,
                                  chunk.count))
            return report_no_memory(report, decoder->input.path);
    }
    return animated ? apng_reader_open(&state->apng, decoder, &state->header, report) : WICK_OK;
}

static wick_status open_png(struct decoder *decoder, wick_report *report)
{
    struct png_state *state = decoder->state;
    const struct png_header *header = &state->header;
    wick_status status = png_read_header(&decoder->input, &state->header, report);
    if (status == WICK_OK)
        status = decoder_set_size(decoder, header->width, header->height,
                                  (double)(header->channels * header->depth) / DEFLATE_BEST_RATIO,
                                  report);
    if (status == WICK_OK)
        status = take_chunks(decoder, state, report);
    decoder->info.format = header->format;
    if (header->table.count) {
        decoder->table = header->table;
        decoder->info.table = &decoder->table;
    }
    decoder->all_at_once |= header->interlaced;
    return status;
}

static wick_status prepare_rows(struct decoder *decoder, wick_report *report)
{
    struct png_state *state = decoder->state;
    if (!state->rows)
        state->rows = row_reader_create(decoder, &state->header);
    return state->rows ? WICK_OK : report_no_memory(report, decoder->input.path);
}

static wick_status read_png(struct decoder *decoder, wick_view rows, wick_report *report)
{
    struct png_state *state = decoder->state;
    const struct png_header *header = &state->header;
    wick_status status = prepare_rows(decoder, report);
    if (status == WICK_OK && decoder->rows_read == 0)
        status = row_reader_begin(state->rows, header->pixels_at,
                                  (wick_size){(int)header->width, (int)header->height}, report);
    if (status == WICK_OK)
        status = row_reader_read(state->rows, rows, report);
    if (status == WICK_OK && state->rows->next_row == state->rows->height)
        status = idat_check_to_end_of_file(&state->rows->idat, report);
    return status;
}

static wick_status read_apng_frame(struct decoder *decoder, wick_view *frame, wick_report *report)
{
    struct png_state *state = decoder->state;
    wick_status status = prepare_rows(decoder, report);
    if (status == WICK_OK)
        status = apng_reader_draw(&state->apng, state->rows, report);
    *frame = wick_image_view(decoder->canvas);
    return status;
}

static void close_png(struct decoder *decoder)
{
    struct png_state *state = decoder->state;
    memory_free(decoder->context, state->rows);
    apng_reader_close(&state->apng, decoder->context);
}

const struct image_reader png_reader = {sizeof(struct png_state), open_png, read_png, close_png,
                                        read_apng_frame};
