/* JPEG, through libjpeg-turbo, whose working memory cannot come from the context. */
#include "base/report.h"
#include "base/view.h"
#include "codec/decoder.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

enum {
    BUFFER_BYTES = 1 << 15,
    /* Each scan of a progressive file is a pass over the picture, however few bytes it has. */
    MAX_SCANS = 500,
    /* libjpeg walks the whole list of saved markers to add each one. */
    MAX_SAVED_MARKERS = 1000,
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2
};

struct jpeg_state {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr source;
    struct jpeg_progress_mgr monitor;
    jmp_buf escape;
    wick_report *report; /* of the call in progress */
    wick_status status;
    bool warned_of_stray_bytes;
    JOCTET buffer[BUFFER_BYTES];
};

static _Noreturn void give_up(struct jpeg_state *state, wick_status status)
{
    state->status = status;
    longjmp(state->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    const struct decoder *decoder = jpeg->client_data;
    struct jpeg_state *state = decoder->state;
    const char *path = decoder->input.path;
    const int code = jpeg->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY)
        give_up(state, report_no_memory(state->report, path));
    if (code == JERR_IMAGE_TOO_BIG)
        give_up(state, report_fault(state->report, WICK_ERROR_LIMIT, path,
                                    "%ux%u is past the limit of 65,500 pixels a side for a JPEG",
                                    state->jpeg.image_width, state->jpeg.image_height));
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    const bool unsupported = code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED;
    give_up(state, report_fault_for(state->report, WICK_ERROR_DATA,
                                    unsupported ? WICK_REASON_UNSUPPORTED : WICK_REASON_OTHER, path,
                                    unsupported ? "is an unusual JPEG (%s), " CANNOT_READ
                                                : "is a damaged JPEG (%s); " COPY_AGAIN,
                                    message));
}

/* Whether the last `count` bytes that libjpeg took are all the same, as far as they are still in
 * the buffer. */
static bool was_padding(const struct jpeg_state *state, int count)
{
    const JOCTET *end = state->source.next_input_byte;
    for (ptrdiff_t back = 2; back <= count && back <= end - state->buffer; back++)
        if (end[-back] != end[-1])
            return false;
    return true;
}

/* Cameras and exporters pad the compressed data before a marker, and no pixel is lost by that. But
 * damage can also make the data end early, so bytes that do not look like padding get a warning. */
static void on_stray_bytes(const struct decoder *decoder, struct jpeg_state *state, int count)
{
    if (state->jpeg.input_scan_number == 0 || state->warned_of_stray_bytes ||
        was_padding(state, count))
        return;
    state->warned_of_stray_bytes = true;
    report_warning(state->report, WICK_REASON_OTHER, decoder->input.path,
                   "has %d stray bytes after its compressed pixels; if the picture looks "
                   "damaged, " COPY_AGAIN,
                   count);
}

/* After most warnings libjpeg makes pixels up, so those are errors here. */
static void on_message(j_common_ptr jpeg, int level)
{
    const struct decoder *decoder = jpeg->client_data;
    const int code = jpeg->err->msg_code;
    if (code == JWRN_EXTRANEOUS_DATA)
        on_stray_bytes(decoder, decoder->state, jpeg->err->msg_parm.i[0]);
    else if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_BOGUS_ICC &&
             code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    const struct decoder *decoder = jpeg->client_data;
    struct jpeg_state *state = decoder->state;
    if (wick_context_cancelled(decoder->context))
        give_up(state, WICK_CANCELLED);
    if (state->jpeg.input_scan_number > MAX_SCANS)
        give_up(state, report_fault(state->report, WICK_ERROR_LIMIT, decoder->input.path,
                                    "is past the limit of %d scans for a JPEG", MAX_SCANS));
}

static void limit_markers(const struct decoder *decoder, struct jpeg_state *state)
{
    int count = 0;
    for (jpeg_saved_marker_ptr marker = state->jpeg.marker_list; marker; marker = marker->next)
        if (++count > MAX_SAVED_MARKERS)
            give_up(state, report_fault(state->report, WICK_ERROR_LIMIT, decoder->input.path,
                                        "is past the limit of %d metadata segments for a JPEG",
                                        MAX_SAVED_MARKERS));
}

