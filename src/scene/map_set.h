/* The open maps of the scene or of one layer, at one size and one frame. */
#ifndef SCENE_MAP_SET_H
#define SCENE_MAP_SET_H

#include "document/atlas.h"
#include "job/source.h"
#include "scene/files.h"

struct map_set {
    wick_context *context;
    struct arena arena;
    struct source *sources[WICK_MAP_COUNT]; /* NULL where no file or view gives the map */
    bool wanted[WICK_MAP_COUNT];            /* it was asked for, even if it could not be opened */
    bool derived[WICK_MAP_COUNT];           /* it is made from the other maps */
    wick_size size;                         /* zeroed if there is no source */

    /* The settings, with their defaults filled in. */
    wick_relief relief;
    double height_scale;
    bool has_height_scale; /* if not, a derived height map sets it when it is read */
    bool flip_green;
    wick_material material;

    struct timeline timeline; /* of its animated maps, which always has durations */
    const double *starts;     /* in seconds: when each frame starts, and then when the last ends */

    /* Set this before reading, for normals that come from the colour or the height to get a view.
     * Otherwise they are left to the renderer. */
    bool stores_normals;
    const struct atlas *cells; /* set this too if the maps are sheets, to derive each cell alone */
    wick_image *images[WICK_MAP_COUNT]; /* of the views that are no source's */
    wick_view views[WICK_MAP_COUNT];    /* they stay in place from frame to frame */
    int frame;                          /* that the views hold; -1 before the first */
};

/* Opens the maps, reading only their headers, and reports every fault that it can find. `given` has
 * WICK_MAP_COUNT entries that override the settings' files; the tag of its colour map applies to
 * all. Once there is a colour map, it is the search's input. Frames with no duration of their own
 * play at `fps`. Close the set even after a failure. */
wick_status map_set_open(struct map_set *set, wick_context *context,
                         const struct map_settings *settings, const wick_source *given, double fps,
                         struct search *search, wick_report *report);
/* Takes a zeroed set too. */
void map_set_close(struct map_set *set);
/* Closes only the sources. */
void map_set_close_files(struct map_set *set);

/* Refuses an "auto" map that has nothing to be made from. */
wick_status map_set_check_derived(const struct map_set *set, const struct map_settings *settings,
                                  wick_report *report);

/* Makes every frame last as long as the next. */
wick_status map_set_retime(struct map_set *set, double fps, wick_report *report);
static inline double map_set_seconds(const struct map_set *set)
{
    return set->starts[set->timeline.frame_count];
}

/* The frame that shows at a time. */
int map_set_frame_at(const struct map_set *set, double seconds);

#endif
