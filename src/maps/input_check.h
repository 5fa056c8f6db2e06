/* What wick_convert makes of the statistics of its input. */
#ifndef MAPS_INPUT_CHECK_H
#define MAPS_INPUT_CHECK_H

#include "job/source.h"
#include "maps/normal_stats.h"

struct vetting {
    const wick_convert_options *options;
    const struct source *source;
    struct normal_stats stats; /* for the caller to add to */
};

struct vetting vetting_start(wick_context *context, const wick_convert_options *options,
                             const struct source *source);
/* Whether the statistics have any bearing on the result or on the warnings. */
bool vetting_is_needed(const wick_convert_options *options);
/* Whether the steps must wait for the statistics, to learn which way green runs. */
bool vetting_decides_green(const wick_convert_options *options);
/* Refuses an image that is plainly not what the settings take it for. */
wick_status vetting_accept(const struct vetting *vetting, wick_report *report);
/* The input's green as the steps should take it. Fails if `to_green` has nothing to go by. */
wick_status vetting_find_green(const struct vetting *vetting, wick_green *green,
                               wick_report *report);
void vetting_warn(const struct vetting *vetting, bool in_place, wick_report *report);

#endif
