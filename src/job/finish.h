/* The last steps before a picture is written: `background`, `scale` and `bleed`. */
#ifndef JOB_FINISH_H
#define JOB_FINISH_H

#include "codec/info.h"

static inline bool finish_is_needed(const wick_output_options *options)
{
    return options->has_background || options->scale > 1 || options->bleed;
}

static inline int finish_scale(const wick_output_options *options)
{
    return options->scale > 1 ? options->scale : 1;
}

/* Refuses options that are out of range, or that make the picture too large. */
wick_status finish_validate(const wick_output_options *options, const struct image_info *info,
                            const char *path, wick_report *report);
/* What the steps make of a picture that finish_validate accepts. */
struct image_info finish_info(const wick_output_options *options, struct image_info info);
/* Updates `to`, which is as finish_info says, after `from` has changed within `changed`. Returns
 * the part of `to` that may have changed. */
wick_rect finish_apply(wick_context *context, const wick_output_options *options, wick_view from,
                       wick_rect changed, wick_view to);

#endif
