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
    if (!order || !durations || !picked)
        return report_no_memory(report, file);
    for (int i = 0; i < count; i++) {
        const int step = i < length ? i : count - i;
        order[i] = tag_starts_at_end(*tag) ? tag->last - step : tag->first + step;
        durations[i] = timeline->durations ? timeline->durations[order[i]] : 0;
    }
    *picked = (struct tag){tag->name, 0, count - 1};
    *timeline = (struct timeline){count, timeline->durations ? durations : NULL, timeline->plays,
                                  picked, 1};
    *frames = order;
    return WICK_OK;
}
