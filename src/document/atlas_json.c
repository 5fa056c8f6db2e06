/* Aseprite and TexturePacker share one layout. Each adds keys of its own, which are passed over. */
#include "document/atlas_json.h"

#include "base/memory.h"
#include "base/rect.h"
#include "document/atlas_layout.h"
#include "fields/json.h"
#include "fields/utf8.h"

#include <limits.h>

struct atlas_document {
    struct json json;
};

/* ---- Reading ---- */

struct reading {
    struct json *json;
    struct atlas *atlas;
    wick_size size;
    const char *image_name;
};

static void read_pair(struct json *json, const cJSON *node, const char *const keys[2], int *first,
                      int *second)
{
    if (!json_is_object(json, node))
        return;
    json_integer(json, json_require(json, node, keys[0]), 0, WICK_MAX_SIDE, first);
    json_integer(json, json_require(json, node, keys[1]), 0, WICK_MAX_SIDE, second);
}

static const char *const corner_keys[] = {"x", "y"}, *const size_keys[] = {"w", "h"};

static void read_place(const struct reading *reading, const cJSON *node, struct atlas_frame *frame)
{
    wick_rect *place = &frame->place, *trimmed = &frame->trimmed;
    if (!json_is_object(reading->json, node))
        return;
    read_pair(reading->json, node, corner_keys, &place->x, &place->y);
    /* A rotated frame states its upright size. */
    read_pair(reading->json, node, size_keys, &trimmed->width, &trimmed->height);
    place->width = frame->rotated ? trimmed->height : trimmed->width;
    place->height = frame->rotated ? trimmed->width : trimmed->height;
    if (place->x + place->width > reading->size.width ||
        place->y + place->height > reading->size.height)
        json_fault(reading->json, node,
                   "%dx%d at %d,%d reaches outside %s, which is %dx%d; give the atlas that was "
                   "exported with the image",
                   place->width, place->height, place->x, place->y, reading->image_name,
                   reading->size.width, reading->size.height);
}

static void read_frame(const struct reading *reading, const cJSON *node, struct atlas_frame *frame)
{
    struct json *json = reading->json;
    wick_rect *trimmed = &frame->trimmed;
    wick_size *sprite = &frame->sprite;
    if (!json_is_object(json, node))
        return;
    json_flag(json, json_member(node, "rotated"), &frame->rotated);
    json_integer(json, json_member(node, "duration"), 0, INT_MAX, &frame->duration);
    read_place(reading, json_require(json, node, "frame"), frame);
    read_pair(json, json_member(node, "spriteSourceSize"), corner_keys, &trimmed->x, &trimmed->y);
    read_pair(json, json_member(node, "sourceSize"), size_keys, &sprite->width, &sprite->height);
    /* Inner padding makes a frame larger than its source. */
    sprite->width = max_int(sprite->width, trimmed->x + trimmed->width);
    sprite->height = max_int(sprite->height, trimmed->y + trimmed->height);
}

static bool read_frames(const struct reading *reading, const cJSON *frames)
{
    struct json *json = reading->json;
    struct atlas *atlas = reading->atlas;
    if (!frames)
        return json_fault(json, json->root,
                          "has no \"frames\"; export the sheet from Aseprite or TexturePacker as "
                          "JSON, array or hash");
    if (!cJSON_IsArray(frames) && !cJSON_IsObject(frames))
        return json_expected(json, frames, "a list or an object of frames");
    const int count = cJSON_GetArraySize(frames);
    if (count == 0)
        return json_fault(json, frames, "is empty; a sheet needs at least one frame");
    if (count > WICK_MAX_FRAMES)
        return json_fault_as(json, WICK_ERROR_LIMIT, frames,
                             "%d is past the limit of 100,000 frames", count);
    atlas->frames = memory_zeroed(atlas->context, (size_t)count, sizeof *atlas->frames);
    if (!atlas->frames)
        return json_no_memory(json);
    for (const cJSON *node = frames->child; node; node = node->next)
        read_frame(reading, node, &atlas->frames[atlas->count++]);
    return json->status == WICK_OK;
}

static void refuse_overlaps(const struct reading *reading, const cJSON *frames)
{
    struct json_place other;
    int clash[2];
    if (!atlas_find_repeats(reading->atlas, reading->size.width, clash)) {
        json_no_memory(reading->json);
    } else if (clash[0] >= 0) {
        json_location(reading->json->name, cJSON_GetArrayItem(frames, clash[0]), &other);
        json_fault(reading->json, cJSON_GetArrayItem(frames, clash[1]),
                   "partly overlaps %s; pack the sheet as rectangles that are apart", other.text);
    }
}

static struct atlas_tag read_tag(struct json *json, const cJSON *node, int frame_count)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    static const wick_field direction_field = {"direction", WICK_FIELD_CHOICE,
                                               .choices = directions};
    struct atlas_tag tag = {0};
    int direction = 0;
    if (!json_is_object(json, node))
        return tag;
    json_integer(json, json_require(json, node, "from"), 0, INT_MAX, &tag.first);
    json_integer(json, json_require(json, node, "to"), 0, INT_MAX, &tag.last);
    json_field(json, json_member(node, "direction"), &direction_field, &direction);
    tag.backward = text_ends_with(directions[direction], "reverse");
    if (tag.first <= tag.last && tag.last < frame_count)
        return tag;
    json_fault(json, node, "runs from %d to %d, but the frames run from 0 to %d", tag.first,
               tag.last, frame_count - 1);
    return (struct atlas_tag){0};
}

