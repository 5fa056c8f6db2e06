/* GIF input, through giflib's calls for single records, since the one that reads a whole file keeps
 * every frame. A GIF is a list of images, each drawn over what the earlier ones have left. */
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/decoder.h"
#include "codec/image.h"

#include <gif_lib.h>
#include <string.h>

/* One image, and what its control block says. */
struct gif_image {
    wick_rect area;   /* its part that is within the canvas */
    bool has_control; /* an image without a control block is only a part of the next frame */
    GraphicsControlBlock control;
};

struct gif_state {
    GifFileType *file;
    bool ran_out, at_end;
    bool has_loop_count;
    int repeats; /* after the first play; 0 for ever */
    int images, images_drawn;
    bool every_image_is_a_frame;
    struct gif_image last; /* to be disposed of before the next is drawn */
    wick_image *saved;     /* what was under it, if that is to be restored */
    GifPixelType *line;
};

static int read_bytes(GifFileType *file, GifByteType *to, int count)
{
    struct decoder *decoder = file->UserData;
    struct gif_state *state = decoder->state;
    state->ran_out |= input_read(&decoder->input, to, (size_t)count) < (size_t)count;
    return state->ran_out ? 0 : count;
}

static wick_status refuse_damaged(const struct decoder *decoder, const char *cause,
                                  wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                        "is a damaged GIF (%s); " COPY_AGAIN,
                        cause ? cause : "a block is malformed");
}

static wick_status explain(const struct decoder *decoder, int error, wick_report *report)
{
    if (((const struct gif_state *)decoder->state)->ran_out)
        return input_fault(&decoder->input, report);
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM)
        return report_no_memory(report, decoder->input.path);
    return refuse_damaged(decoder, GifErrorString(error), report);
}

static wick_status rewind_file(struct decoder *decoder, struct gif_state *state,
                               wick_report *report)
{
    int error = 0;
    if (state->file)
        DGifCloseFile(state->file, &error);
    state->file = NULL;
    if (!input_rewind(&decoder->input))
        return input_fault(&decoder->input, report);
    state->at_end = false;
    state->images_drawn = 0;
    state->last = (struct gif_image){{0}};
    state->file = DGifOpen(decoder, read_bytes, &error);
    return state->file ? WICK_OK : explain(decoder, error, report);
}

/* ---- Records ---- */

/* Each block starts with its length. */
static bool read_extension(struct gif_state *state, struct gif_image *image)
{
    int code;
    GifByteType *block;
    if (!DGifGetExtension(state->file, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        image->has_control = DGifExtensionToGCB(block[0], block + 1, &image->control);
    const bool is_loop = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                         memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (!DGifGetExtensionNext(state->file, &block))
            return false;
        if (is_loop && block && block[0] >= 3 && block[1] == 1) {
            state->has_loop_count = true;
            state->repeats = (int)get_little_endian(block + 2, 2);
        }
    }
    return true;
}

/* Reads up to the next image's pixels, or else to the end of the file. */
static bool find_image(struct gif_state *state, struct gif_image *image)
{
    GifFileType *file = state->file;
    GifRecordType type;
    *image = (struct gif_image){.control.TransparentColor = NO_TRANSPARENT_COLOR};
    do {
        if (!DGifGetRecordType(file, &type) ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(state, image)))
            return false;
    } while (type == EXTENSION_RECORD_TYPE);
    state->at_end = type == TERMINATE_RECORD_TYPE;
    if (state->at_end)
        return true;
    if (!DGifGetImageHeader(file))
        return false;
    /* The canvas keeps its size even if another program rewrites the file meanwhile. */
    const wick_size canvas = ((const struct decoder *)file->UserData)->stored;
    const GifImageDesc *place = &file->Image;
    image->area = rect_intersect((wick_rect){place->Left, place->Top, place->Width, place->Height},
                                 (wick_rect){0, 0, canvas.width, canvas.height});
    return true;
}

