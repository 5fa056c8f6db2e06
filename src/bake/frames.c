/* Runs through an animation: in order for an animated PNG, and side by side for the other forms. */
#include "bake/frame_renderer.h"

#include "base/context.h"
#include "base/first_failure.h"
#include "base/view.h"
#include "job/job.h"

/* A larger frame keeps the threads busy by itself, and a renderer for each would only cost memory.
 */
enum {
    SMALL_FRAME_PIXELS = 512 * 512
};

struct frame_work {
    const struct baking *baking;
    frame_taker *take;
    const void *data;
    int workers;
    struct progress progress;
    atomic_int next; /* counted from the form's first frame */
    struct first_failure failure;
};

static void take_frames(struct frame_work *work, struct frame_renderer *renderer)
{
    const struct form form = work->baking->request->form;
    for (;;) {
        const int frame = form.first + atomic_fetch_add(&work->next, 1);
        if (frame >= form.first + form.count || first_failure_precedes(&work->failure, frame))
            return;
        wick_report report = {0};
        wick_status status = frame_renderer_draw(renderer, frame, &report);
        if (status == WICK_OK)
            status = work->take(work->data, frame, renderer->picture, renderer->changed, &report);
        first_failure_note(&work->failure, frame, status, &report);
        progress_step(&work->progress);
    }
}

static void run_worker(void *data, int index, int slot)
{
    (void)index, (void)slot;
    struct frame_work *work = data;
    /* In a batch the other threads have files of their own, and one renderer does it all. */
    if (atomic_load(&work->next) >= work->baking->request->form.count)
        return;
    wick_report report = {0};
    struct frame_renderer renderer;
    const wick_status status = frame_renderer_open(&renderer, work->baking, work->workers, &report);
    if (first_failure_note(&work->failure, -1, status, &report))
        take_frames(work, &renderer);
    frame_renderer_close(&renderer);
}

wick_status bake_each_frame(const struct baking *baking, frame_taker *take, const void *data,
                            wick_report *report)
{
    const struct form form = baking->request->form;
    const wick_status status = bake_read_maps(baking, report);
    if (status != WICK_OK)
        return status;
    const bool side_by_side =
        form.kind != FORM_MOVIE && baking->info.width * baking->info.height <= SMALL_FRAME_PIXELS;
    const int workers = side_by_side ? parallel_slots(baking->context, form.count) : 1;
    struct frame_work work = {baking, take, data, workers, .failure = FIRST_FAILURE_NONE};
    progress_begin(&work.progress, baking->context, (size_t)form.count);
    parallel_for(baking->context, workers, run_worker, &work);
    progress_end(&work.progress);
    return first_failure_finish(&work.failure, report);
}

struct animation {
    const struct baking *baking;
    double frame_seconds;
    struct encoder *encoder;
};

static wick_status add_frame(const void *data, int frame, wick_view picture, wick_rect changed,
                             wick_report *report)
{
    const struct animation *animation = data;
    (void)frame;
    return encoder_add_frame(animation->encoder, picture, changed, animation->frame_seconds,
                             report);
}

static wick_status produce_frames(void *data, struct encoder *encoder, wick_report *report)
{
    struct animation *animation = data;
    animation->encoder = encoder;
    return bake_each_frame(animation->baking, add_frame, animation, report);
}

wick_status bake_movie(const struct baking *baking, wick_sink sink, wick_report *report)
{
    const wick_timing timing = wick_scene_timing(baking->request->stage.scene);
    struct image_info info = baking->info;
    info.frames = baking->request->form.count;
    info.plays = timing.loop ? 0 : 1;
    return job_write_animation(baking->context, &info, sink, produce_frames,
                               &(struct animation){baking, 1 / timing.fps}, report);
}

static wick_status write_frame(const void *data, int frame, wick_view picture, wick_rect changed,
                               wick_report *report)
{
    (void)changed;
    const struct baking *baking = data;
    char path[WICK_PATH_BYTES];
    wick_sink sink;
    const wick_status status = bake_sink(baking, frame, path, &sink, report);
    return status == WICK_OK ? job_write_view(baking->context, picture, &baking->info, sink, report)
                             : status;
}

wick_status bake_frame_files(const struct baking *baking, wick_report *report)
{
    return bake_each_frame(baking, write_frame, baking, report);
}
