/* Opens a bake's inputs, works out what its output is like, and writes it. */
#include "bake/baking.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "document/level/level.h"

enum {
    TINY_SIDE = 64,
    ENLARGED_SIDE = 256
};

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
    const struct clock *clock = &baking->stage->clock;
    const wick_timing timing = clock->timing;
    baking->timeline = clock->sprite ? clock->sprite->timeline : (struct timeline){timing.frames};
    baking->timeline.plays = timing.loop ? baking->timeline.plays : 1;
    /* The art's slices hold wherever its frames and its canvas are the output's. */
    const struct map_set *art = &baking->stage->maps;
    const bool has_slices =
        !baking->request->options.layer && (clock->sprite == art || art->timeline.frame_count == 1);
    baking->timeline.slices = art->timeline.slices;
    baking->timeline.slice_count = has_slices ? art->timeline.slice_count : 0;
    return frame_output_choose(baking->sink, timing.frames, timing.animated,
                               clock->sprite ? "the animation" : "the scene", &baking->output,
                               report);
}

static wick_status open_inputs(struct baking *baking, wick_report *report)
{
    const wick_sheet_options *cells = &baking->request->options.cells;
    struct stage_request request = baking->request->stage;
    request.is_sheet = atlas_wanted(cells);
    request.layer = baking->request->options.layer;
    wick_status status = stage_open(baking->context, &request, &baking->stage, report);
    if (status == WICK_OK)
        status = choose_frames(baking, report);
    if (status == WICK_OK && request.is_sheet && baking->output.kind == OUTPUT_SHEET &&
        stage_maps_change(baking->stage))
        return report_fault(
            report, WICK_ERROR_DATA, first_map_name(baking->stage),
            "`sheet` lights each cell at its own time, so the maps and walls must be still");
    if (status == WICK_OK && request.is_sheet)
        status = atlas_load(baking->context, cells, stage_size(baking->stage),
                            first_map_name(baking->stage), &baking->cells, report);
    if (status == WICK_OK)
        status = stage_reserve_maps(baking->stage, baking->cells, report);
    if (status == WICK_OK)
        status = frame_state_create(baking->stage, &baking->opening, report);
    if (status != WICK_OK)
        return status;
    if (baking->cells) {
        baking->opening.picture = baking->cells->frames[0].sprite;
        baking->opening.part = baking->cells->frames[0].trimmed;
    }
    frame_state_set(&baking->opening, clock_at_frame(&baking->stage->clock, baking->output.first));
    return frame_state_setup(&baking->opening, &baking->setup, report);
}

/* A level's light map also lights the sky, and whatever moves where there are no tiles. */
static bool keeps_alpha(const struct baking *baking, const struct source *color)
{
    if (!color || !format_has_alpha(source_info(color)->format))
        return false;
    const struct document *document = source_document(color);
    return baking->setup.pass != WICK_PASS_LIGHT || baking->request->options.layer || !document ||
           !document_level(document);
}

static void describe_output(struct baking *baking)
{
    static const struct image_info white = {.format = WICK_RGB8};
    const struct placement *layer = layers_isolated(&baking->stage->layers);
    const struct source *source =
        (layer ? layer->maps : &baking->stage->maps)->sources[WICK_MAP_COLOR];
    const struct image_info *color = source ? source_info(source) : &white;
    const wick_depth asked = baking->request->options.depth;
    const bool ags = baking->setup.model == WICK_MODEL_AGS;
    const bool deep = asked == WICK_DEPTH_DEFAULT ? !ags && format_depth(color->format) == 16
                                                  : asked == WICK_DEPTH_16;
    const wick_size size = layer ? layer->maps->size : stage_size(baking->stage);
    const bool has_alpha = keeps_alpha(baking, source);
    baking->info =
        (struct image_info){size.width, size.height, format_of(has_alpha ? 4 : 3, deep ? 16 : 8)};
    if (baking->setup.pass == WICK_PASS_LIT) {
        baking->info.color = color->color;
        /* An animation's indices are chosen from the alphas of its first frame. */
        const bool alphas_change =
            baking->output.kind == OUTPUT_ANIMATION && format_has_alpha(color->format) &&
            stage_maps_change(baking->stage) &&
            (baking->stage->colors.is_translucent || baking->setup.style.palette.count > 255);
        if (!baking->request->options.guides && !alphas_change)
            baking->info.palette = baking->setup.style.palette;
        baking->info.table = baking->stage->scene->palette_from_art ? color->table : NULL;
    }
    /* Under a palette, every transparent pixel is black. */
    baking->bleeds =
        has_alpha && baking->setup.pass <= WICK_PASS_LIGHT && !baking->setup.style.palette.count;
    const int longer = max_int(size.width, size.height);
    if (baking->request->enlarges && !baking->sink.options.scale && longer <= TINY_SIDE)
        baking->sink.options.scale = ENLARGED_SIDE / longer;
}

static wick_status make_output(const struct baking *baking, wick_report *report)
{
    const wick_bake_options *options = &baking->request->options;
    if (baking->output.kind == OUTPUT_STILL && !baking->cells && !options->layer &&
        !options->guides)
        return bake_still(baking, report);
    return bake_frames(baking, report);
}

wick_status bake_run(wick_context *context, const struct bake_request *request, wick_report *report)
{
    atomic_int peak = 0;
    struct baking baking = {context, request, .sink = request->sink, .peak = &peak};
    wick_status status = open_inputs(&baking, report);
    if (status == WICK_OK) {
        describe_output(&baking);
        status = make_output(&baking, report);
    }
    if (status == WICK_OK)
        bake_warn(&baking, report);
    frame_state_free(&baking.opening);
    atlas_free(baking.cells);
    wick_stage_free(baking.stage);
    return status;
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
