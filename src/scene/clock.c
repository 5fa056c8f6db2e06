#include "scene/clock.h"

#include "base/rect.h"

#include <math.h>

struct instant instant_of_frame(const wick_scene *scene, int frame)
{
    const double seconds = frame / scene->timing.fps;
    return (struct instant){seconds, frame, scene->timing, seconds};
}

/* A time within rounding error of a frame snaps to it, so that both give the same pixels. */
struct instant instant_of_time(const wick_scene *scene, double seconds)
{
    const double frame = seconds * scene->timing.fps, whole = round(frame);
    const bool snaps = fabs(frame - whole) < 1e-9;
    const double time = snaps ? whole / scene->timing.fps : seconds;
    return (struct instant){time, snaps ? whole : frame, scene->timing, time};
}

struct instant instant_in_loop(struct instant instant)
{
    if (instant.timing.loop && instant.frame >= instant.timing.frames) {
        instant.frame = fmod(instant.frame, instant.timing.frames);
        instant.seconds = instant.frame / instant.timing.fps;
    }
    return instant;
}

/* A flicker fits any loop, so the scene's is stretched until a layer's animation fits it too. */
static wick_timing timing_around(const wick_scene *scene, wick_timing timing,
                                 const struct map_set *layer)
{
    if (!layer || scene->sets_frames || scene->has_keyframes)
        return timing;
    const double frames = map_set_seconds(layer) * timing.fps;
    timing.frames = (int)fmin(round(ceil(timing.frames / frames - 1e-6) * frames), WICK_MAX_FRAMES);
    return timing;
}

struct clock clock_for(const wick_scene *scene, const struct map_set *maps,
                       const struct map_set *layer, bool flickers)
{
    wick_timing timing = scene->timing;
    if (flickers && !timing.animated)
        timing = (wick_timing){true, DEFAULT_FRAMES, timing.fps, timing.loop};
    const struct map_set *sprite =
        layer && maps->timeline.frame_count == 1 && !timing.animated ? layer : maps;
    const int count = sprite->timeline.frame_count;
    if (scene->sets_frames || count == 1)
        return (struct clock){scene, NULL, timing_around(scene, timing, layer)};
    const bool loop = scene->timing.loop && sprite->timeline.plays != 1;
    return (struct clock){scene, sprite, {true, count, count / map_set_seconds(sprite), loop}};
}

/* The shortest tag that holds a frame, or else the whole animation. */
static struct tag tag_around(const struct timeline *timeline, int frame)
{
    struct tag shortest = {.last = timeline->frame_count - 1};
    for (int i = timeline->tag_count - 1; i >= 0; i--) {
        const struct tag tag = timeline->tags[i];
        if (tag.first <= frame && frame <= tag.last &&
            tag.last - tag.first <= shortest.last - shortest.first)
            shortest = tag;
    }
    return shortest;
}

/* A game plays one tag at a time, so the lights start again with each tag, and a flicker fills it
 * with whole cycles. `offset` is the time since the frame began. */
static struct instant instant_of_sprite(const struct clock *clock, int frame, double offset)
{
    const double *starts = clock->sprite->starts;
    const struct tag tag = tag_around(&clock->sprite->timeline, frame);
    const double seconds =
        offset + (tag_starts_at_end(tag) ? starts[tag.last + 1] - starts[frame + 1]
                                         : starts[frame] - starts[tag.first]);
    const int count = tag.last - tag.first + 1;
    const double length = starts[tag.last + 1] - starts[tag.first];
    const wick_timing timing = {true, count, length > 0 ? count / length : 1, clock->timing.loop};
    return (struct instant){clock->scene->has_keyframes
                                ? instant_in_loop(instant_of_time(clock->scene, seconds)).seconds
                                : seconds,
                            seconds * timing.fps, timing, starts[frame] + offset};
}

struct instant clock_at_frame(const struct clock *clock, int frame)
{
    const wick_timing timing = clock->timing;
    if (clock->sprite)
        return instant_of_sprite(
            clock, timing.loop ? frame % timing.frames : min_int(frame, timing.frames - 1), 0);
    return instant_in_loop((struct instant){frame / timing.fps, frame, timing, frame / timing.fps});
}

struct instant clock_at_time(const struct clock *clock, double seconds)
{
    if (!clock->sprite) {
        struct instant instant = instant_of_time(clock->scene, seconds);
        instant.timing = clock->timing;
        return instant_in_loop(instant);
    }
    const double *starts = clock->sprite->starts, length = starts[clock->timing.frames];
    const double within = clock->timing.loop ? fmod(seconds, length)
                                             : fmin(seconds, starts[clock->timing.frames - 1]);
    const int frame = map_set_frame_at(clock->sprite, within);
    return instant_of_sprite(clock, frame, fmax(within - starts[frame], 0));
}
