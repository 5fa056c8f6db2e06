#include "maps/convert/input_check.h"

#include "base/report.h"
#include "maps/green.h"
#include "maps/storage.h"

struct input_check input_check_start(wick_context *context, const wick_convert_options *options,
                                     const struct source *source)
{
    const wick_size size = {source_info(source)->width, source_info(source)->height};
    struct input_check check = {
        options, source,
        normal_stats_start(context, size, options->to_tangent ? STATS_FULL : STATS_SAMPLE)};
    check.stats.encoding = options->from;
    return check;
}

bool input_check_is_needed(const wick_convert_options *options)
{
    return !options->force || options->to_green || options->to == WICK_ENCODING_AG ||
           steps_need_green(options) || steps_need_blue(options);
}

bool input_check_decides_green(const wick_convert_options *options)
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
    const bool ignores_blue =
        options->from == WICK_ENCODING_XYZ &&
        (options->rebuild_z || options->keep_blue || classified->blue_is_data);
    return classified->could_be[ignores_blue ? WICK_ENCODING_XY : options->from];
}

wick_status input_check_accept(const struct input_check *check, wick_report *report)
{
    const struct classification classified = classify(&check->stats);
    const char *name = source_name(check->source);
    if (check->options->force || is_acceptable(check->options, &classified))
        return WICK_OK;
    if (classified.kind == CLASS_NORMALS)
        return report_fault(
            report, WICK_ERROR_DATA, name,
            check->options->undo_gamma
                ? "is a plain normal map already; leave out `undo_gamma`, or give `force`"
                : "is a plain normal map already; leave out `from`, or give `force`");
    return storage_refuse_class(classified.kind, name, report);
}

/* Pixels show only how green runs against red. So if red is said to be inverted, green is the
 * opposite of what it seems. */
static wick_green green_in_pixels(const struct input_check *check)
{
    const struct classification classified = classify(&check->stats);
    /* Only the curl is sure enough to overrule what the user has said. */
    const wick_green green = check->options->from_green || !check->map.pixels
                                 ? classified.green
                                 : green_of_map(check->stats.context, &classified, check->map,
                                                check->stats.encoding, (wick_view){0});
    if (check->options->to_tangent)
        return WICK_GREEN_UNKNOWN;
    if (!green || !check->options->flip_red)
        return green;
    return green == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
}

wick_status input_check_find_facts(const struct input_check *check, struct map_facts *facts,
                                   wick_report *report)
{
    const wick_convert_options *options = check->options;
    const wick_green seen =
        input_check_decides_green(options) ? green_in_pixels(check) : WICK_GREEN_UNKNOWN;
    facts->green = seen ? seen : options->from_green;
    const struct classification classified = classify(&check->stats);
    facts->blue_is_data = classified.blue_is_data;
    facts->z_is_unsigned = classified.z_is_unsigned;
    if (facts->green || !options->to_green || options->to_tangent)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, source_name(check->source),
                        "its pixels do not show which way green runs; say so with `from_green` "
                        "opengl or `from_green` directx");
}

static void warn_of_green(const struct input_check *check, bool in_place, wick_report *report)
{
    const wick_convert_options *options = check->options;
    if (!options->from_green || options->to_tangent)
        return;
    if (!options->to_green) {
        if (!steps_need_green(options))
            report_warning(
                report, WICK_REASON_OTHER, NULL,
                "`from_green` changes nothing by itself; `to_green` changes the convention");
        return;
    }
    const wick_green seen = green_in_pixels(check);
    const char *name = source_name(check->source);
    if (seen && seen != options->from_green)
        report_warning(
            report, WICK_REASON_OTHER, name,
            "its pixels are clearly %s, so `from_green` was ignored; `flip_green` flips any map",
            wick_green_names[seen]);
    if (!seen && in_place && options->from_green != options->to_green)
        report_warning(report, WICK_REASON_OTHER, name,
                       "was flipped as `from_green` says, since its pixels cannot tell; the same "
                       "command would flip it back");
}

void input_check_warn(const struct input_check *check, bool in_place, wick_report *report)
{
    const wick_convert_options *options = check->options;
    warn_of_green(check, in_place, report);
    if (options->to == WICK_ENCODING_AG && options->from != WICK_ENCODING_AG &&
        classify(&check->stats).has_transparency)
        report_warning(report, WICK_REASON_OTHER, source_name(check->source),
                       "its transparency is not in the output, since `to` ag keeps X in alpha");
}
