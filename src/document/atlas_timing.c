#include "document/atlas_timing.h"

#include "base/path.h"
#include "base/rect.h"

#include <cJSON.h>
#include <stdlib.h>

/* ---- Names ---- */

/* Aseprite's default is "TITLE[ (LAYER)][ #TAG][ NUMBER].aseprite". */
struct frame_name {
    const char *text;
    bool is_default;
    size_t title_length, stem_length; /* the stem is all that comes before the number */
    const char *tag;                  /* within the stem, or NULL */
    int number;                       /* the last in the name, or 0 */
};

static struct frame_name parse_name(const char *text)
{
    const char *extension = path_extension(text), *end = text + strlen(text);
    struct frame_name name = {text,
                              text_same(extension, ".aseprite") || text_same(extension, ".ase")};
    while (end > text && !text_is_digit(end[-1]))
        end--;
    const char *start = end;
    while (start > text && text_is_digit(start[-1]) && end - start < 5)
        start--;
    const bool numbered =
        !name.is_default || (end == extension && start > text && start[-1] == ' ');
    for (const char *digit = start; numbered && digit < end; digit++)
        name.number = name.number * 10 + *digit - '0';
    if (!name.is_default)
        return name;
    name.title_length = name.stem_length = (size_t)((numbered ? start - 1 : extension) - text);
    for (size_t at = name.stem_length; at-- > 1;)
        if (text[at - 1] == ' ' && (text[at] == '#' || text[at] == '(')) {
            name.title_length = at - 1;
            name.tag = text[at] == '#' && !name.tag ? text + at + 1 : name.tag;
        }
    return name;
}

static bool same_start(struct frame_name a, size_t a_length, struct frame_name b, size_t b_length)
{
    return a_length == b_length && strncmp(a.text, b.text, a_length) == 0;
}

/* ---- Runs ---- */

/* A frame of the sheet. A run is a stretch of them that goes through the sprite's frames once. */
struct entry {
    struct frame_name name;
    int frame;     /* of the sprite */
    int run_start; /* the run's first entry, and the one past its last */
    int run_end;
    double start; /* in milliseconds, from the start of the run */
    double duration;
    const struct tag *tag; /* that it plays in, or NULL */
};

/* The entries and tags of one sprite. */
struct sprite {
    struct entry *entries;
    int count;
    struct tag *tags;
    int tag_count;
};

/* For "split tags". The sheet has the tags in the order of the list, so the search goes on from the
 * last one that it found. */
static const struct tag *named_tag(struct sprite sprite, struct frame_name name, int *cursor)
{
    const size_t length = name.tag ? (size_t)(name.text + name.stem_length - name.tag) : 0;
    for (int i = 0; name.tag && i < min_int(sprite.tag_count, 1024); i++) {
        const int index = (*cursor + i) % sprite.tag_count;
        const char *candidate = sprite.tags[index].name;
        if (strlen(candidate) == length && strncmp(candidate, name.tag, length) == 0) {
            *cursor = index;
            return &sprite.tags[index];
        }
    }
    return NULL;
}

static int last_tagged_frame(struct sprite sprite)
{
    int last = -1;
    for (int i = 0; i < sprite.tag_count; i++)
        last = max_int(last, sprite.tags[i].last);
    return last;
}

static bool is_next_cell(const struct exported_frame *cell)
{
    return cell[0].is_grid_cell && cell[-1].is_grid_cell &&
           (cell[0].y > cell[-1].y || (cell[0].y == cell[-1].y && cell[0].x > cell[-1].x));
}

/* Default names give each frame's number, even after empty frames that were left out. In other
 * names, numbers may count within tags, so they start a new run only after the last tag. */
static void find_runs(struct sprite sprite, const struct exported_frame *exported)
{
    const int last_tagged = last_tagged_frame(sprite);
    int cursor = 0;
    for (int i = 0; i < sprite.count; i++) {
        struct entry *entry = &sprite.entries[i];
        const struct entry *before = i ? entry - 1 : entry;
        const struct frame_name name = entry->name, last = before->name;
        const bool same_frame = i && is_next_cell(&exported[i]);
        const bool restarts = name.is_default
                                  ? name.number < last.number ||
                                        !same_start(name, name.stem_length, last, last.stem_length)
                                  : name.number < last.number && before->frame >= last_tagged;
        if (!i || (restarts && !same_frame)) {
            entry->tag = named_tag(sprite, name, &cursor);
            entry->frame =
                (entry->tag ? entry->tag->first : 0) + (name.is_default ? name.number : 0);
            entry->run_start = i;
            continue;
        }
        const int step = name.is_default ? max_int(name.number - last.number, 1) : 1;
        entry->tag = before->tag;
        entry->run_start = before->run_start;
        entry->frame = before->frame + (same_frame ? 0 : step);
        /* A frame that was left out is taken to last as long as the next. */
        entry->start =
            before->start + (same_frame ? 0 : before->duration + (step - 1) * entry->duration);
    }
    for (int i = sprite.count - 1, end = sprite.count; i >= 0; i--) {
        sprite.entries[i].run_end = end;
        end = sprite.entries[i].run_start == i ? i : end;
    }
}

