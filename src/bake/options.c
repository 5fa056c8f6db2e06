#include "bake/options.h"

#include "document/atlas.h"
#include "scene/stage.h"

const wick_field wick_bake_fields[] = {
    FRAME_FIELDS(wick_bake_options),
    WICK_FIELD(TEXT, wick_bake_options, layer,
               "write only this layer of the scene, lit where it stands", .value_name = "NAME"),
    WICK_FIELD(FLAG, wick_bake_options, guides, "draw where the lights and walls are"),
    {0}};

wick_bake_options wick_bake_defaults(void)
{
    return (wick_bake_options){.frame = WICK_ALL_FRAMES};
}

wick_output_options bake_output_options(const wick_bake_options *options,
                                        wick_output_options output)
{
    if (options->frame != WICK_ALL_FRAMES) {
        output.has_frame = true;
        output.frame = options->frame;
    }
    if (options->range.first || options->range.end)
        output.range = options->range;
    if (options->columns)
        output.columns = options->columns;
    output.sheet |= options->sheet;
    return output;
}

wick_status bake_validate(const wick_scene *scene, const wick_bake_options *options, wick_sink sink,
                          wick_report *report)
{
    const wick_output_options *output = &sink.options;
    const wick_status status = frame_output_validate(sink, report);
    if (status != WICK_OK)
        return status;
    if ((unsigned)options->depth > WICK_DEPTH_16)
        return report_misuse(report, "the depth is neither 8 nor 16");
    if (options->layer && options->guides)
        return report_misuse(report,
                             "`guides` are drawn over the whole picture, so leave out `layer`");
    if (output->sheet && atlas_wanted(&options->cells) && (output->columns || picks_frames(output)))
        return report_misuse(report, "with `grid` or `atlas` a sheet keeps the input's frames and "
                                     "layout, so it takes no `columns` or `range`");
    if (scene->setup.model == WICK_MODEL_AGS && options->depth == WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_DATA, scene_map_location(scene, WICK_MAP_COLOR).file,
                            "the ags model has no 16-bit output; leave out `depth` 16");
    return WICK_OK;
}
