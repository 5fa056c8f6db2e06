#include "support/staging.h"

#include <math.h>
#include <string.h>

char *with_quotes(const char *text)
{
    char *copy = test_format("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

void write_json(const char *path, const char *text)
{
    write_text(path, with_quotes(text));
}

static wick_status parse(const char *text, const wick_scene_overrides *overrides,
                         wick_scene **scene)
{
    return wick_scene_parse(context, "scene.json", with_quotes(text), strlen(text), overrides,
                            scene, &report);
}

wick_status try_scene(const char *text)
{
    wick_scene *scene;
    const wick_status status = parse(text, NULL, &scene);
    ck_assert((status == WICK_OK) == (scene != NULL));
    wick_scene_free(scene);
    return status;
}

struct staging start_staging(const char *text, const wick_scene_overrides *overrides)
{
    struct staging staging;
    assert_ok(parse(text, overrides, &staging.scene));
    const struct stage_request request = {
        staging.scene, .maps = {wick_from_view(test_view(200, 100, WICK_RGBA8))}};
    assert_ok(stage_open(context, &request, &staging.stage, &report));
    assert_ok(frame_state_create(staging.stage, &staging.state, &report));
    lights_at(&staging, 0);
    return staging;
}

const wick_light *lights_at(struct staging *staging, int frame)
{
    frame_state_set(&staging->state, instant_of_frame(staging->scene, frame));
    return staging->state.lights;
}

void stop_staging(struct staging *staging)
{
    frame_state_free(&staging->state);
    wick_stage_free(staging->stage);
    wick_scene_free(staging->scene);
}

void assert_three_at(const void *found, const double wanted[3], const char *file, int line)
{
    double parts[3];
    memcpy(parts, found, sizeof parts);
    for (int i = 0; i < 3; i++)
        ck_assert_msg(fabs(parts[i] - wanted[i]) < 1e-9, "%s:%d: part %d is %.12g, not %.12g", file,
                      line, i, parts[i], wanted[i]);
}
