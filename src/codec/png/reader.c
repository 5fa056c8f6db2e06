/* PNG, through libpng's row interface: its simplified one would apply gamma. */
#include "base/memory.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/decoder.h"
#include "codec/png/inflater.h"

#include <png.h>
#include <string.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

struct png_state {
    png_structp png;
    png_infop header;
    wick_report *report; /* of the call in progress */
    wick_status status;
    bool out_of_memory, doubts_transparency;
    int passes;
    struct inflater *inflater;
    struct color_table table; /* empty unless the picture is indexed */
};

static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    const struct decoder *decoder = png_get_mem_ptr(png);
    void *block = memory_get(decoder->context, bytes, 1);
    /* libpng carries on without a chunk that it has no room for. */
    ((struct png_state *)decoder->state)->out_of_memory |= !block;
    return block;
}

static void release(png_structp png, png_voidp block)
{
    memory_free(((const struct decoder *)png_get_mem_ptr(png))->context, block);
}

static void on_error(png_structp png, png_const_charp message)
{
    const struct decoder *decoder = png_get_error_ptr(png);
    struct png_state *state = decoder->state;
    if (state->status == WICK_OK && state->out_of_memory)
        state->status = report_no_memory(state->report, decoder->input.path);
    else if (state->status == WICK_OK)
        state->status = report_fault(state->report, WICK_ERROR_DATA, decoder->input.path,
                                     "is a damaged PNG (%s); " COPY_AGAIN, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    const struct decoder *decoder = png_get_error_ptr(png);
    struct png_state *state = decoder->state;
    (void)message;
    state->doubts_transparency |=
        png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "tRNS");
}

static void fail_to_read(png_structp png, const struct decoder *decoder)
{
    struct png_state *state = decoder->state;
    state->status = input_fault(&decoder->input, state->report);
    png_error(png, "");
}

static void read_inflated(png_structp png, const struct decoder *decoder, png_bytep to,
                          size_t count)
{
    const struct png_state *state = decoder->state;
    if (!inflater_read(state->inflater, to, count)) {
        if (inflater_damage(state->inflater))
            png_chunk_error(png, inflater_damage(state->inflater));
        fail_to_read(png, decoder);
    }
    if (inflater_is_drained(state->inflater))
        png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_NO_CHANGE);
}

static void start_inflater(png_structp png, struct decoder *decoder, png_const_bytep head)
{
    struct png_state *state = decoder->state;
    const size_t picture_bytes =
        png_get_rowbytes(png, state->header) * png_get_image_height(png, state->header);
    state->inflater = inflater_create(&decoder->input, head, picture_bytes);
    state->out_of_memory |= !state->inflater;
    if (!state->inflater)
        png_error(png, "");
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_NO_CHANGE);
#ifdef PNG_IGNORE_ADLER32 /* later releases of libpng are built without it */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
}

/* The IDAT chunks come through the inflater, and all others as they are. */
static void read_bytes(png_structp png, png_bytep to, size_t count)
{
    struct decoder *decoder = png_get_io_ptr(png);
    const struct png_state *state = decoder->state;
    if (!state->inflater || inflater_is_drained(state->inflater)) {
        if (input_read(&decoder->input, to, count) < count)
            fail_to_read(png, decoder);
        const bool is_head = png_get_io_state(png) & PNG_IO_CHUNK_HDR;
        if (state->inflater || !is_head || memcmp(to + 4, "IDAT", 4) != 0)
            return;
        start_inflater(png, decoder, to);
    }
    read_inflated(png, decoder, to, count);
}

/* Colour chunks are wanted as they are, and no other that is optional matters but acTL and tRNS. */
static void choose_chunks(png_structp png)
{
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)color_chunk_names,
                                COLOR_CHUNKS);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "acTL", 1);
}

static void take_chunks(struct decoder *decoder, struct png_state *state)
{
    png_unknown_chunkp chunks;
    const int count = png_get_unknown_chunks(state->png, state->header, &chunks);
    bool animated = false;
    for (int i = 0; i < count; i++) {
        const char *name = (const char *)chunks[i].name;
        animated |= strcmp(name, "acTL") == 0;
        state->out_of_memory |= !color_tags_add_chunk(decoder->context, &decoder->tags, name,
                                                      chunks[i].data, chunks[i].size);
    }
    if (animated)
        report_warning(state->report, WICK_REASON_FIRST_FRAME_ONLY, decoder->input.path,
                       "is an animated PNG; only its first picture is read");
}

