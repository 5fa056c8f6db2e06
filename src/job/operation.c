#include "job/operation_cells.h"

#include "base/path.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/frames.h"

static bool is_given(wick_sink sink)
{
    return sink.path || sink.image;
}

static wick_sink first_sink(const struct operation *operation)
{
    int index = 0;
    while (index + 1 < JOB_MAX_OUTPUTS && !is_given(operation->sinks[index]))
        index++;
    return operation->sinks[index];
}

/* ---- Preparing ---- */

/* Takes the timeline of the animated sources, which must agree. Returns the first of them, or else
 * the first source, in `leader`. */
static wick_status find_timeline(struct operation *operation, const struct source **leader,
                                 wick_report *report)
{
    *leader = operation->sources[0];
    for (int i = 1; i < SHEET_MAX_INPUTS; i++) {
        const struct source *source = operation->sources[i];
        const int count = source ? source_timeline(source)->frame_count : 1;
        const int wanted = source_timeline(*leader)->frame_count;
        if (count > 1 && wanted == 1)
            *leader = source;
        else if (count > 1 && count != wanted)
            return report_fault(report, WICK_ERROR_DATA, source_name(source),
                                "has %d frames but %s has %d; give animations of one length, or a "
                                "still",
                                count, source_name(*leader), wanted);
    }
    operation->timeline = *source_timeline(*leader);
    /* Slices would be wrong after an operation that moves pixels. */
    operation->timeline.slice_count = 0;
    return WICK_OK;
}

static wick_status split_sources(struct operation *operation, wick_source from, wick_report *report)
{
    const wick_size sheet = source_sheet_size(operation->sources[0]);
    wick_status status = WICK_OK;
    for (int i = 0; i < SHEET_MAX_INPUTS && status == WICK_OK; i++) {
        struct source **source = &operation->sources[i];
        if (*source && !source_is_split(*source) && source_is_still(*source) &&
            source_sheet_size(*source).width == sheet.width &&
            source_sheet_size(*source).height == sheet.height)
            status = source_split(source, from, report);
    }
    return status;
}

/* A sheet keeps its layout, unless it is a still whose frames are asked for. */
static wick_status divide_sources(struct operation *operation, wick_source from,
                                  wick_report *report)
{
    const wick_sink sink = first_sink(operation);
    const struct source *first = operation->sources[0];
    const bool wants_frames = operation->cells_are_frames || sink.numbered || from.tag ||
                              picks_frames(&sink.options) || sink.options.columns;
    if (!atlas_wanted(&from.sheet))
        return WICK_OK;
    if (source_is_split(first) || (wants_frames && source_is_still(first)))
        return split_sources(operation, from, report);
    return atlas_load(operation->context, &from.sheet, source_sheet_size(first), source_name(first),
                      &operation->atlas, report);
}

wick_status operation_prepare(struct operation *operation, wick_source from, wick_report *report)
{
    const wick_sink sink = first_sink(operation);
    const struct source *leader;
    if (sink.in_place && from.tag)
        return report_misuse(report, "`in_place` keeps every frame, so it takes no `tag`");
    wick_status status = divide_sources(operation, from, report);
    if (status == WICK_OK)
        status = sources_need_tag(operation->sources, SHEET_MAX_INPUTS, from.tag, report);
    if (status == WICK_OK)
        status = find_timeline(operation, &leader, report);
    if (status != WICK_OK)
        return status;
    const int count = operation->timeline.frame_count;
    status = frame_output_choose(sink, count, count > 1, source_name(leader), &operation->output,
                                 report);
    if (status == WICK_OK && operation->output.kind == OUTPUT_ANIMATION && sink.image) {
        operation->output = (struct frame_output){OUTPUT_STILL, operation->output.first, 1};
        source_warn_of_frames(leader, report);
    }
    return status;
}

bool operation_is_still(const struct operation *operation)
{
    return operation->timeline.frame_count == 1 && operation->output.kind == OUTPUT_STILL &&
           !operation->atlas;
}

/* ---- Frames ---- */

struct frame_work {
    struct operation_pass pass;
    bool has_own_sizes; /* each frame goes to a file of its own */
    wick_image *image;  /* the result for `frame` */
    int frame;
    struct grid grid;
};

