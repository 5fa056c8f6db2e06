#include "support/animations.h"

#include "base/view.h"
#include "codec/decoder.h"
#include "job/job.h"

static wick_status add_frames(void *data, struct encoder *encoder, wick_report *faults)
{
    const struct test_animation *animation = data;
    wick_status status = WICK_OK;
    for (int i = 0; i < encoder->info.frames && status == WICK_OK; i++) {
        const wick_view frame = animation->frames[i % animation->count];
        status = encoder_add_frame(encoder, frame, view_bounds(frame), 1 / animation->fps, faults);
    }
    return status;
}

wick_status save_animation(wick_context *with, void *data)
{
    const struct test_animation *animation = data;
    const wick_view first = animation->frames[0];
    const struct image_info info = {first.width, first.height, first.format,
                                    .frames = animation->count * (1 + animation->repeats),
                                    .plays = animation->plays};
    return job_write_animation(with, &info, wick_to_file(animation->path), add_frames, data,
                               &report);
}

wick_view duplicate_view(wick_view view)
{
    const wick_view copy = test_view(view.width, view.height, view.format);
    view_copy(view, copy);
    return copy;
}

struct test_animation load_animation(const char *path)
{
    struct decoder decoder;
    assert_ok(decoder_open(context, path, &decoder, &report));
    const struct image_info info = decoder.info;
    wick_view *frames = test_memory((size_t)info.frames * sizeof *frames);
    double seconds = 0;
    for (int i = 0; i < info.frames; i++) {
        assert_ok(decoder_read_frame(&decoder, &frames[i], &report));
        frames[i] = duplicate_view(frames[i]);
        seconds += info.animated ? decoder.seconds[i] : 1;
    }
    decoder_close(&decoder);
    return (struct test_animation){path, frames, info.frames, info.frames / seconds, info.plays};
}
