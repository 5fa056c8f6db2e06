/* Aseprite and TexturePacker share one layout. Each adds keys of its own, which are skipped. */
#include "document/atlas_json.h"

#include "base/path.h"
#include "base/rect.h"
#include "document/atlas_layout.h"
#include "document/atlas_polygons.h"
#include "document/atlas_timing.h"
#include "document/name_list.h"
#include "fields/json.h"

#include <limits.h>
#include <stdlib.h>

struct reading {
    struct json *json;
    struct atlas *atlas;
    const char *image_name;
    bool is_aseprite;
    struct exported_frame *exported;
};

/* ---- Frames ---- */

static const char *const corner_keys[] = {"x", "y"}, *const size_keys[] = {"w", "h"};

static void read_pair(struct json *json, const cJSON *node, const char *const keys[2], int min,
                      int *first, int *second)
{
    if (!json_is_object(json, node))
        return;
    json_integer(json, json_require(json, node, keys[0]), min, WICK_MAX_SIDE, first);
    json_integer(json, json_require(json, node, keys[1]), min, WICK_MAX_SIDE, second);
}

static void read_place(const struct reading *reading, const cJSON *node, struct atlas_frame *frame)
{
    const wick_size size = reading->atlas->size;
    wick_rect *place = &frame->place, *trimmed = &frame->trimmed;
    if (!json_is_object(reading->json, node))
        return;
    read_pair(reading->json, node, corner_keys, 0, &place->x, &place->y);
    /* A rotated frame states its upright size. */
    read_pair(reading->json, node, size_keys, 0, &trimmed->width, &trimmed->height);
    place->width = frame->rotated ? trimmed->height : trimmed->width;
    place->height = frame->rotated ? trimmed->width : trimmed->height;
    if (place->x + place->width > size.width || place->y + place->height > size.height)
        json_fault(reading->json, node,
                   "%dx%d at %d,%d reaches outside %s, which is %dx%d; give the atlas that was "
                   "exported with the image",
                   place->width, place->height, place->x, place->y, reading->image_name, size.width,
                   size.height);
}

/* Aseprite counts inner padding in "frame", but not in "spriteSourceSize". */
static void remove_padding(struct json *json, const cJSON *source, struct atlas_frame *frame)
{
    wick_size picture = {0};
    json_integer(json, json_member(source, "w"), 0, WICK_MAX_SIDE, &picture.width);
    json_integer(json, json_member(source, "h"), 0, WICK_MAX_SIDE, &picture.height);
    const int padding = (frame->trimmed.width - picture.width) / 2;
    if (padding <= 0 || !picture.width || !picture.height ||
        frame->trimmed.width != picture.width + 2 * padding ||
        frame->trimmed.height != picture.height + 2 * padding)
        return;
    frame->place = rect_grow(frame->place, -padding);
    frame->trimmed.width = picture.width;
    frame->trimmed.height = picture.height;
}

static void read_frame(const struct reading *reading, const cJSON *node, struct atlas_frame *frame,
                       struct exported_frame *exported)
{
    struct json *json = reading->json;
    const cJSON *source = json_member(node, "spriteSourceSize");
    const char *name = cJSON_GetStringValue(json_member(node, "filename"));
    wick_rect *trimmed = &frame->trimmed;
    wick_size *sprite = &frame->sprite;
    exported->name = node->string ? node->string : name ? name : "";
    if (!json_is_object(json, node))
        return;
    json_flag(json, json_member(node, "rotated"), &frame->rotated);
    json_integer(json, json_member(node, "duration"), 0, INT_MAX, &exported->duration);
    read_place(reading, json_require(json, node, "frame"), frame);
    read_pair(json, source, corner_keys, -WICK_MAX_SIDE, &exported->x, &exported->y);
    read_pair(json, json_member(node, "sourceSize"), size_keys, 0, &sprite->width, &sprite->height);
    remove_padding(json, source, frame);
    /* "Split grid" gives the size of a cell as the source's, with its position on the canvas. */
    exported->is_grid_cell = reading->is_aseprite && trimmed->width == sprite->width &&
                             trimmed->height == sprite->height;
    trimmed->x = exported->is_grid_cell ? 0 : max_int(exported->x, 0);
    trimmed->y = exported->is_grid_cell ? 0 : max_int(exported->y, 0);
    /* TexturePacker's "crop, keep position" reaches outside its source. A blank frame may have no
     * size at all, but lengths are divided by that of its sprite. */
    sprite->width = max_int(max_int(sprite->width, 1), trimmed->x + trimmed->width);
    sprite->height = max_int(max_int(sprite->height, 1), trimmed->y + trimmed->height);
}

