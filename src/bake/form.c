#include "bake/form.h"

#include "base/path.h"
#include "base/report.h"
#include "document/atlas.h"
#include "scene/stage.h"

static const char *take_frame(const char *text, int *frame)
{
    for (*frame = 0; *text >= '0' && *text <= '9' && *frame <= WICK_MAX_FRAMES; text++)
        *frame = *frame * 10 + *text - '0';
    return text;
}

static const char *parse_range(const char *text, void *value)
{
    wick_range range = {0};
    const char *colon = take_frame(text, &range.first);
    if (*colon != ':' || *take_frame(colon + 1, &range.end) ||
        (colon[1] && range.end <= range.first))
        return "A:B, for the frames from A up to but not including B";
    *(wick_range *)value = range;
    return NULL;
}

const wick_field wick_bake_fields[] = {
    WICK_FIELD(INTEGER, wick_bake_options, frame, "bake only this frame, counted from 0",
               .max = WICK_MAX_FRAMES - 1, .optional = true),
    WICK_FIELD(CUSTOM, wick_bake_options, range, "bake frames A up to, not including, B",
               .value_name = "A:B", .parse = parse_range),
    WICK_FIELD(FLAG, wick_bake_options, sheet, "write a sprite sheet, and its JSON beside it"),
    WICK_FIELD(INTEGER, wick_bake_options, columns,
               "frames across the sheet (default: near square)", .min = 1, .max = WICK_MAX_SIDE,
               .optional = true),
    {0}};

wick_bake_options wick_bake_defaults(void)
{
    return (wick_bake_options){.frame = WICK_ALL_FRAMES};
}

static const char *misuse_of(const wick_bake_options *options, bool numbered)
{
    const wick_range range = options->range;
    const bool ranged = range.first || range.end, single = options->frame != WICK_ALL_FRAMES;
    if (options->frame < WICK_ALL_FRAMES || range.first < 0 || options->columns < 0 ||
        (range.end && range.end <= range.first))
        return "frames and columns cannot be negative, and a range cannot be empty";
    if ((unsigned)options->depth > WICK_DEPTH_16)
        return "the depth is neither 8 nor 16";
    if (single && ranged)
        return "give `frame` or `range`, not both";
    if (single && options->sheet)
        return "`frame` makes one picture and `sheet` many; give only one of them";
    if (options->columns && !options->sheet)
        return "`columns` lays out a sheet; give `sheet` too";
    if (options->sheet && numbered)
        return "a sheet is one file, so its name takes no frame number";
    if (options->sheet && atlas_wanted(&options->cells) && (options->columns || ranged))
        return "with `grid` or `atlas` a sheet keeps the input's frames and layout, so it takes no "
               "`columns` or `range`";
    return NULL;
}

static wick_status choose_frames(wick_timing timing, const wick_bake_options *options,
                                 struct form *form, wick_report *report)
{
    const bool single = options->frame != WICK_ALL_FRAMES;
    const int first = single ? options->frame : options->range.first;
    const int last = single ? first : (options->range.end ? options->range.end : timing.frames) - 1;
    const int highest = first > last ? first : last;
    if (highest >= timing.frames && !timing.animated)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "there is no frame %d: the scene is still, so it has only frame 0",
                            highest);
    if (highest >= timing.frames)
        return report_fault(
            report, WICK_ERROR_USAGE, NULL,
            "there is no frame %d: the scene has frames 0 to %d; `frames` changes that", highest,
            timing.frames - 1);
    form->first = first;
    form->count = last - first + 1;
    return WICK_OK;
}

wick_status form_choose(const wick_scene *scene, const wick_bake_options *options,
                        const char *output, struct form *form, wick_report *report)
{
    const wick_timing timing = wick_scene_timing(scene);
    const bool numbered = output && wick_pattern_has_number(output);
    const char *misuse = misuse_of(options, numbered);
    if (misuse)
        return report_misuse(report, misuse);
    if (scene->setup.model == WICK_MODEL_AGS && options->depth == WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_DATA, scene_map_location(scene, WICK_MAP_COLOR).file,
                            "the ags model has no 16-bit output; leave out `depth` 16");
    if (numbered)
        form->kind = FORM_NUMBERED;
    else if (options->sheet)
        form->kind = atlas_wanted(&options->cells) ? FORM_CELLS : FORM_SHEET;
    else
        form->kind = timing.animated && options->frame == WICK_ALL_FRAMES ? FORM_MOVIE : FORM_STILL;
    if (form->kind == FORM_MOVIE && !output)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "an image cannot hold an animation; ask for one frame or a sheet");
    return choose_frames(timing, options, form, report);
}

wick_status form_image_path(struct form form, wick_pattern pattern, int frame,
                            char path[WICK_PATH_BYTES], wick_report *report)
{
    pattern.numbered = form.kind == FORM_NUMBERED;
    pattern.number = frame;
    return wick_pattern_expand(pattern, path, report);
}

/* /dev/stdout leads to a plain file when the shell has redirected it. */
static bool is_stream_or_device(const char *path)
{
    return path_is_stream(path) || system_file_facts(path).kind == FILE_SPECIAL ||
           (strncmp(path, "/dev/", 5) == 0 && !*path_extension(path));
}

wick_status form_json_path(struct form form, const char *image, char path[WICK_PATH_BYTES],
                           wick_report *report)
{
    *path = '\0';
    if ((form.kind != FORM_SHEET && form.kind != FORM_CELLS) || is_stream_or_device(image))
        return WICK_OK;
    const int stem = (int)(path_extension(image) - image);
    if (snprintf(path, WICK_PATH_BYTES, "%.*s.json", stem, image) < WICK_PATH_BYTES)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_FILE, image, "leaves no room in the path for .json");
}
