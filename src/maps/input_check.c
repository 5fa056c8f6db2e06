#include "maps/input_check.h"

#include "base/report.h"
#include "maps/steps.h"

struct vetting vetting_start(wick_context *context, const wick_convert_options *options,
                             const struct source *source)
{
    const wick_size size = {source_info(source)->width, source_info(source)->height};
    struct vetting vetting = {
        options, source,
        normal_stats_start(context, size, options->to_tangent ? STATS_FULL : STATS_SAMPLE)};
    vetting.stats.encoding = options->from;
    return vetting;
}

bool vetting_is_needed(const wick_convert_options *options)
{
    return !options->force || options->to_green || options->to == WICK_ENCODING_AG ||
           steps_need_green(options);
}

bool vetting_decides_green(const wick_convert_options *options)
{
    return options->to_green || (!options->from_green && steps_need_green(options));
}

static bool is_acceptable(const wick_convert_options *options,
                          const struct classification *classified)
{
    if (options->undo_gamma)
        return classified->kind ==
               (options->undo_gamma == WICK_GAMMA_LIGHTENED ? CLASS_LIGHTENED : CLASS_DARKENED);
    /* In world space any direction will do, and only the lengths can tell. */
    if (options->to_tangent && classified->non_unit.count * 4 < classified->judged)
        return true;
    const bool ignores_blue = options->rebuild_z && options->from == WICK_ENCODING_XYZ;
    return classified->could_be[ignores_blue ? WICK_ENCODING_XY : options->from];
}

wick_status vetting_accept(const struct vetting *vetting, wick_report *report)
{
    const struct classification classified = classify(&vetting->stats);
    const char *name = source_name(vetting->source), *kind = class_description(classified.kind);
    if (vetting->options->force || is_acceptable(vetting->options, &classified))
        return WICK_OK;
    if (class_repair(classified.kind))
        return report_fault(report, WICK_ERROR_DATA, name,
                            "is %s; give %s, or `force` to take it as it is", kind,
                            class_repair(classified.kind));
    if (classified.kind == CLASS_NORMALS)
        return report_fault(
            report, WICK_ERROR_DATA, name,
            vetting->options->undo_gamma
                ? "is a plain normal map already; leave out `undo_gamma`, or give `force`"
                : "is a plain normal map already; leave out `from`, or give `force`");
    class_report(classified.kind, WICK_ERROR_DATA, name, ", and --force converts it anyway",
                 report);
    return WICK_ERROR_DATA;
}

/* Pixels show only how green runs against red. So if red is said to be inverted, green is the
 * opposite of what it seems. */
static wick_green green_in_pixels(const struct vetting *vetting)
{
    const wick_green green = classify(&vetting->stats).green;
    if (vetting->options->to_tangent)
        return WICK_GREEN_UNKNOWN;
    if (!green || !vetting->options->flip_red)
        return green;
    return green == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
}

wick_status vetting_find_green(const struct vetting *vetting, wick_green *green,
                               wick_report *report)
{
    const wick_convert_options *options = vetting->options;
    const wick_green seen =
        vetting_decides_green(options) ? green_in_pixels(vetting) : WICK_GREEN_UNKNOWN;
    *green = seen ? seen : options->from_green;
    if (*green || !options->to_green || options->to_tangent)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, source_name(vetting->source),
                        "its pixels do not show which way green runs; say so with `from_green` "
                        "opengl or `from_green` directx");
}

static void warn_of_green(const struct vetting *vetting, bool in_place, wick_report *report)
{
    const wick_convert_options *options = vetting->options;
    if (!options->from_green || options->to_tangent)
        return;
    if (!options->to_green) {
        if (!steps_need_green(options))
            report_warning(
                report, WICK_REASON_OTHER, NULL,
                "`from_green` changes nothing by itself; `to_green` changes the convention");
        return;
    }
    const wick_green seen = green_in_pixels(vetting);
    const char *name = source_name(vetting->source);
    if (seen && seen != options->from_green)
        report_warning(
            report, WICK_REASON_OTHER, name,
            "its pixels are clearly %s, so `from_green` was set aside; `flip_green` flips any map",
            wick_green_names[seen]);
    if (!seen && in_place && options->from_green != options->to_green)
        report_warning(report, WICK_REASON_OTHER, name,
                       "was flipped as `from_green` says, since its pixels cannot tell; the same "
                       "command would flip it back");
}

void vetting_warn(const struct vetting *vetting, bool in_place, wick_report *report)
{
    const wick_convert_options *options = vetting->options;
    warn_of_green(vetting, in_place, report);
    if (options->to == WICK_ENCODING_AG && options->from != WICK_ENCODING_AG &&
        classify(&vetting->stats).has_transparency)
        report_warning(report, WICK_REASON_OTHER, source_name(vetting->source),
                       "its transparency is not in the output, since `to` ag keeps X in alpha");
}