static void read_times(const struct reading *reading, const cJSON *list)
{
    struct atlas *atlas = reading->atlas;
    const cJSON *first = json_is_list(reading->json, list) ? list->child : NULL;
    struct atlas_tag *tags =
        memory_get(atlas->context, (size_t)cJSON_GetArraySize(list) + 1, sizeof *tags);
    int count = 0;
    for (const cJSON *node = first; tags && node; node = node->next)
        tags[count++] = read_tag(reading->json, node, atlas->count);
    if (!tags || !atlas_set_times(atlas, tags, count))
        json_no_memory(reading->json);
    memory_free(atlas->context, tags);
}

/* Only a warning, since a build step may have padded the image. */
static void compare_size(const struct reading *reading, const cJSON *node)
{
    wick_size stated = reading->size;
    read_pair(reading->json, node, size_keys, &stated.width, &stated.height);
    if (stated.width != reading->size.width || stated.height != reading->size.height)
        report_warning(
            reading->json->report, WICK_REASON_OTHER, reading->json->name,
            "describes an image of %dx%d, but %s is %dx%d; check that they belong together",
            stated.width, stated.height, reading->image_name, reading->size.width,
            reading->size.height);
}

/* TexturePacker's layout for Phaser 3 has a list of images, each with its own frames. */
static const cJSON *textures_of(const cJSON *root)
{
    const cJSON *textures = json_member(root, "frames") ? NULL : json_member(root, "textures");
    return textures && cJSON_IsArray(textures) && textures->child ? textures : NULL;
}

static void read_root(const struct reading *reading, const cJSON *root)
{
    const cJSON *textures = textures_of(root), *meta = json_member(root, "meta");
    const cJSON *frames = json_member(textures ? textures->child : root, "frames");
    if (textures && textures->child->next) {
        json_fault(reading->json, textures,
                   "lists more than one image; export each with JSON of its own");
        return;
    }
    if (!read_frames(reading, frames))
        return;
    refuse_overlaps(reading, frames);
    json_is_object(reading->json, meta);
    read_times(reading, json_member(meta, "frameTags"));
    compare_size(reading, json_member(textures ? textures->child : meta, "size"));
}

wick_status atlas_read(struct atlas *atlas, const char *path, wick_size size,
                       const char *image_name, wick_report *report)
{
    atlas->document = memory_get(atlas->context, 1, sizeof *atlas->document);
    if (!atlas->document)
        return report_no_memory(report, path);
    struct json *json = &atlas->document->json;
    if (json_read(atlas->context, path, json, report))
        read_root(&(struct reading){json, atlas, size, image_name}, json->root);
    return json->status;
}

void atlas_document_free(struct atlas *atlas)
{
    if (atlas->document)
        json_close(&atlas->document->json);
    memory_free(atlas->context, atlas->document);
}

/* ---- Writing ---- */

/* Changes a copy of an object so that `key` has `value`, and leaves the original's members alone.
 * Printing follows only `child` and `next`. */
static bool set_member(struct arena *arena, cJSON *object, const char *key, cJSON value)
{
    const cJSON *replaced = json_member(object, key);
    cJSON *members = arena_get(arena, (size_t)cJSON_GetArraySize(object) + 1, sizeof *members);
    if (!members)
        return false;
    value.string = replaced ? replaced->string : (char *)key;
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next)
        members[count++] = member == replaced ? value : *member;
    if (!replaced)
        members[count++] = value;
    for (size_t i = 0; i < count; i++)
        members[i].next = i + 1 < count ? &members[i + 1] : NULL;
    object->child = members;
    return true;
}

/* Into the context's own memory. cJSON cannot tell the length beforehand. */
static char *print_tree(wick_context *context, cJSON *root)
{
    for (int bytes = 1 << 16; bytes < INT_MAX / 4; bytes *= 4) {
        char *text = memory_get(context, (size_t)bytes + 1, 1);
        if (!text)
            break;
        if (cJSON_PrintPreallocated(root, text, bytes, true)) {
            memcpy(text + strlen(text), "\n", 2);
            return text;
        }
        memory_free(context, text);
    }
    return NULL;
}

static bool set_image(struct arena *arena, cJSON *root, cJSON *meta, const char *name)
{
    const cJSON image = {.type = cJSON_String, .valuestring = (char *)name};
    const cJSON *textures = textures_of(root);
    if (!textures)
        return set_member(arena, meta, "image", image);
    cJSON *texture = arena_get(arena, 1, sizeof *texture);
    if (!texture)
        return false;
    *texture = *textures->child;
    return set_member(arena, texture, "image", image) &&
           set_member(arena, root, "textures", (cJSON){.type = cJSON_Array, .child = texture});
}

wick_status atlas_to_json(struct atlas *atlas, const char *image_name, char **text,
                          wick_report *report)
{
    *text = NULL;
    if (!utf8_is_valid(image_name))
        return report_fault(report, WICK_ERROR_DATA, image_name,
                            "the name is not UTF-8, so JSON cannot hold it; choose another");
    cJSON root = *atlas->document->json.root;
    const cJSON *old_meta = json_member(&root, "meta");
    cJSON meta = old_meta ? *old_meta : (cJSON){.type = cJSON_Object};
    struct arena arena = {atlas->context};
    if (set_image(&arena, &root, &meta, image_name) &&
        set_member(&arena, &meta, ATLAS_MARK, (cJSON){.type = cJSON_True}) &&
        set_member(&arena, &root, "meta", meta))
        *text = print_tree(atlas->context, &root);
    arena_free(&arena);
    return *text ? WICK_OK : report_no_memory(report, image_name);
}