static bool skip_pixels(GifFileType *file)
{
    GifByteType *block;
    do {
        if (!DGifGetCodeNext(file, &block))
            return false;
    } while (block);
    return true;
}

/* ---- A first pass, which counts the frames and decodes none ---- */

/* Whether the canvas may be transparent anywhere, once this image is drawn or disposed of. */
static bool leaves_gaps(const struct gif_state *state, const struct gif_image *image)
{
    const GraphicsControlBlock *control = &image->control;
    if (control->DisposalMode == DISPOSE_BACKGROUND)
        return true;
    return state->images == 0 &&
           (image->area.width < state->file->SWidth || image->area.height < state->file->SHeight ||
            control->TransparentColor != NO_TRANSPARENT_COLOR ||
            control->DisposalMode == DISPOSE_PREVIOUS);
}

static wick_status list_frames(struct decoder *decoder, struct gif_state *state,
                               wick_report *report)
{
    struct gif_image image;
    bool has_delays = false, frame_is_open = false;
    decoder->info.format = WICK_RGB8;
    decoder->info.frames = 0;
    wick_status status = WICK_OK;
    while (status == WICK_OK) {
        if (!find_image(state, &image) || (!state->at_end && !skip_pixels(state->file)))
            return explain(decoder, state->file->Error, report);
        if (state->at_end)
            break;
        if (leaves_gaps(state, &image))
            decoder->info.format = WICK_RGBA8;
        state->images++;
        has_delays |= image.control.DelayTime > 0;
        frame_is_open = !image.has_control;
        if (image.has_control)
            status = decoder_add_frame(decoder, image.control.DelayTime / 100.0, report);
    }
    /* A file with no delays is still an animation if it has a loop count, or is of the old version
     * that cannot have them. Pillow writes these when it is given no durations, with a control
     * block only for the images that have a transparent colour. */
    const bool is_old = memcmp(decoder->input.start, GIF87_STAMP, GIF_STAMP_LEN) == 0;
    state->every_image_is_a_frame = (state->has_loop_count || is_old) && !has_delays;
    for (int left = state->every_image_is_a_frame ? state->images - decoder->info.frames
                                                  : frame_is_open;
         left > 0 && status == WICK_OK; left--)
        status = decoder_add_frame(decoder, 0, report);
    return status;
}

static wick_status open_gif(struct decoder *decoder, wick_report *report)
{
    struct gif_state *state = decoder->state;
    wick_status status = rewind_file(decoder, state, report);
    if (!state->file)
        return status;
    status = decoder_set_canvas(decoder, state->file->SWidth, state->file->SHeight, report);
    if (status == WICK_OK)
        status = list_frames(decoder, state, report);
    if (status != WICK_OK)
        return status;
    if (!state->images)
        return refuse_damaged(decoder, "it has no picture", report);
    decoder->all_at_once = true;
    decoder->info.animated = decoder->info.frames > 1;
    decoder->info.plays = !state->has_loop_count ? 1 : state->repeats ? state->repeats + 1 : 0;
    state->line = memory_get(decoder->context, UINT16_MAX, 1);
    return state->line ? WICK_OK : report_no_memory(report, decoder->input.path);
}

/* ---- Drawing ---- */

/* False if an index is not in the palette. */
static bool draw_line(const GifPixelType *line, const ColorMapObject *palette, int transparent,
                      wick_view row)
{
    const size_t step = (size_t)format_bytes(row.format);
    uint8_t *to = row.pixels;
    for (int x = 0; x < row.width; x++, to += step) {
        if (line[x] == transparent)
            continue;
        if (!palette || line[x] >= palette->ColorCount)
            return false;
        to[step - 1] = 255; /* without alpha, blue replaces this */
        memcpy(to, &palette->Colors[line[x]], 3);
    }
    return true;
}

