/* GIF, WebP and APNG files: every frame is read, and then written as a GIF and read again. */
#include "fuzz/fuzz.h"

#include "codec/decoder.h"
#include "job/job.h"

enum {
    MOST_PIXELS = 1 << 14
};

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_image(bytes, count, capacity, seed);
}

/* The GIF writer calls this twice, so the file is rewound too. */
static wick_status copy_frames(void *data, struct encoder *encoder, wick_report *faults)
{
    struct decoder *decoder = data;
    wick_status status = WICK_OK;
    decoder->frames_read = 0;
    for (int i = 0; i < decoder->info.frames && status == WICK_OK; i++) {
        wick_view frame;
        status = decoder_read_frame(decoder, &frame, faults);
        if (status == WICK_OK)
            status = encoder_add_frame(encoder, frame, (wick_rect){0, 0, frame.width, frame.height},
                                       decoder->seconds[i], faults);
    }
    return status;
}

static void read_our_gif(void)
{
    struct decoder decoder;
    wick_view frame;
    require(succeeded(decoder_open(context, "out.gif", &decoder, &report)), "our GIF opens");
    for (int i = 0; i < decoder.info.frames; i++)
        require(succeeded(decoder_read_frame(&decoder, &frame, &report)), "our GIF is read");
    decoder_close(&decoder);
}

void fuzz(const char *bytes, size_t count)
{
    struct decoder decoder = {context};
    input_open_memory(context, "in", bytes, count, &decoder.input);
    const struct image_info *info = &decoder.info;
    if (succeeded(decoder_start(&decoder, &report)) && info->animated &&
        info->width * info->height <= MOST_PIXELS &&
        succeeded(job_write_animation(context, info, wick_to_file("out.gif"), copy_frames, &decoder,
                                      &report)))
        read_our_gif();
    decoder_close(&decoder);
}