static bool read_frames(struct reading *reading, const cJSON *frames)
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
    if (cJSON_IsArray(frames->child))
        return json_fault(json, frames,
                          "are lists of numbers, as for EaselJS; export the sheet as JSON, array "
                          "or hash");
    atlas->frames = arena_get(&atlas->arena, (size_t)count, sizeof *atlas->frames);
    reading->exported = arena_get(&atlas->arena, (size_t)count, sizeof *reading->exported);
    if (!atlas->frames || !reading->exported)
        return json_no_memory(json);
    for (const cJSON *node = frames->child; node; node = node->next, atlas->count++)
        read_frame(reading, node, &atlas->frames[atlas->count], &reading->exported[atlas->count]);
    return json->status == WICK_OK;
}

static void resolve_overlaps(const struct reading *reading, const cJSON *frames)
{
    struct json_place other;
    int clash[2];
    if (!atlas_find_duplicates(reading->atlas) || !atlas_find_overlap(reading->atlas, 0, clash)) {
        json_no_memory(reading->json);
    } else if (clash[0] >= 0 && json_member(cJSON_GetArrayItem(frames, clash[1]), "triangles")) {
        atlas_read_polygons(reading->atlas, frames);
    } else if (clash[0] >= 0) {
        json_location(reading->json->name, cJSON_GetArrayItem(frames, clash[0]), &other);
        json_fault(reading->json, cJSON_GetArrayItem(frames, clash[1]),
                   "partly overlaps %s; pack the sheet as rectangles that are apart", other.text);
    }
}

/* ---- Tags ---- */

static struct tag read_tag(struct json *json, const cJSON *node)
{
    static const wick_field direction_field = {"direction", WICK_FIELD_CHOICE,
                                               .choices = tag_direction_names};
    const char *name = cJSON_GetStringValue(json_member(node, "name"));
    const char *repeats = cJSON_GetStringValue(json_member(node, "repeat"));
    const long count = repeats ? strtol(repeats, NULL, 10) : 0;
    struct tag tag = {name ? name : "", .repeats = count > 0 && count < INT_MAX ? (int)count : 0};
    if (!json_is_object(json, node))
        return tag;
    json_integer(json, json_require(json, node, "from"), 0, WICK_MAX_FRAMES, &tag.first);
    json_integer(json, json_require(json, node, "to"), 0, WICK_MAX_FRAMES, &tag.last);
    json_field(json, json_member(node, "direction"), &direction_field, &tag.direction);
    if (tag.first > tag.last)
        json_fault(json, node, "runs from %d to %d, so it ends before it starts", tag.first,
                   tag.last);
    return tag;
}

static void read_timing(const struct reading *reading, const cJSON *list)
{
    struct json *json = reading->json;
    struct atlas *atlas = reading->atlas;
    const cJSON *first = json_is_list(json, list) ? list->child : NULL;
    struct tag *tags = arena_get(&atlas->arena, (size_t)cJSON_GetArraySize(list), sizeof *tags);
    int count = 0;
    for (const cJSON *node = first; tags && node; node = node->next)
        tags[count++] = read_tag(json, node);
    if (tags && json->status != WICK_OK)
        return;
    const cJSON *animations = count ? NULL : json_member(json->root, "animations");
    if (!tags || !atlas_set_timing(atlas, reading->exported, reading->is_aseprite, tags, count) ||
        (cJSON_IsObject(animations) &&
         !atlas_read_animations(atlas, reading->exported, animations)))
        json_no_memory(json);
}

/* ---- The whole file ---- */

