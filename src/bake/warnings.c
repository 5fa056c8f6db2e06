/* What a finished bake has to say about its maps and lights. */
#include "bake/baking.h"

#include "base/maths.h"
#include "job/source_rows.h"
#include "light/renderer.h"
#include "maps/green.h"
#include "scene/light_warnings.h"

#include <math.h>

/* A turned cell keeps its upright vectors, which the statistics would misread. */
static bool has_turned_cell(const struct atlas *cells)
{
    for (int i = 0; cells && i < cells->count; i++)
        if (cells->frames[i].rotated)
            return true;
    return false;
}

static void warn_of_normals(const struct baking *baking, wick_report *report)
{
    const struct source *normal = stage_sources(baking->stage)[WICK_MAP_NORMAL];
    const bool down = baking->stage->maps.flip_green;
    if (!normal)
        return;
    const wick_view *maps = baking->stage->maps.views;
    const struct classification classified =
        classify_view(baking->context, maps[WICK_MAP_NORMAL], STATS_QUICK);
    const wick_green green = green_of_map(baking->context, &classified, maps[WICK_MAP_NORMAL],
                                          WICK_ENCODING_XYZ, maps[WICK_MAP_COLOR]);
    if (!classified.could_be[WICK_ENCODING_XYZ])
        class_report(classified.kind, WICK_OK, source_name(normal), "", report);
    else if (green == (down ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX) &&
             !has_turned_cell(baking->cells))
        report_warning(report, WICK_REASON_GREEN_DIRECTION, source_name(normal),
                       down ? "looks green up (OpenGL) but is read as green down, so it is lit "
                              "upside down; leave out `flip_green` or the scene's \"flip_green\""
                            : "looks green down (DirectX) but is read as green up, so it is lit "
                              "upside down; give `flip_green`");
}

void bake_free_renderer(const struct baking *baking, wick_renderer *renderer)
{
    if (!renderer)
        return;
    const int peak = (int)(255 * clamp_double(renderer_peak(renderer), 0, 1e6) + 0.5);
    int known = atomic_load(baking->peak);
    while (known < peak && !atomic_compare_exchange_weak(baking->peak, &known, peak))
        continue;
    wick_renderer_free(renderer);
}

static void warn_of_clipping(const struct baking *baking, wick_report *report)
{
    const int peak = atomic_load(baking->peak);
    int factor = 1;
    while (255 * factor < peak)
        factor *= 2;
    /* The game must also undo a lower exposure that was given already. */
    const double exposure = baking->setup.exposure / factor;
    const double wanted = fmax(baking->stage->scene->own_exposure, baking->setup.exposure);
    if (factor > 1)
        report_warning(report, WICK_REASON_OTHER, baking->sink.path,
                       "the light map clips, since the light reaches %.3g and it holds up to 1; "
                       "give `exposure` %.6g, and multiply by %.6g when drawing it",
                       peak / 255.0, exposure, wanted / exposure);
}

/* They have not if no-clobber spared the work. */
static bool maps_were_read(const wick_stage *stage)
{
    struct source *const *sources = stage_sources(stage);
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        if (sources[map] && source_rows_decoded(sources[map]) < source_info(sources[map])->height)
            return false;
    return true;
}

void bake_warn(const struct baking *baking, wick_report *report)
{
    if (!maps_were_read(baking->stage))
        return;
    warn_of_normals(baking, report);
    if (!baking->request->is_preview)
        warn_of_clipping(baking, report);
    /* On a sheet, a light is of use if it reaches the largest cell. */
    struct frame_state state = baking->opening;
    state.picture = baking->stage->picture;
    if (baking->setup.pass != WICK_PASS_NORMAL)
        warn_of_dead_lights(&state, baking->stage->maps.views, report);
}
