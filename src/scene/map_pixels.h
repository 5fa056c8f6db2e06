/* Fills the views of a set of maps: it decodes a frame, resamples the maps of another resolution,
 * and makes the "auto" ones. */
#ifndef SCENE_MAP_PIXELS_H
#define SCENE_MAP_PIXELS_H

#include "scene/map_set.h"

/* Whether it is a still whose views are simply its sources' pixels. */
bool map_set_streams(const struct map_set *set);
/* Gives such a set its views, without decoding them. */
wick_status map_set_reserve(struct map_set *set, wick_report *report);
/* Fills the views with a frame, unless they hold it already. */
wick_status map_set_read(struct map_set *set, int frame, wick_report *report);
/* Reads a still, and closes its files. */
wick_status map_set_read_and_release(struct map_set *set, wick_report *report);

#endif
