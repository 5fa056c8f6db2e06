/* Loading a scene, beyond what wick/scene.h offers. */
#ifndef SCENE_LOAD_H
#define SCENE_LOAD_H

#include "wick.h"

/* Like wick_scene_load, but a scene whose JSON parses comes back even with faults, for the caller
 * to free. It is good only for listing its files and for finding more faults with stage_open. */
wick_status scene_load_with_faults(wick_context *context, const char *path,
                                   const wick_scene_overrides *overrides, wick_scene **scene,
                                   wick_report *report);

#endif