/* The first entry of the run whose frame is at least `frame`, or the run's end. */
static int find_frame(const struct entry *entries, const struct entry *run, int frame)
{
    int low = run->run_start, high = run->run_end;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (entries[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double time_of_frame(const struct entry *entries, const struct entry *run, int frame)
{
    const struct entry *near = &entries[min_int(find_frame(entries, run, frame), run->run_end - 1)];
    return near->start + (frame - near->frame) * near->duration;
}

/* ---- Tags ---- */

/* If the tags reach past the sheet and one is just as long as it, the sheet holds that tag alone.
 * Keeps only the tags of that length, if there are any, and returns how many. */
static int match_single_tag(struct sprite *sprite)
{
    int length = 0, kept = 0;
    for (int i = 0; i < sprite->count; i++)
        length = sprite->entries[i].tag ? INT32_MAX : max_int(length, sprite->entries[i].frame + 1);
    if (last_tagged_frame(*sprite) < length)
        return 0;
    for (int i = 0; i < sprite->tag_count; i++) {
        const struct tag tag = sprite->tags[i];
        if (tag.last - tag.first + 1 == length)
            sprite->tags[kept++] =
                (struct tag){tag.name, 0, length - 1, tag.direction, tag.repeats};
    }
    sprite->tag_count = kept ? kept : sprite->tag_count;
    return kept;
}

struct sort_key {
    int value, index;
};

static int by_value(const void *first, const void *second)
{
    const struct sort_key *a = first, *b = second;
    return a->value != b->value ? a->value - b->value : a->index - b->index;
}

/* The first position from `at` on that has no tag yet. It shortens the path that it took, so that
 * many long tags cost no more than a few. */
static int next_untagged(int *skips, int at)
{
    while (skips[at]) {
        skips[at] += skips[at + skips[at]];
        at += skips[at];
    }
    return at;
}

/* Gives each entry the shortest tag that holds its frame, as Aseprite's player does. */
static bool assign_innermost_tags(struct arena *scratch, struct sprite sprite)
{
    struct sort_key *tags = arena_get(scratch, (size_t)sprite.tag_count, sizeof *tags);
    struct sort_key *frames = arena_get(scratch, (size_t)sprite.count, sizeof *frames);
    int *skips = arena_get(scratch, (size_t)sprite.count + 1, sizeof *skips);
    if (!tags || !frames || !skips)
        return false;
    for (int i = 0; i < sprite.tag_count; i++)
        tags[i] = (struct sort_key){sprite.tags[i].last - sprite.tags[i].first, i};
    for (int i = 0; i < sprite.count; i++)
        frames[i] = (struct sort_key){sprite.entries[i].frame, i};
    qsort(tags, (size_t)sprite.tag_count, sizeof *tags, by_value);
    qsort(frames, (size_t)sprite.count, sizeof *frames, by_value);
    for (int i = 0; i < sprite.tag_count; i++) {
        const struct tag *tag = &sprite.tags[tags[i].index];
        int at = 0;
        for (int step = 1 << 17; step; step /= 2)
            at += at + step <= sprite.count && frames[at + step - 1].value < tag->first ? step : 0;
        while ((at = next_untagged(skips, at)) < sprite.count && frames[at].value <= tag->last) {
            struct entry *entry = &sprite.entries[frames[at].index];
            entry->tag = entry->tag ? entry->tag : tag;
            skips[at] = 1;
        }
    }
    return true;
}

static void time_frames(struct sprite sprite, struct atlas_frame *frames)
{
    for (int i = 0; i < sprite.count; i++) {
        const struct entry *entry = &sprite.entries[i];
        const struct tag *tag = entry->tag;
        const bool backward = tag && tag_starts_at_end(*tag) && entry->frame <= tag->last;
        const int from = backward ? entry->frame + 1 : tag ? tag->first : 0;
        const int to = backward ? tag->last + 1 : entry->frame;
        frames[i].frames_before = to - from;
        frames[i].seconds_before = (time_of_frame(sprite.entries, entry, to) -
                                    time_of_frame(sprite.entries, entry, from)) /
                                   1000;
    }
}

/* Appends the tags to `listed`, renumbered by the sheet's frames. Each is taken from the first run
 * that it has frames of its own in, or else from the sprite's first run. */
static bool list_tags(struct arena *scratch, struct sprite sprite, int offset, struct tag *listed,
                      int *count)
{
    int *runs = arena_get(scratch, (size_t)sprite.tag_count, sizeof *runs);
    if (!runs)
        return false;
    for (int i = sprite.count - 1; i >= 0; i--)
        if (sprite.entries[i].tag)
            runs[sprite.entries[i].tag - sprite.tags] = i;
    for (int i = 0; i < sprite.tag_count; i++) {
        struct tag tag = sprite.tags[i];
        const struct entry *run = &sprite.entries[runs[i]];
        tag.first = offset + find_frame(sprite.entries, run, tag.first);
        tag.last = offset + find_frame(sprite.entries, run, tag.last + 1) - 1;
        if (tag.first <= tag.last)
            listed[(*count)++] = tag;
    }
    return true;
}

/* The sprite that starts at the first of `rest`. If more sprites follow, its tags are those that
 * continue Aseprite's order: by their first frames, and the longer first. */
static struct sprite next_sprite(struct sprite rest)
{
    struct sprite sprite = {rest.entries, 1, rest.tags};
    const struct frame_name first = rest.entries->name;
    for (; sprite.count < rest.count; sprite.count++) {
        const struct frame_name name = rest.entries[sprite.count].name;
        if (!same_start(first, first.title_length, name, name.title_length))
            break;
    }
    if (sprite.count == rest.count)
        return rest;
    const int last_number = rest.entries[sprite.count - 1].name.number;
    for (; sprite.tag_count < rest.tag_count; sprite.tag_count++) {
        const struct tag *tag = &rest.tags[sprite.tag_count],
                         *before = sprite.tag_count ? tag - 1 : NULL;
        if (tag->last >= max_int(sprite.count, last_number + 1) ||
            (before && (tag->first < before->first ||
                        (tag->first == before->first && tag->last >= before->last))))
            break;
    }
    return sprite;
}

static bool time_sprites(struct atlas *atlas, struct arena *scratch, struct sprite rest,
                         const struct exported_frame *exported)
{
    struct tag *listed = arena_get(&atlas->arena, (size_t)rest.tag_count, sizeof *listed);
    atlas->timeline.tags = listed;
    while (listed && rest.count) {
        const int offset = atlas->count - rest.count;
        struct sprite sprite = next_sprite(rest);
        rest = (struct sprite){rest.entries + sprite.count, rest.count - sprite.count,
                               rest.tags + sprite.tag_count, rest.tag_count - sprite.tag_count};
        find_runs(sprite, exported + offset);
        const bool is_ambiguous = match_single_tag(&sprite) > 1;
        if (!is_ambiguous && !assign_innermost_tags(scratch, sprite))
            return false;
        time_frames(sprite, atlas->frames + offset);
        if (!list_tags(scratch, sprite, offset, listed, &atlas->timeline.tag_count))
            return false;
    }
    return listed != NULL;
}

bool atlas_set_timing(struct atlas *atlas, const struct exported_frame *exported, bool is_aseprite,
                      struct tag *tags, int tag_count)
{
    struct arena scratch = {atlas->arena.context};
    double *durations = arena_get(&atlas->arena, (size_t)atlas->count, sizeof *durations);
    struct entry *entries =
        durations ? arena_get(&scratch, (size_t)atlas->count, sizeof *entries) : NULL;
    atlas->timeline = (struct timeline){atlas->count, durations};
    for (int i = 0; entries && i < atlas->count; i++) {
        entries[i].name = parse_name(is_aseprite ? exported[i].name : "");
        entries[i].duration = durations[i] = exported[i].duration;
        if (!exported[i].duration)
            atlas->timeline.durations = NULL;
    }
    const struct sprite all = {entries, atlas->count, tags, tag_count};
    const bool has_memory = entries && time_sprites(atlas, &scratch, all, exported);
    arena_free(&scratch);
    return has_memory;
}
