#include "scene/map_set.h"

#include "base/view.h"
#include "maps/resize.h"

#include <math.h>

/* ---- Opening ---- */

struct opening {
    struct map_set *set;
    const struct map_settings *settings;
    const wick_source *given;
    struct search *search;
    wick_report *report;
};

static const struct named_file *named_map(const struct opening *opening, wick_map map)
{
    const wick_map packed = packed_map_of(map);
    /* The scene's separate maps would override the caller's packed one. */
    return packed != map && source_is_given(opening->given[packed]) ? NULL
                                                                    : opening->settings->files[map];
}

/* A layer of the colour map's file that is named as the map is used unless a file is named for it,
 * or the command line asks for "auto". It stands in for a sprite's own file that is missing. */
static bool may_use_layer(const struct map_set *set, const struct named_file *file, wick_map map)
{
    return map != WICK_MAP_COLOR && set->sources[WICK_MAP_COLOR] &&
           source_has_map(set->sources[WICK_MAP_COLOR], map) &&
           (!file || (!file->is_override && (file->needs_input || file->or_derived)));
}

static wick_status open_map(const struct opening *opening, wick_map map)
{
    struct map_set *set = opening->set;
    const struct named_file *file = named_map(opening, map);
    const bool has_layer = may_use_layer(set, file, map);
    wick_source source = opening->given[map];
    char path[WICK_PATH_BYTES];
    set->wanted[map] = source_is_given(source) || file || has_layer;
    if (!source_is_given(source)) {
        const wick_status status =
            search_find(opening->search, file, path, has_layer ? NULL : opening->report);
        if (!*path && has_layer)
            return source_open_beside(set->sources[WICK_MAP_COLOR], map, &set->sources[map],
                                      opening->report);
        set->derived[map] = !*path && file && file->or_derived;
        if (!*path)
            return status;
        source.path = path;
    }
    if (map == WICK_MAP_COLOR && source.path &&
        !(opening->search->input = arena_format(&set->arena, "%s", source.path)))
        return report_no_memory(opening->report, source.path);
    /* A pipe can be read only once, though a preview takes its colour from its normal map. */
    if (map != WICK_MAP_COLOR && source.path &&
        source.path == opening->given[WICK_MAP_COLOR].path && set->sources[WICK_MAP_COLOR] &&
        !source_has_map(set->sources[WICK_MAP_COLOR], map)) {
        set->sources[map] = set->sources[WICK_MAP_COLOR];
        return WICK_OK;
    }
    if (!source.tag) {
        source.tag = opening->given[WICK_MAP_COLOR].tag;
        source.sheet = opening->given[WICK_MAP_COLOR].sheet;
    }
    return source_open_map(set->context, source, map, &set->sources[map], opening->report);
}

static void resolve_settings(struct map_set *set, const struct map_settings *settings)
{
    const struct named_file *normal = settings->files[WICK_MAP_NORMAL];
    set->relief = normal && normal->or_derived ? normal->relief : wick_relief_defaults();
    /* An "auto" height is made from "auto" normals, which are more exact than its slopes. */
    if (set->derived[WICK_MAP_HEIGHT] && !set->wanted[WICK_MAP_NORMAL]) {
        set->wanted[WICK_MAP_NORMAL] = set->derived[WICK_MAP_NORMAL] = true;
        set->relief = wick_relief_for_sprites();
    }
    set->flip_green = settings->flip_green;
    set->has_height_scale = settings->height_scale != NOT_GIVEN;
    set->height_scale =
        set->has_height_scale ? settings->height_scale : wick_setup_defaults().height_scale;
    set->material = settings->material;
    const double shine = set->wanted[WICK_MAP_SPECULAR] || set->wanted[WICK_MAP_PACKED] ||
                         set->wanted[WICK_MAP_ROUGHNESS] || set->wanted[WICK_MAP_METALLIC] ||
                         set->wanted[WICK_MAP_ORM];
    if (set->material.specular.r == NOT_GIVEN)
        set->material.specular = (wick_color){shine, shine, shine};
}

/* The first map gives the size. One of the same shape at another resolution will be resampled. */
static wick_status resolve_size(struct map_set *set, wick_report *report)
{
    struct source *misfits[WICK_MAP_COUNT] = {0};
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++) {
        if (!set->sources[map])
            continue;
        const wick_size size = {source_info(set->sources[map])->width,
                                source_info(set->sources[map])->height};
        if (!set->size.width || !same_aspect(size, set->size))
            misfits[map] = set->sources[map];
        set->size = set->size.width ? set->size : size;
    }
    return sources_same_size(misfits, WICK_MAP_COUNT, report);
}

