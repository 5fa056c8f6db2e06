#include "document/atlas_writer.h"

#include "base/maths.h"
#include "base/path.h"
#include "base/rect.h"
#include "base/view.h"
#include "fields/json.h"

#include <limits.h>
#include <math.h>

enum {
    LONGEST_DURATION = 1000000000
};

static const char *format_name(wick_format format)
{
    static const char *const names[2][4] = {{"L8", "LA88", "RGB888", "RGBA8888"},
                                            {"L16", "LA1616", "RGB161616", "RGBA16161616"}};
    return names[format_depth(format) == 16][format_channels(format) - 1];
}

/* ---- A new description ---- */

static void write_size(struct json_writer *writer, wick_size size, int scale)
{
    json_write_number(writer, "w", (double)size.width * scale);
    json_write_number(writer, "h", (double)size.height * scale);
    json_close_container(writer);
}

static void write_rect(struct json_writer *writer, const char *key, wick_rect rect, int scale)
{
    json_open_object(writer, key);
    json_write_number(writer, "x", (double)rect.x * scale);
    json_write_number(writer, "y", (double)rect.y * scale);
    write_size(writer, (wick_size){rect.width, rect.height}, scale);
}

static void write_frame(struct json_writer *writer, const struct sheet_description *sheet,
                        int index)
{
    const wick_size cell = sheet->grid.cell;
    const double *durations = sheet->timeline.durations;
    const double duration = durations ? durations[sheet->first + index] : 1000 / sheet->fps;
    char name[ATLAS_LONGEST_NAME + 16];
    snprintf(name, sizeof name, "%.*s %d", (int)(path_extension(sheet->image) - sheet->image),
             sheet->image, sheet->first + index);
    json_open_object(writer, NULL);
    json_keep_on_one_line(writer);
    json_write_text(writer, "filename", name);
    write_rect(writer, "frame", grid_cell(sheet->grid, index), sheet->scale);
    json_write_flag(writer, "rotated", false);
    json_write_flag(writer, "trimmed", false);
    write_rect(writer, "spriteSourceSize", (wick_rect){0, 0, cell.width, cell.height},
               sheet->scale);
    json_open_object(writer, "sourceSize");
    write_size(writer, cell, sheet->scale);
    json_write_number(writer, "duration", (int)clamp_double(duration + 0.5, 1, LONGEST_DURATION));
    json_close_container(writer);
}

/* Writes the part of the tag that the sheet holds, if any. */
static void write_tag(struct json_writer *writer, const struct sheet_description *sheet,
                      struct tag tag)
{
    const int from = max_int(tag.first - sheet->first, 0);
    const int to = min_int(tag.last - sheet->first, sheet->count - 1);
    char repeats[16];
    if (from > to)
        return;
    json_open_object(writer, NULL);
    json_keep_on_one_line(writer);
    json_write_text(writer, "name", tag.name);
    json_write_number(writer, "from", from);
    json_write_number(writer, "to", to);
    json_write_text(writer, "direction", tag_direction_names[tag.direction]);
    /* Aseprite writes this number as a string. */
    snprintf(repeats, sizeof repeats, "%d", tag.repeats);
    if (tag.repeats)
        json_write_text(writer, "repeat", repeats);
    json_close_container(writer);
}

static void write_slice_key(struct json_writer *writer, const struct slice *slice,
                            struct slice_key key, int scale)
{
    json_open_object(writer, NULL);
    json_keep_on_one_line(writer);
    json_write_number(writer, "frame", key.frame);
    write_rect(writer, "bounds", key.bounds, scale);
    if (slice->has_center)
        write_rect(writer, "center", key.center, scale);
    if (slice->has_pivot) {
        json_open_object(writer, "pivot");
        json_write_number(writer, "x", (double)key.pivot_x * scale);
        json_write_number(writer, "y", (double)key.pivot_y * scale);
        json_close_container(writer);
    }
    json_close_container(writer);
}

/* Writes the keys that hold in the sheet's frames, if any do. */
static void write_slice(struct json_writer *writer, const struct sheet_description *sheet,
                        const struct slice *slice)
{
    const struct slice_key *first = slice_key_at(slice, sheet->first);
    const struct slice_key *last = slice_key_at(slice, sheet->first + sheet->count - 1);
    if (!last)
        return;
    json_open_object(writer, NULL);
    json_write_text(writer, "name", slice->name);
    json_open_list(writer, "keys");
    for (const struct slice_key *key = first ? first : slice->keys; key <= last; key++) {
        struct slice_key moved = *key;
        moved.frame = max_int(key->frame - sheet->first, 0);
        write_slice_key(writer, slice, moved, sheet->scale);
    }
    json_close_container(writer);
    json_close_container(writer);
}

