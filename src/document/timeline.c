#include "document/timeline.h"

#include "document/name_list.h"

const char *const tag_direction_names[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                           NULL};

/* The first with exactly this name, or else the first that differs only in letter case. */
static const struct tag *find_tag(const struct timeline *timeline, const char *name)
{
    const struct tag *similar = NULL;
    for (int i = 0; i < timeline->tag_count; i++) {
        const struct tag *tag = &timeline->tags[i];
        if (strcmp(tag->name, name) == 0)
            return tag;
        if (!similar && text_same(tag->name, name))
            similar = tag;
    }
    return similar;
}

const struct slice_key *slice_key_at(const struct slice *slice, int frame)
{
    int low = 0, high = slice->key_count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (slice->keys[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &slice->keys[low - 1] : NULL;
}

/* Gives the slice keys for the frames in `order`, which passes each old key at most twice. */
static bool reorder_keys(struct arena *arena, struct slice *slice, const int *order, int count)
{
    struct slice_key *keys = arena_get(arena, 2 * (size_t)slice->key_count + 1, sizeof *keys);
    const struct slice_key *last = NULL;
    int key_count = 0;
    for (int i = 0; keys && i < count; i++) {
        const struct slice_key *key = slice_key_at(slice, order[i]);
        if (key == last)
            continue;
        keys[key_count] = key ? *key : (struct slice_key){0};
        keys[key_count++].frame = i;
        last = key;
    }
    slice->keys = keys;
    slice->key_count = key_count;
    return keys;
}

wick_status timeline_pick_tag(struct arena *arena, struct timeline *timeline, const char *name,
                              const char *file, const int **frames, wick_report *report)
{
    const struct tag *tag = find_tag(timeline, name);
    if (!tag) {
        struct name_list names = {0};
        for (int i = 0; i < timeline->tag_count; i++)
            name_list_add(&names, timeline->tags[i].name);
        return name_list_refuse(&names, file, "tag", name, report);
    }
    /* A ping-pong shows the frames at its two ends once in a cycle, and the others twice. */
    const int length = tag->last - tag->first + 1;
    const int count = tag->direction >= TAG_PINGPONG && length > 2 ? 2 * length - 2 : length;
    int *order = arena_get(arena, (size_t)count, sizeof *order);
    double *durations = arena_get(arena, (size_t)count, sizeof *durations);
    struct tag *picked = arena_get(arena, 1, sizeof *picked);
    struct slice *slices = arena_get(arena, (size_t)timeline->slice_count + 1, sizeof *slices);
    if (!order || !durations || !picked || !slices)
        return report_no_memory(report, file);
    for (int i = 0; i < count; i++) {
        const int step = i < length ? i : count - i;
        order[i] = tag_starts_at_end(*tag) ? tag->last - step : tag->first + step;
        durations[i] = timeline->durations ? timeline->durations[order[i]] : 0;
    }
    for (int i = 0; i < timeline->slice_count; i++) {
        slices[i] = timeline->slices[i];
        if (!reorder_keys(arena, &slices[i], order, count))
            return report_no_memory(report, file);
    }
    *picked = (struct tag){tag->name, 0, count - 1};
    *timeline = (struct timeline){count,
                                  timeline->durations ? durations : NULL,
                                  timeline->plays,
                                  picked,
                                  1,
                                  slices,
                                  timeline->slice_count};
    *frames = order;
    return WICK_OK;
}