static wick_status draw_pixels(const struct decoder *decoder, const struct gif_image *image,
                               wick_view canvas, wick_report *report)
{
    /* The last pass is for an image that is not interlaced. */
    static const struct {
        int first, step;
    } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const struct gif_state *state = decoder->state;
    GifFileType *file = state->file;
    const GifImageDesc *place = &file->Image;
    const ColorMapObject *palette = place->ColorMap ? place->ColorMap : file->SColorMap;
    for (int pass = place->Interlace ? 0 : 4; pass < (place->Interlace ? 4 : 5); pass++) {
        for (int y = passes[pass].first; y < place->Height; y += passes[pass].step) {
            const wick_rect row = {image->area.x, image->area.y + y, image->area.width, 1};
            if (!DGifGetLine(file, state->line, place->Width))
                return explain(decoder, file->Error, report);
            if (y < image->area.height &&
                !draw_line(state->line, palette, image->control.TransparentColor,
                           wick_view_crop(canvas, row)))
                return refuse_damaged(decoder, "a pixel is not in the palette", report);
        }
    }
    return WICK_OK;
}

/* Browsers take the background to be transparent, whatever colour the header gives it. */
static void dispose_of_last(const struct gif_state *state, wick_view canvas)
{
    const wick_rect area = state->last.area;
    if (rect_empty(area))
        return;
    if (state->last.control.DisposalMode == DISPOSE_BACKGROUND)
        view_clear(wick_view_crop(canvas, area));
    else if (state->last.control.DisposalMode == DISPOSE_PREVIOUS)
        view_copy(wick_view_crop(wick_image_view(state->saved), area),
                  wick_view_crop(canvas, area));
}

static wick_status draw_image(struct decoder *decoder, struct gif_state *state, wick_view canvas,
                              wick_report *report)
{
    struct gif_image *image = &state->last;
    dispose_of_last(state, canvas);
    state->images_drawn++;
    if (!find_image(state, image) || (rect_empty(image->area) && !skip_pixels(state->file)))
        return explain(decoder, state->file->Error, report);
    if (rect_empty(image->area))
        return WICK_OK;
    if (image->control.DisposalMode == DISPOSE_PREVIOUS) {
        const wick_status status =
            state->saved
                ? WICK_OK
                : image_allocate(decoder->context, canvas.width, canvas.height, canvas.format,
                                 decoder->input.path, &state->saved, report);
        if (status != WICK_OK)
            return status;
        view_copy(wick_view_crop(canvas, image->area),
                  wick_view_crop(wick_image_view(state->saved), image->area));
    }
    return draw_pixels(decoder, image, canvas, report);
}

static wick_status draw_next_frame(struct decoder *decoder, wick_view canvas, wick_report *report)
{
    struct gif_state *state = decoder->state;
    wick_status status;
    do {
        status = draw_image(decoder, state, canvas, report);
    } while (status == WICK_OK && state->images_drawn < state->images && !state->last.has_control &&
             !state->every_image_is_a_frame);
    return status;
}

static wick_status draw_first_frame(struct decoder *decoder, wick_view canvas, wick_report *report)
{
    const wick_status status = rewind_file(decoder, decoder->state, report);
    view_clear(canvas);
    return status == WICK_OK ? draw_next_frame(decoder, canvas, report) : status;
}

static wick_status read_gif_frame(struct decoder *decoder, wick_view *frame, wick_report *report)
{
    const wick_status status = decoder_canvas(decoder, decoder->info.format, frame, report);
    if (status != WICK_OK)
        return status;
    return (decoder->frames_read ? draw_next_frame : draw_first_frame)(decoder, *frame, report);
}

static void close_gif(struct decoder *decoder)
{
    struct gif_state *state = decoder->state;
    if (state->file)
        DGifCloseFile(state->file, NULL);
    wick_image_free(state->saved);
    memory_free(decoder->context, state->line);
}

const struct image_reader gif_reader = {sizeof(struct gif_state), open_gif, draw_first_frame,
                                        close_gif, read_gif_frame};
