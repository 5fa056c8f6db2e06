/* Rounds each of the parts that the artist has marked as if it were a sprite of its own. Both
 * functions fill `slopes`, which start as zeros, with the rise rightward and downward. */
#ifndef MAPS_NORMAL_PARTS_H
#define MAPS_NORMAL_PARTS_H

#include "job/source.h"
#include "maps/normal/slopes.h"

/* Each colour of `parts` is one part of `art`, and so is all that is transparent there. */
wick_status round_parts_by_color(const struct height_map *art, const wick_relief *relief,
                                 wick_view parts, const char *name, const struct plane slopes[2],
                                 wick_report *report);
/* Each layer of the source's current frame is rounded whole, even where others cover it. */
wick_status round_parts_by_layer(const struct height_map *art, const wick_relief *relief,
                                 struct source *source, const struct plane slopes[2],
                                 wick_report *report);

#endif