/* libpng would turn an index past the palette into black, so it only unpacks the indices. */
static wick_format prepare_indexed(struct png_state *state)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(state->png, state->header, &colors, &state->table.count);
    png_get_tRNS(state->png, state->header, &alphas, &alpha_count, NULL);
    if (!state->table.count)
        png_error(state->png, "no palette");
    for (int i = 0; i < state->table.count; i++) {
        uint8_t *color = state->table.colors[i];
        color[0] = colors[i].red;
        color[1] = colors[i].green;
        color[2] = colors[i].blue;
        color[3] = i < alpha_count ? alphas[i] : 255;
    }
    png_set_check_for_invalid_index(state->png, 0);
    png_set_packing(state->png);
    png_read_update_info(state->png, state->header);
    return alpha_count ? WICK_RGBA8 : WICK_RGB8;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "wide samples are always swapped");

static wick_format prepare_direct(struct png_state *state)
{
    png_set_expand(state->png);
    png_set_swap(state->png);
    png_read_update_info(state->png, state->header);
    return format_of(png_get_channels(state->png, state->header),
                     png_get_bit_depth(state->png, state->header));
}

static wick_status read_header(struct decoder *decoder, struct png_state *state)
{
    png_structp png = state->png;
    png_infop header = state->header;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have the better message */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    choose_chunks(png);
    png_read_info(png, header);

    const int type = png_get_color_type(png, header);
    const double bits = png_get_channels(png, header) * png_get_bit_depth(png, header);
    const wick_status status = decoder_set_size(decoder, png_get_image_width(png, header),
                                                png_get_image_height(png, header),
                                                bits / DEFLATE_BEST_RATIO, state->report);
    if (status != WICK_OK)
        return status;
    if (state->doubts_transparency && !(type & PNG_COLOR_MASK_ALPHA) &&
        !png_get_valid(png, header, PNG_INFO_tRNS))
        png_error(png, "tRNS: its transparency is unusable");
    take_chunks(decoder, state);
    state->passes = png_set_interlace_handling(png);
    decoder->all_at_once = state->passes > 1;
    decoder->info.format =
        type == PNG_COLOR_TYPE_PALETTE ? prepare_indexed(state) : prepare_direct(state);
    return state->out_of_memory ? report_no_memory(state->report, decoder->input.path) : WICK_OK;
}

static wick_status open_png(struct decoder *decoder, wick_report *report)
{
    struct png_state *state = decoder->state;
    state->report = report;
    state->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning,
                                          decoder, allocate, release);
    state->header = state->png ? png_create_info_struct(state->png) : NULL;
    if (!state->header)
        return report_no_memory(report, decoder->input.path);
    if (setjmp(png_jmpbuf(state->png)))
        return state->status;
    return read_header(decoder, state);
}

static wick_status read_rows(const struct decoder *decoder, struct png_state *state, wick_view rows)
{
    for (int pass = 0; pass < state->passes; pass++) {
        for (int y = 0; y < rows.height; y++) {
            if (wick_context_cancelled(decoder->context))
                return WICK_CANCELLED;
            png_read_row(state->png, view_row(rows, y), NULL);
        }
    }
    if (decoder->rows_read + rows.height == decoder->info.height)
        png_read_end(state->png, NULL);
    return state->table.count ? decoder_apply_table(decoder, &state->table, rows, state->report)
                              : WICK_OK;
}

static wick_status read_png(struct decoder *decoder, wick_view rows, wick_report *report)
{
    struct png_state *state = decoder->state;
    state->report = report;
    if (setjmp(png_jmpbuf(state->png)))
        return state->status;
    return read_rows(decoder, state, rows);
}

static void close_png(struct decoder *decoder)
{
    struct png_state *state = decoder->state;
    png_destroy_read_struct(&state->png, &state->header, NULL);
    inflater_free(state->inflater);
}

const struct image_reader png_reader = {sizeof(struct png_state), open_png, read_png, close_png};
