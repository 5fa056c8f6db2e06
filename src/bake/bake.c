/* Opens a bake's inputs, settles what its output is like, and writes it. */
#include "bake/baking.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/job.h"
#include "job/source_rows.h"
#include "maps/normal_stats.h"
#include "scene/light_warnings.h"

static const char *first_map_name(const wick_stage *stage)
{
    struct source *const *sources = stage_sources(stage);
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        if (sources[map])
            return source_name(sources[map]);
    return "the picture";
}

static wick_status choose_frames(struct baking *baking, wick_report *report)
{
    const wick_timing timing = wick_scene_timing(baking->request->stage.scene);
    baking->timeline = (struct timeline){timing.frames, .plays = timing.loop ? 0 : 1};
    return frame_output_choose(baking->request->sink, timing.frames, timing.animated, "the scene",
                               &baking->output, report);
}

/* Gives the maps their views, and decodes nothing yet. */
static wick_status open_inputs(struct baking *baking, wick_report *report)
{
    const wick_sheet_options *cells = &baking->request->options.cells;
    struct stage_request request = baking->request->stage;
    request.is_sheet = atlas_wanted(cells);
    wick_status status = stage_open(baking->context, &request, &baking->stage, report);
    if (status == WICK_OK)
        status = choose_frames(baking, report);
    if (status == WICK_OK && request.is_sheet)
        status = atlas_load(baking->context, cells, stage_size(baking->stage),
                            first_map_name(baking->stage), &baking->cells, report);
    if (status == WICK_OK)
        status = stage_reserve_maps(baking->stage, report);
    if (status == WICK_OK)
        status = frame_state_create(baking->stage, &baking->opening, report);
    if (status != WICK_OK)
        return status;
    if (baking->cells) {
        baking->opening.picture = baking->cells->frames[0].sprite;
        baking->opening.part = baking->cells->frames[0].trimmed;
    }
    frame_state_set(&baking->opening, instant_of_frame(request.scene, baking->output.first));
    return frame_state_setup(&baking->opening, &baking->setup, report);
}

static void describe_output(struct baking *baking)
{
    static const struct image_info white = {.format = WICK_RGB8};
    const struct source *source = stage_sources(baking->stage)[WICK_MAP_COLOR];
    const struct image_info *color = source ? source_info(source) : &white;
    const wick_depth asked = baking->request->options.depth;
    const bool ags = baking->setup.model == WICK_MODEL_AGS;
    const bool deep = asked == WICK_DEPTH_DEFAULT ? !ags && format_depth(color->format) == 16
                                                  : asked == WICK_DEPTH_16;
    const wick_size size = stage_size(baking->stage);
    baking->info = (struct image_info){
        size.width, size.height, format_of(format_has_alpha(color->format) ? 4 : 3, deep ? 16 : 8)};
    if (baking->setup.pass == WICK_PASS_LIT) {
        baking->info.color = color->color;
        baking->info.palette = baking->setup.style.palette;
    }
    /* Under a palette, every transparent pixel is black. */
    baking->bleeds = format_has_alpha(color->format) && baking->setup.pass <= WICK_PASS_LIGHT &&
                     !baking->setup.style.palette.count;
}

static wick_status make_output(const struct baking *baking, wick_report *report)
{
    const wick_sink sink = baking->request->sink;
    if (baking->output.kind == OUTPUT_STILL && !baking->cells)
        return bake_still(baking, sink, report);
    return bake_frames(baking, report);
}

/* A turned cell keeps its upright vectors, which the statistics would misread. */
static bool has_turned_cell(const struct atlas *cells)
{
    for (int i = 0; cells && i < cells->count; i++)
        if (cells->frames[i].rotated)
            return true;
    return false;
}

/* The map has not been read if no-clobber spared the work. */
static void warn_of_normals(const struct baking *baking, wick_report *report)
{
    const struct source *normal = stage_sources(baking->stage)[WICK_MAP_NORMAL];
    const bool down = baking->setup.flip_green;
    if (!normal || source_rows_decoded(normal) < baking->info.height)
        return;
    const struct classification classified =
        classify_view(baking->context, baking->setup.maps[WICK_MAP_NORMAL], STATS_QUICK);
    if (!classified.could_be[WICK_ENCODING_XYZ])
        class_report(classified.kind, WICK_OK, source_name(normal), "", report);
    else if (classified.green == (down ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX) &&
             !has_turned_cell(baking->cells))
        report_warning(report, WICK_REASON_GREEN_DIRECTION, source_name(normal),
                       down ? "looks green up (OpenGL) but is read as green down, so it is lit "
                              "upside down; leave out `flip_green` or the scene's \"flip_green\""
                            : "looks green down (DirectX) but is read as green up, so it is lit "
                              "upside down; give `flip_green`");
}

static void warn_of_lights(const struct baking *baking, wick_report *report)
{
    struct source *const *sources = stage_sources(baking->stage);
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        if (sources[map] && source_rows_decoded(sources[map]) < baking->info.height)
            return;
    /* A light is of use if it reaches the largest cell. */
    struct frame_state state = baking->opening;
    for (int i = 0; baking->cells && i < baking->cells->count; i++) {
        const wick_size sprite = baking->cells->frames[i].sprite;
        state.picture = (wick_size){max_int(state.picture.width, sprite.width),
                                    max_int(state.picture.height, sprite.height)};
    }
    if (baking->setup.pass != WICK_PASS_NORMAL)
        warn_of_dead_lights(&state, baking->setup.maps, report);
}

wick_status bake_run(wick_context *context, const struct bake_request *request, wick_report *report)
{
    struct baking baking = {context, request};
    wick_status status = open_inputs(&baking, report);
    if (status == WICK_OK) {
        describe_output(&baking);
        status = make_output(&baking, report);
    }
    if (status == WICK_OK) {
        warn_of_normals(&baking, report);
        warn_of_lights(&baking, report);
    }
    frame_state_free(&baking.opening);
    atlas_free(baking.cells);
    wick_stage_free(baking.stage);
    return status;
}

wick_status bake_read_maps(const struct baking *baking, wick_report *report)
{
    wick_view reserved[WICK_MAP_COUNT];
    return sources_read_whole(stage_sources(baking->stage), WICK_MAP_COUNT, reserved, report);
}

wick_status wick_bake(wick_context *context, const wick_scene *scene, const wick_source *maps,
                      const wick_bake_options *options, wick_sink sink, wick_report *report)
{
    struct bake_request request = {{scene}, *options, .sink = sink};
    if (sink.image)
        *sink.image = NULL;
    for (int map = 0; maps && map < WICK_MAP_COUNT; map++)
        request.stage.maps[map] = maps[map];
    const wick_pattern pattern = {sink.path};
    if (sink.path && !sink.numbered && wick_pattern_has_number(sink.path))
        request.sink.numbered = &pattern;
    request.sink.options = bake_output_options(options, sink.options);
    const wick_status status = bake_validate(scene, options, request.sink, report);
    return status == WICK_OK ? bake_run(context, &request, report) : status;
}
