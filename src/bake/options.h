/* How a bake's options choose its output. */
#ifndef BAKE_OPTIONS_H
#define BAKE_OPTIONS_H

#include "job/frame_output.h"

/* `output` with the choice of frames that the bake's options make, if they make any. */
wick_output_options bake_output_options(const wick_bake_options *options,
                                        wick_output_options output);
/* Refuses options that contradict each other, the sink or the scene. */
wick_status bake_validate(const wick_scene *scene, const wick_bake_options *options, wick_sink sink,
                          wick_report *report);

#endif
