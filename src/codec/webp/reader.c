/* WebP input, through libwebp, whose working memory cannot come from the context. */
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/decoder.h"

#include <stdlib.h>
#include <webp/demux.h>

struct webp_state {
    WebPData file;
    WebPAnimDecoder *player; /* for an animation, once a frame has been asked for */
};

static wick_status refuse_damaged(const struct decoder *decoder, wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                        "is a damaged WebP image; " COPY_AGAIN);
}

/* Empty if there is none. It points into the file. */
static WebPData find_chunk(const WebPDemuxer *chunks, const char name[4])
{
    WebPChunkIterator found;
    const WebPData chunk = WebPDemuxGetChunk(chunks, name, 1, &found) ? found.chunk : (WebPData){0};
    WebPDemuxReleaseChunkIterator(&found);
    return chunk;
}

static wick_status list_frames(struct decoder *decoder, const WebPDemuxer *chunks,
                               wick_report *report)
{
    WebPIterator frame;
    if (!WebPDemuxGetFrame(chunks, 1, &frame))
        return refuse_damaged(decoder, report);
    struct image_info *info = &decoder->info;
    info->animated = WebPDemuxGetI(chunks, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG;
    info->plays = (int)WebPDemuxGetI(chunks, WEBP_FF_LOOP_COUNT);
    info->format = info->animated || frame.has_alpha ? WICK_RGBA8 : WICK_RGB8;
    info->frames = 0;
    wick_status status;
    do {
        status = decoder_add_frame(decoder, frame.duration / 1000.0, report);
    } while (status == WICK_OK && WebPDemuxNextFrame(&frame));
    WebPDemuxReleaseIterator(&frame);
    return status;
}

static wick_status describe(struct decoder *decoder, const WebPDemuxer *chunks, wick_report *report)
{
    const wick_status status =
        decoder_set_canvas(decoder, WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH),
                           WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT), report);
    if (status != WICK_OK)
        return status;
    const WebPData exif = find_chunk(chunks, "EXIF"), profile = find_chunk(chunks, "ICCP");
    decoder_set_exif(decoder, exif.bytes, exif.size);
    if (profile.size &&
        !color_tags_add_profile(decoder->context, &decoder->tags, profile.bytes, profile.size))
        return report_no_memory(report, decoder->input.path);
    return list_frames(decoder, chunks, report);
}

static wick_status open_webp(struct decoder *decoder, wick_report *report)
{
    struct webp_state *state = decoder->state;
    struct input *input = &decoder->input;
    if (!input_peek_all(input) || input->start_count - 8 < get_little_endian(input->start + 4, 4))
        return input_fault(input, report);
    state->file = (WebPData){input->start, input->start_count};
    decoder->all_at_once = true;
    WebPDemuxer *chunks = WebPDemux(&state->file);
    const wick_status status =
        chunks ? describe(decoder, chunks, report) : refuse_damaged(decoder, report);
    WebPDemuxDelete(chunks);
    return status;
}

static wick_status read_webp_frame(struct decoder *decoder, wick_view *frame, wick_report *report)
{
    struct webp_state *state = decoder->state;
    if (!state->player)
        state->player = WebPAnimDecoderNew(&state->file, NULL);
    if (state->player && !decoder->frames_read)
        WebPAnimDecoderReset(state->player);
    uint8_t *pixels;
    int end_time;
    if (!state->player || !WebPAnimDecoderGetNext(state->player, &pixels, &end_time))
        return refuse_damaged(decoder, report);
    *frame = view_packed(pixels, decoder->stored.width, decoder->stored.height, WICK_RGBA8);
    return WICK_OK;
}

static wick_status read_webp(struct decoder *decoder, wick_view rows, wick_report *report)
{
    const struct webp_state *state = decoder->state;
    if (decoder->info.animated) {
        wick_view first;
        const wick_status status = read_webp_frame(decoder, &first, report);
        if (status == WICK_OK)
            view_copy(first, rows);
        return status;
    }
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return refuse_damaged(decoder, report);
    config.output.colorspace = rows.format == WICK_RGBA8 ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = 1;
    const size_t bytes = (size_t)llabs(rows.stride) * (size_t)rows.height;
    config.output.u.RGBA = (WebPRGBABuffer){rows.pixels, (int)rows.stride, bytes};
    const VP8StatusCode code = WebPDecode(state->file.bytes, state->file.size, &config);
    if (code == VP8_STATUS_OUT_OF_MEMORY)
        return report_no_memory(report, decoder->input.path);
    return code == VP8_STATUS_OK ? WICK_OK : refuse_damaged(decoder, report);
}

static void close_webp(struct decoder *decoder)
{
    WebPAnimDecoderDelete(((struct webp_state *)decoder->state)->player);
}

const struct image_reader webp_reader = {sizeof(struct webp_state), open_webp, read_webp,
                                         close_webp, read_webp_frame};