/* Only a warning, since a build step may have padded the image. */
static void compare_size(const struct reading *reading, const cJSON *node)
{
    const wick_size size = reading->atlas->size;
    wick_size stated = size;
    read_pair(reading->json, node, size_keys, 0, &stated.width, &stated.height);
    if (stated.width != size.width || stated.height != size.height)
        report_warning(
            reading->json->report, WICK_REASON_OTHER, reading->json->name,
            "describes an image of %dx%d, but %s is %dx%d; check that they belong together",
            stated.width, stated.height, reading->image_name, size.width, size.height);
}

/* How much of the image's name the texture's stem is, as "items-1" is of "items-1_n.png"; or 0. */
static size_t shared_stem(const char *texture, const char *image)
{
    const size_t length = (size_t)(path_extension(texture) - texture);
    const bool matches = strncmp(texture, image, length) == 0;
    return matches && !text_is_digit(image[length]) ? length : 0;
}

/* TexturePacker's layout for Phaser 3 has a list of images, each with its own frames. */
static const cJSON *choose_texture(const struct reading *reading, const cJSON *textures)
{
    if (!textures->child->next)
        return textures->child;
    const cJSON *best = NULL;
    struct name_list names = {0};
    size_t longest = 0;
    for (const cJSON *texture = textures->child; texture; texture = texture->next) {
        const char *name = cJSON_GetStringValue(json_member(texture, "image"));
        const size_t length =
            name ? shared_stem(path_name(name), path_name(reading->image_name)) : 0;
        name_list_add(&names, name ? name : "");
        best = length > longest ? texture : best;
        longest = length > longest ? length : longest;
    }
    if (!best)
        json_fault(reading->json, textures, "none is named like %s; they are %s",
                   reading->image_name, name_list_finish(&names));
    return best;
}

static void read_root(struct reading *reading, const cJSON *root)
{
    const cJSON *meta = json_member(root, "meta"), *textures = json_member(root, "textures");
    const cJSON *sheet = root;
    const char *app = cJSON_GetStringValue(json_member(meta, "app"));
    reading->is_aseprite = app && (strstr(app, "aseprite") || strstr(app, "LibreSprite"));
    if (!json_member(root, "frames") && cJSON_IsArray(textures) && textures->child)
        sheet = reading->atlas->texture = choose_texture(reading, textures);
    if (!sheet || !read_frames(reading, json_member(sheet, "frames")))
        return;
    resolve_overlaps(reading, json_member(sheet, "frames"));
    json_is_object(reading->json, meta);
    read_timing(reading, json_member(meta, "frameTags"));
    compare_size(reading, json_member(sheet == root ? meta : sheet, "size"));
}

/* What a file that is not JSON is, going by its name; or NULL. */
static const char *foreign_format(const char *path)
{
    static const char *const formats[][2] = {
        {".atlas", "a libGDX or Spine atlas"},           {".atlas.txt", "a libGDX or Spine atlas"},
        {".xml", "an XML atlas, such as Starling's"},    {".plist", "a Cocos2d or SpriteKit atlas"},
        {".tpsheet", "TexturePacker's sheet for Unity"}, {".tps", "a TexturePacker project"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_ends_with(path, formats[i][0]))
            return formats[i][1];
    return NULL;
}

wick_status atlas_read(struct atlas *atlas, const char *path, const char *image_name,
                       wick_report *report)
{
    struct json *json = atlas->json = arena_get(&atlas->arena, 1, sizeof *json);
    if (!json)
        return report_no_memory(report, path);
    wick_report parsing = {0};
    const bool parsed = json_read_with_repeats(atlas->arena.context, path, json, &parsing);
    json->report = report;
    if (!parsed && json->status == WICK_ERROR_DATA && foreign_format(path)) {
        wick_report_clear(&parsing);
        return report_fault(report, WICK_ERROR_DATA, path,
                            "is %s, but wick reads JSON atlases; export the sheet as JSON, array "
                            "or hash",
                            foreign_format(path));
    }
    report_move(report, &parsing);
    if (parsed)
        read_root(&(struct reading){json, atlas, image_name}, json->root);
    return json->status;
}
