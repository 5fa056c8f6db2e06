/* Which time each frame of a stage shows. The frames are the scene's, unless its maps are animated
 * and it sets no number of frames: then they are those of the maps, with their durations. */
#ifndef SCENE_CLOCK_H
#define SCENE_CLOCK_H

#include "scene/map_set.h"

struct clock {
    const wick_scene *scene;
    const struct map_set *sprite; /* whose frames these are; NULL if they are the scene's */
    wick_timing timing;           /* with a sprite, `fps` is its mean */
};

/* The scene's own frames and times. */
struct instant instant_of_frame(const wick_scene *scene, int frame);
struct instant instant_of_time(const wick_scene *scene, double seconds);
/* Past the last frame of a loop, the time starts again. */
struct instant instant_in_loop(struct instant instant);

/* `maps` are the scene's own, and `layer` those of its longest animated layer, or NULL.
 * `flickers` says that a light does, which a level may ask for in a scene that is still. */
struct clock clock_for(const wick_scene *scene, const struct map_set *maps,
                       const struct map_set *layer, bool flickers);

/* Both start again after the end of a loop. */
struct instant clock_at_frame(const struct clock *clock, int frame);
struct instant clock_at_time(const struct clock *clock, double seconds);

#endif
