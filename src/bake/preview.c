/* A preview is a bake of a scene that is built in. */
#include "bake/baking.h"

#include "base/maths.h"
#include "job/source.h"

#include <math.h>
#include <string.h>

enum {
    CIRCLE_FRAMES = 24,
    CONTACT_SIDE = 3,
    SCENE_BYTES = 2048
};

/* Only whole numbers are written to it, so the locale does not affect it. */
struct scene_text {
    char bytes[SCENE_BYTES];
};

/* In hundredths of a percent. */
static int percent_from_middle(double offset)
{
    return (int)floor(5000 + 5000 * offset + 0.5);
}

/* Clockwise from the top, one key a frame. */
static void put_circling_light(struct scene_text *text)
{
    TEXT_APPEND(
        text->bytes,
        "\"animation\": {\"frames\": %d, \"fps\": 12}, \"lights\": [{\"position\": {\"keys\": [",
        CIRCLE_FRAMES);
    for (int frame = 0; frame < CIRCLE_FRAMES; frame++) {
        const double turns = (double)frame / CIRCLE_FRAMES;
        const int x = percent_from_middle(maths_sine(turns)),
                  y = percent_from_middle(-maths_cosine(turns));
        TEXT_APPEND(text->bytes, "%s[%de-6, [\"%d.%02d%%\", \"%d.%02d%%\", \"40%%\"]]",
                    frame ? "," : "", frame * 1000000 / 12, x / 100, x % 100, y / 100, y % 100);
    }
}

/* Toward the middle of the sheet; in the middle, straight on. */
static void put_light_from_each_side(struct scene_text *text)
{
    TEXT_APPEND(text->bytes,
                "\"animation\": {\"frames\": %d, \"fps\": 1}, "
                "\"lights\": [{\"type\": \"directional\", \"direction\": {\"keys\": [",
                CONTACT_SIDE * CONTACT_SIDE);
    for (int cell = 0; cell < CONTACT_SIDE * CONTACT_SIDE; cell++) {
        const int x = 1 - cell % CONTACT_SIDE, y = 1 - cell / CONTACT_SIDE;
        const int length = x && y ? 707 : 1000;
        TEXT_APPEND(text->bytes, "%s[%d, [%d, %d, -700]]", cell ? "," : "", cell, x * length,
                    y * length);
    }
}

static wick_status make_scene(wick_context *context, const wick_preview_options *options,
                              wick_scene **scene, wick_report *report)
{
    const bool art = source_is_given(options->color);
    struct scene_text text = {0};
    TEXT_APPEND(text.bytes, "{\"ambient\": %s, ", art ? "0.25" : "0.1");
    (options->contact ? put_light_from_each_side : put_circling_light)(&text);
    TEXT_APPEND(text.bytes, "]}, \"intensity\": %s}]}", art ? "1" : "0.9");
    const wick_scene_overrides overrides = {.flip_green = options->flip_green,
                                            .pass = art ? WICK_PASS_LIT : WICK_PASS_LIGHT};
    return wick_scene_parse(context, "the preview", text.bytes, strlen(text.bytes), &overrides,
                            scene, report);
}

wick_status wick_preview(wick_context *context, wick_source normal,
                         const wick_preview_options *options, wick_sink sink, wick_report *report)
{
    if (sink.image)
        *sink.image = NULL;
    if (!options->contact && !sink.path)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "an image cannot hold an animation; ask for a contact sheet");
    wick_scene *scene = NULL;
    wick_status status = make_scene(context, options, &scene, report);
    if (status != WICK_OK)
        return status;
    /* Without art, the normal map stands in for it, to give the light pass its alpha. */
    struct bake_request request = {
        .stage = {scene, .maps = {[WICK_MAP_COLOR] =
                                      source_is_given(options->color) ? options->color : normal,
                                  [WICK_MAP_NORMAL] = normal}},
        .options = {.depth = WICK_DEPTH_8},
        .sink = sink,
        .is_preview = true,
        .enlarges = options->enlarge,
    };
    request.sink.options.sheet = options->contact;
    request.sink.options.columns = options->contact ? CONTACT_SIDE : 0;
    status = bake_run(context, &request, report);
    wick_scene_free(scene);
    return status;
}
