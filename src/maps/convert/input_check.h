/* Checking that the input of wick_convert is what its settings take it for. */
#ifndef MAPS_CONVERT_INPUT_CHECK_H
#define MAPS_CONVERT_INPUT_CHECK_H

#include "job/source.h"
#include "maps/convert/steps.h"
#include "maps/normal_stats.h"

struct input_check {
    const wick_convert_options *options;
    const struct source *source;
    struct normal_stats stats; /* for the caller to add to */
    wick_view map;             /* for the caller to set, if it reads the whole map */
};

struct input_check input_check_start(wick_context *context, const wick_convert_options *options,
                                     const struct source *source);
/* Whether the statistics have any bearing on the result or on the warnings. */
bool input_check_is_needed(const wick_convert_options *options);
/* Whether the steps must wait for the statistics, to learn which way green runs. */
bool input_check_decides_green(const wick_convert_options *options);
/* Refuses an image that is plainly not what the settings take it for. */
wick_status input_check_accept(const struct input_check *check, wick_report *report);
/* Fills in what the pixels show. Fails if `to_green` cannot tell which way green runs. */
wick_status input_check_find_facts(const struct input_check *check, struct map_facts *facts,
                                   wick_report *report);
void input_check_warn(const struct input_check *check, bool in_place, wick_report *report);

#endif