static boolean fill_buffer(j_decompress_ptr jpeg)
{
    struct decoder *decoder = jpeg->client_data;
    struct jpeg_state *state = decoder->state;
    limit_markers(decoder, state);
    state->source.next_input_byte = state->buffer;
    state->source.bytes_in_buffer = input_read(&decoder->input, state->buffer, BUFFER_BYTES);
    if (!state->source.bytes_in_buffer)
        give_up(state, input_fault(&decoder->input, state->report));
    return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
    size_t left = count > 0 ? (size_t)count : 0;
    while (left > jpeg->src->bytes_in_buffer) {
        left -= jpeg->src->bytes_in_buffer;
        fill_buffer(jpeg);
    }
    jpeg->src->next_input_byte += left;
    jpeg->src->bytes_in_buffer -= left;
}

static void do_nothing(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

static wick_status take_profile(struct decoder *decoder, struct jpeg_state *state)
{
    JOCTET *profile;
    unsigned count;
    if (!jpeg_read_icc_profile(&state->jpeg, &profile, &count))
        return WICK_OK;
    const bool added = color_tags_add_profile(decoder->context, &decoder->tags, profile, count);
    free(profile);
    return added ? WICK_OK : report_no_memory(state->report, decoder->input.path);
}

static wick_status read_header(struct decoder *decoder, struct jpeg_state *state)
{
    j_decompress_ptr jpeg = &state->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->src = &state->source;
    jpeg->progress = &state->monitor;
    jpeg_save_markers(jpeg, EXIF_MARKER, 0xffff);
    jpeg_save_markers(jpeg, PROFILE_MARKER, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space != JCS_GRAYSCALE && jpeg->out_color_space != JCS_RGB)
        return report_fault_for(state->report, WICK_ERROR_DATA, WICK_REASON_UNSUPPORTED,
                                decoder->input.path,
                                "is a %s JPEG, which wick cannot read; export it as RGB",
                                jpeg->out_color_space == JCS_CMYK ? "CMYK" : "multi-channel");
    /* Arithmetic-coded data may stop anywhere, and libjpeg makes up the rest without a warning. */
    if (jpeg->arith_code)
        return report_fault_for(state->report, WICK_ERROR_DATA, WICK_REASON_UNSUPPORTED,
                                decoder->input.path, "is an arithmetic-coded JPEG, " CANNOT_READ);
    jpeg->dct_method = JDCT_ISLOW; /* the default is up to whoever built the library */
    decoder->info.format = jpeg->out_color_space == JCS_RGB ? WICK_RGB8 : WICK_GRAY8;
    /* Huffman coding spends a bit on each block, and no block covers more than 32x32 pixels. */
    const wick_status status =
        decoder_set_size(decoder, jpeg->image_width, jpeg->image_height, 1.0 / 1024, state->report);
    if (status != WICK_OK)
        return status;
    limit_markers(decoder, state);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->marker == EXIF_MARKER)
            decoder_set_exif(decoder, marker->data, marker->data_length);
    return take_profile(decoder, state);
}

static wick_status open_jpeg(struct decoder *decoder, wick_report *report)
{
    struct jpeg_state *state = decoder->state;
    state->report = report;
    state->jpeg.client_data = decoder;
    state->jpeg.err = jpeg_std_error(&state->errors);
    state->errors.error_exit = on_error;
    state->errors.emit_message = on_message;
    state->monitor.progress_monitor = on_progress;
    state->source = (struct jpeg_source_mgr){.init_source = do_nothing,
                                             .fill_input_buffer = fill_buffer,
                                             .skip_input_data = skip_bytes,
                                             .resync_to_restart = jpeg_resync_to_restart,
                                             .term_source = do_nothing};
    if (setjmp(state->escape))
        return state->status;
    return read_header(decoder, state);
}

static void read_rows(j_decompress_ptr jpeg, bool first, wick_view rows)
{
    if (first)
        jpeg_start_decompress(jpeg);
    for (int y = 0; y < rows.height; y++)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){view_row(rows, y)}, 1);
    if (jpeg->output_scanline == jpeg->output_height)
        jpeg_finish_decompress(jpeg);
}

static wick_status read_jpeg(struct decoder *decoder, wick_view rows, wick_report *report)
{
    struct jpeg_state *state = decoder->state;
    state->report = report;
    if (setjmp(state->escape))
        return state->status;
    read_rows(&state->jpeg, decoder->rows_read == 0, rows);
    return WICK_OK;
}

static void close_jpeg(struct decoder *decoder)
{
    jpeg_destroy_decompress(&((struct jpeg_state *)decoder->state)->jpeg);
}

const struct image_reader jpeg_reader = {sizeof(struct jpeg_state), open_jpeg, read_jpeg,
                                         close_jpeg};