static wick_status run_frame(struct frame_work *work, int frame, wick_report *report)
{
    const struct operation *operation = work->pass.operation;
    struct picture picture = {0};
    wick_view views[SHEET_MAX_INPUTS];
    wick_image_free(work->image);
    work->image = NULL;
    work->frame = frame;
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        if ((picture.sources[i] = operation->sources[i]))
            source_set_frame(picture.sources[i], frame);
    const wick_status status = sources_read_whole(picture.sources, SHEET_MAX_INPUTS, views, report);
    if (status != WICK_OK)
        return status;
    if (operation->atlas)
        return pass_run_cells(&work->pass, views, &work->image, &work->grid, report);
    if (!work->has_own_sizes || !source_is_split(picture.sources[0]))
        return pass_run_picture(&work->pass, &picture, &work->image, report);
    const wick_rect sprite = source_sprite_bounds(picture.sources[0]);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        views[i] = wick_view_crop(views[i], rect_intersect(sprite, view_bounds(views[i])));
    return pass_run_views(&work->pass, views, picture, &work->image, report);
}

static wick_status draw_frame(void *data, int worker, int frame, struct drawn_frame *drawn,
                              wick_report *report)
{
    struct frame_work *work = data;
    const wick_status status = frame == work->frame ? WICK_OK : run_frame(work, frame, report);
    (void)worker;
    drawn->pixels = wick_image_view(work->image);
    drawn->changed = view_bounds(drawn->pixels);
    return status;
}

/* The first frame is run before anything is written, since it gives the output's size and format.
 */
static wick_status write_frames(const struct operation *operation, int sink, wick_report *report)
{
    const struct frame_output output = operation->output;
    struct frame_work work = {{operation, operation->run, operation->data, sink},
                              output.kind == OUTPUT_STILL || output.kind == OUTPUT_NUMBERED};
    wick_status status = sink_validate(operation->sinks[sink], report);
    if (status == WICK_OK)
        status = run_frame(&work, output.first, report);
    if (status == WICK_OK && work.image) {
        const wick_view first = wick_image_view(work.image);
        struct atlas layout = operation->atlas ? *operation->atlas : (struct atlas){0};
        layout.grid = work.grid;
        const struct frame_series series = {
            .info = {first.width, first.height, first.format, operation->color},
            .timeline = operation->timeline,
            .fps = operation->fps,
            .output = output,
            .layout = operation->atlas && operation->timeline.frame_count == 1 ? &layout : NULL,
            .draw = draw_frame,
            .data = &work};
        status = frames_write(operation->context, &series, operation->sinks[sink], report);
    }
    wick_image_free(work.image);
    return status;
}

wick_status operation_inspect(const struct operation *operation, picture_function *inspect,
                              void *data, wick_report *report)
{
    struct frame_work work = {{operation, inspect, data, -1}};
    wick_status status = WICK_OK;
    for (int frame = 0; frame < operation->timeline.frame_count && status == WICK_OK; frame++)
        status = run_frame(&work, frame, report);
    return status;
}

wick_status operation_run(const struct operation *operation, wick_report *report)
{
    if (operation_is_still(operation)) {
        struct picture picture = {0};
        memcpy(picture.sources, operation->sources, sizeof picture.sources);
        memcpy(picture.sinks, operation->sinks, sizeof picture.sinks);
        return operation->run(operation->data, &picture, report);
    }
    wick_status status = WICK_OK;
    for (int i = 0; i < JOB_MAX_OUTPUTS && status == WICK_OK; i++)
        if (is_given(operation->sinks[i]))
            status = write_frames(operation, i, report);
    for (int i = 0; i < JOB_MAX_OUTPUTS && status != WICK_OK; i++)
        if (operation->sinks[i].image) {
            wick_image_free(*operation->sinks[i].image);
            *operation->sinks[i].image = NULL;
        }
    return status;
}

void operation_close(struct operation *operation)
{
    atlas_free(operation->atlas);
    for (int i = SHEET_MAX_INPUTS - 1; i >= 0; i--)
        source_close(operation->sources[i]);
}

int operation_count_frames(wick_context *context, wick_source from)
{
    struct operation operation = {context, .cells_are_frames = true};
    struct image_name name;
    image_name_parse(from.path, &name);
    /* A stream can be read only once. */
    if (path_is_stream(name.file) || system_file_facts(name.file).kind != FILE_REGULAR)
        return 0;
    wick_status status = source_open_map(context, from, EVERY_LAYER, operation.sources, NULL);
    if (status == WICK_OK)
        status = operation_prepare(&operation, from, NULL);
    operation_close(&operation);
    return status == WICK_ERROR_MEMORY ? -1 : operation.timeline.frame_count;
}