static void write_new(struct json_writer *writer, const struct sheet_description *sheet)
{
    json_open_object(writer, NULL);
    json_open_list(writer, "frames");
    for (int index = 0; index < sheet->count; index++)
        write_frame(writer, sheet, index);
    json_close_container(writer);
    json_open_object(writer, "meta");
    json_write_text(writer, "app", "wick");
    json_write_flag(writer, ATLAS_MARK, true);
    json_write_text(writer, "image", sheet->image);
    json_write_text(writer, "format", format_name(sheet->format));
    json_open_object(writer, "size");
    json_keep_on_one_line(writer);
    write_size(writer, sheet->size, sheet->scale);
    json_write_text(writer, "scale", "1");
    json_open_list(writer, "frameTags");
    for (int i = 0; i < sheet->timeline.tag_count; i++)
        write_tag(writer, sheet, sheet->timeline.tags[i]);
    json_close_container(writer);
    json_open_list(writer, "slices");
    for (int i = 0; i < sheet->timeline.slice_count; i++)
        write_slice(writer, sheet, &sheet->timeline.slices[i]);
    json_close_container(writer);
    json_close_container(writer);
    json_close_container(writer);
}

/* ---- A copy of the input's description ---- */

/* Whether the numbers under this member of an object are pixels. A slice's pivot is, but a frame's
 * is a fraction of its size. */
static bool holds_pixels(const cJSON *object, const cJSON *member)
{
    static const char *const keys[] = {"frame",   "spriteSourceSize", "sourceSize", "size",
                                       "bounds",  "center",           "vertices",   "verticesUV",
                                       "borders", "scale9Borders",    NULL};
    if (!member->string || !member->child || json_member(member, "frame"))
        return false;
    return text_find(member->string, keys) >= 0 ||
           (text_same(member->string, "pivot") && json_member(object, "bounds"));
}

/* The depth of the recursion is bounded by JSON_MAX_DEPTH. */
static void copy_node(struct json_writer *writer, const cJSON *node, int scale, bool is_pixels)
{
    if (is_pixels && scale > 1 && cJSON_IsNumber(node) && fabs(node->valuedouble) <= INT_MAX) {
        json_write_number(writer, node->string, node->valuedouble * scale);
    } else if (scale == 1 || !node->child) {
        json_write_node(writer, node->string, node);
    } else {
        (cJSON_IsArray(node) ? json_open_list : json_open_object)(writer, node->string);
        for (const cJSON *child = node->child; child; child = child->next)
            copy_node(writer, child, scale, is_pixels || holds_pixels(node, child));
        json_close_container(writer);
    }
}

/* Whether a member must not be copied: it is written anew, or it names a file that belongs with the
 * input alone. The other sheets of a set keep their names only if this one does. */
static bool is_outdated(const struct sheet_description *sheet, const cJSON *object, const char *key)
{
    static const char *const keys[] = {"image", "normalMap", "normal_map", ATLAS_MARK, NULL};
    if (!text_same(key, "related_multi_packs"))
        return text_find(key, keys) >= 0;
    const char *image = cJSON_GetStringValue(json_member(object, "image"));
    return !image || strcmp(path_name(image), sheet->image) != 0;
}

/* Copies the members of "meta", or of one of Phaser's textures. `object` may be NULL. */
static void copy_image_members(struct json_writer *writer, const struct sheet_description *sheet,
                               const cJSON *object)
{
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
        if (text_same(member->string, "format"))
            json_write_text(writer, member->string, format_name(sheet->format));
        else if (!is_outdated(sheet, object, member->string))
            copy_node(writer, member, sheet->scale, holds_pixels(object, member));
    }
}

static void write_copy(struct json_writer *writer, const struct sheet_description *sheet)
{
    const cJSON *root = sheet->atlas->json->root, *texture = sheet->atlas->texture;
    json_open_object(writer, NULL);
    for (const cJSON *member = root->child; member; member = member->next) {
        if (texture && member == json_member(root, "textures")) {
            json_open_list(writer, member->string);
            json_open_object(writer, NULL);
            json_write_text(writer, "image", sheet->image);
            copy_image_members(writer, sheet, texture);
            json_close_container(writer);
            json_close_container(writer);
        } else if (!text_same(member->string, "meta")) {
            copy_node(writer, member, sheet->scale, false);
        }
    }
    json_open_object(writer, "meta");
    if (!texture)
        json_write_text(writer, "image", sheet->image);
    copy_image_members(writer, sheet, json_member(root, "meta"));
    json_write_flag(writer, ATLAS_MARK, true);
    json_close_container(writer);
    json_close_container(writer);
}

void atlas_write(struct json_writer *writer, const struct sheet_description *sheet)
{
    (sheet->atlas && sheet->atlas->json ? write_copy : write_new)(writer, sheet);
}
