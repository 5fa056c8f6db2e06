/* Options as they are typed, a NAME=VALUE to a line, for each operation that has the name. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_text(bytes, count, capacity, seed);
}

/* Whether the table has any of the names, and takes all their values. */
static bool set_fields(const char *text, const wick_field *fields, void *settings)
{
    bool any = false, sound = true;
    /* Text fields borrow their values, so these must outlast the call. */
    static char lines[1 << 14];
    snprintf(lines, sizeof lines, "%s", text);
    char *rest = lines;
    for (char *value; sound && (value = strsep(&rest, "\n"));) {
        const char *name = strsep(&value, "=");
        for (const wick_field *field = fields; value && field->name; field++) {
            if (strcmp(name, field->name) != 0)
                continue;
            any = true;
            sound = succeeded(wick_field_parse(field, value, settings, &report));
        }
    }
    return any && sound;
}

typedef wick_status operation(wick_context *with, const void *options, wick_sink sink);

static wick_status normal(wick_context *with, const void *options, wick_sink sink)
{
    return wick_normal(with, wick_from_file("art.png"), options, sink, &report);
}

static wick_status convert(wick_context *with, const void *options, wick_sink sink)
{
    return wick_convert(with, wick_from_file("art_n.png"), options, sink, &report);
}

static wick_status blend(wick_context *with, const void *options, wick_sink sink)
{
    return wick_blend(with, wick_from_file("art_n.png"), wick_from_file("art_n.png"), options, sink,
                      &report);
}

static wick_status height(wick_context *with, const void *options, wick_sink sink)
{
    return wick_height(with, wick_from_file("art_n.png"), options, sink, NULL, &report);
}

static wick_status occlusion(wick_context *with, const void *options, wick_sink sink)
{
    return wick_occlusion(with, wick_from_file("art_h.png"), options, sink, &report);
}

static wick_status specular(wick_context *with, const void *options, wick_sink sink)
{
    return wick_specular(with, wick_from_file("art.png"), options, sink, &report);
}

static wick_status export(wick_context *with, const void *options, wick_sink sink)
{
    const wick_source cells = {"art.png", .sheet = {{12, 9}, .margin = 1}};
    sink.options = *(const wick_output_options *)options;
    return wick_export(with, cells, NULL, sink, &report);
}

static wick_status bake(wick_context *with, const void *options, wick_sink sink)
{
    static const char text[] = "[{\"position\": [9, 9], \"radius\": 12, \"flicker\": \"torch\"}]";
    const wick_scene_overrides overrides = {{"art.png", "art_n.png"}, .frames = 4};
    wick_scene *scene = NULL;
    wick_status status =
        wick_scene_parse(with, "scene.json", text, sizeof text - 1, &overrides, &scene, &report);
    if (status == WICK_OK)
        status = wick_bake(with, scene, NULL, options, sink, &report);
    wick_scene_free(scene);
    return status;
}

static void run_both_ways(operation *run, const void *options)
{
    wick_image *best = NULL, *plain = NULL;
    if (succeeded(run(context, options, wick_to_image(&best))))
        succeeded(run(plain_context, options, wick_to_image(&plain)));
    require_same_pixels(best, plain, "every instruction set gives the same pixels");
}

void fuzz(const char *bytes, size_t count)
{
    wick_normal_options normal_options = wick_normal_defaults();
    wick_convert_options convert_options = wick_convert_defaults();
    wick_blend_options blend_options = wick_blend_defaults();
    wick_height_options height_options = wick_height_defaults();
    wick_occlusion_options occlusion_options = wick_occlusion_defaults();
    wick_specular_options specular_options = wick_specular_defaults();
    wick_output_options output_options = {.has_background = count % 2};
    wick_bake_options bake_options = wick_bake_defaults();
    if (set_fields(bytes, wick_relief_fields, &normal_options.relief))
        run_both_ways(normal, &normal_options);
    if (set_fields(bytes, wick_convert_fields, &convert_options))
        run_both_ways(convert, &convert_options);
    if (set_fields(bytes, wick_blend_fields, &blend_options))
        run_both_ways(blend, &blend_options);
    if (set_fields(bytes, wick_height_fields, &height_options))
        run_both_ways(height, &height_options);
    if (set_fields(bytes, wick_occlusion_fields, &occlusion_options))
        run_both_ways(occlusion, &occlusion_options);
    if (set_fields(bytes, wick_specular_fields, &specular_options))
        run_both_ways(specular, &specular_options);
    if (set_fields(bytes, wick_output_fields, &output_options) &&
        set_fields(bytes, wick_frame_fields, &output_options))
        run_both_ways(export, &output_options);
    if (set_fields(bytes, wick_bake_fields, &bake_options))
        run_both_ways(bake, &bake_options);
}
