/* The animations that TexturePacker detects for PixiJS, each a list of frame names. */
#include "document/atlas_timing.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

struct named_frame {
    const char *name;
    int index;
};

static int by_name(const void *first, const void *second)
{
    return strcmp(((const struct named_frame *)first)->name,
                  ((const struct named_frame *)second)->name);
}

/* Times the frames of one animation. It becomes a tag too if they follow each other in the file. */
static bool time_animation(struct atlas *atlas, const struct named_frame *sorted,
                           const cJSON *animation, struct tag *tag)
{
    const double *durations = atlas->timeline.durations;
    bool in_order = true;
    int position = 0;
    double seconds = 0;
    for (const cJSON *node = animation->child; node; node = node->next, position++) {
        const struct named_frame key = {cJSON_GetStringValue(node)};
        const struct named_frame *found =
            key.name ? bsearch(&key, sorted, (size_t)atlas->count, sizeof key, by_name) : NULL;
        /* A frame may be on another sheet of the set. */
        in_order = in_order && found && (!position || found->index == tag->last + 1);
        if (!found)
            continue;
        atlas->frames[found->index].frames_before = position;
        atlas->frames[found->index].seconds_before = seconds;
        seconds += durations ? durations[found->index] / 1000 : 0;
        *tag = (struct tag){animation->string, found->index - position, found->index};
    }
    return in_order && position > 0;
}

bool atlas_read_animations(struct atlas *atlas, const struct exported_frame *exported,
                           const cJSON *animations)
{
    struct named_frame *sorted = arena_get(&atlas->arena, (size_t)atlas->count, sizeof *sorted);
    struct tag *tags =
        arena_get(&atlas->arena, (size_t)cJSON_GetArraySize(animations), sizeof *tags);
    if (!sorted || !tags)
        return false;
    for (int i = 0; i < atlas->count; i++)
        sorted[i] = (struct named_frame){exported[i].name, i};
    qsort(sorted, (size_t)atlas->count, sizeof *sorted, by_name);
    atlas->timeline.tags = tags;
    for (const cJSON *animation = animations->child; animation; animation = animation->next)
        if (time_animation(atlas, sorted, animation, &tags[atlas->timeline.tag_count]))
            atlas->timeline.tag_count++;
    return true;
}