wick_status map_set_check_derived(const struct map_set *set, const struct map_settings *settings,
                                  wick_report *report)
{
    for (wick_map map = 0; map < WICK_MAP_COUNT && !set->wanted[WICK_MAP_COLOR]; map++) {
        const bool has_other = map != WICK_MAP_NORMAL && map != WICK_MAP_SPECULAR &&
                               (set->sources[WICK_MAP_NORMAL] || set->sources[WICK_MAP_HEIGHT]);
        if (set->derived[map] && settings->files[map] && !has_other)
            return report_fault_at(report, WICK_ERROR_DATA, settings->files[map]->where,
                                   "there is no colour map to derive this map from");
    }
    return WICK_OK;
}

/* ---- Time ---- */

/* `durations` may be NULL, for frames that play at `fps`. */
static wick_status set_durations(struct map_set *set, const double *durations, double fps,
                                 wick_report *report)
{
    const int count = set->timeline.frame_count;
    double *own = arena_get(&set->arena, 2 * (size_t)count + 1, sizeof *own);
    if (!own)
        return report_no_memory(report, NULL);
    double *starts = own + count, milliseconds = 0;
    for (int i = 0; i < count; i++) {
        own[i] = durations ? durations[i] : 1000 / fps;
        milliseconds += own[i];
        starts[i + 1] = milliseconds / 1000;
    }
    set->timeline.durations = own;
    set->starts = starts;
    return starts[count] > 0 ? WICK_OK : set_durations(set, NULL, fps, report);
}

wick_status map_set_retime(struct map_set *set, double fps, wick_report *report)
{
    return set_durations(set, NULL, fps, report);
}

/* The first animated map sets the timing. The others are stills, or have as many frames. */
static wick_status resolve_timeline(struct map_set *set, double fps, wick_report *report)
{
    const struct source *first = NULL;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++) {
        const struct source *source = set->sources[map];
        const int frames = source ? source_timeline(source)->frame_count : 1;
        if (frames > 1 && first && frames != set->timeline.frame_count)
            return report_fault(report, WICK_ERROR_DATA, source_name(source),
                                "has %d frames but %s has %d; a map must have as many, or just one",
                                frames, source_name(first), set->timeline.frame_count);
        if (source && !first && (frames > 1 || map == WICK_MAP_COLOR))
            set->timeline = *source_timeline(source);
        first = first || frames == 1 ? first : source;
    }
    return set_durations(set, set->timeline.durations, fps, report);
}

int map_set_frame_at(const struct map_set *set, double seconds)
{
    /* The nudge keeps a time that is a frame's start from rounding into the frame before. */
    const double time = seconds + 1e-6, length = map_set_seconds(set);
    int low = 0, high = set->timeline.frame_count - 1;
    if (set->timeline.plays && time >= length * set->timeline.plays)
        return high;
    const double within = fmod(time, length);
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (set->starts[middle] <= within)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

wick_status map_set_open(struct map_set *set, wick_context *context,
                         const struct map_settings *settings, const wick_source *given, double fps,
                         struct search *search, wick_report *report)
{
    *set = (struct map_set){context, {context}, .timeline = {1}, .frame = -1};
    const struct opening opening = {set, settings, given, search, report};
    wick_status status = open_map(&opening, WICK_MAP_COLOR);
    /* If the colour map is missing, do not also report each file that is named after it. */
    if (status != WICK_OK)
        *search = (struct search){search->scene, .open_ended = true};
    for (wick_map map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++)
        status = first_error(status, open_map(&opening, map));
    resolve_settings(set, settings);
    if (set->sources[WICK_MAP_NORMAL])
        source_set_green(set->sources[WICK_MAP_NORMAL], set->flip_green);
    if (status == WICK_OK)
        status = sources_need_tag(set->sources, WICK_MAP_COUNT, given[WICK_MAP_COLOR].tag, report);
    status = first_error(status, resolve_size(set, report));
    return first_error(status, resolve_timeline(set, fps, report));
}

/* The others may share the colour map's file, so it closes last. */
void map_set_close_files(struct map_set *set)
{
    for (int map = WICK_MAP_COUNT - 1; map >= 0; map--) {
        if (sources_first_mention(set->sources, map))
            source_close(set->sources[map]);
        set->sources[map] = NULL;
    }
}

void map_set_close(struct map_set *set)
{
    map_set_close_files(set);
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        wick_image_free(set->images[map]);
    arena_free(&set->arena);
}
