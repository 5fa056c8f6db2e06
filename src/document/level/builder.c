#include "document/level/builder.h"

#include "base/file.h"
#include "base/path.h"
#include "base/rect.h"
#include "document/level/kept_trees.h"
#include "document/level/xml.h"
#include "fields/json.h"
#include "fields/utf8.h"

#include <math.h>

enum {
    MAX_FILE_BYTES = 256 << 20,
    MAX_FILE_VALUES = 20000000,
    MAX_LAYERS = 65536,
    MAX_ANIMATION_FRAMES = 1000,
    LONGEST_COMMON_LOOP = 60000 /* in milliseconds */
};

static void *unless_no_memory(struct builder *builder, void *block)
{
    if (!block && builder->status == WICK_OK)
        builder->status = report_no_memory(builder->report, builder->document->path);
    return block;
}

void *builder_allocate(struct builder *builder, size_t count, size_t size)
{
    return unless_no_memory(builder, arena_get(&builder->document->arena, count, size));
}

const char *builder_copy(struct builder *builder, const char *text)
{
    return text ? unless_no_memory(builder, arena_format(&builder->document->arena, "%s", text))
                : NULL;
}

/* ---- Files ---- */

static char first_character(const char *text)
{
    text += utf8_mark_bytes(text);
    return text[strspn(text, " \t\r\n")];
}

char builder_peek(const uint8_t *start, size_t count, char text[DOCUMENT_PROBE_BYTES + 1])
{
    count = count < DOCUMENT_PROBE_BYTES ? count : DOCUMENT_PROBE_BYTES;
    memcpy(text, start, count);
    text[count] = '\0';
    return first_character(text);
}

static wick_status read_own_file(struct input *input, struct file_bytes *text, wick_report *report)
{
    if (input_holds(input, MAX_FILE_BYTES + 1))
        return report_fault(report, WICK_ERROR_LIMIT, input->path, "is past the limit of %d MiB",
                            MAX_FILE_BYTES >> 20);
    if (!input_peek_all(input))
        return input_fault(input, report);
    *text = (struct file_bytes){memory_zeroed(input->context, input->start_count + 1, 1),
                                input->start_count};
    if (!text->bytes)
        return report_no_memory(report, input->path);
    memcpy(text->bytes, input->start, text->count);
    return WICK_OK;
}

/* NULL for a NULL `root`. */
static const struct level_file *add_file(struct builder *builder, const char *path,
                                         const cJSON *root)
{
    struct level_file *file = root ? builder_allocate(builder, 1, sizeof *file) : NULL;
    if (!file)
        return NULL;
    *file = (struct level_file){builder, path, root, builder->files};
    builder->files = file;
    return file;
}

/* Takes over the file's bytes. */
static const struct level_file *parse_file(struct builder *builder, const char *path,
                                           struct file_bytes text)
{
    const bool is_json = first_character(text.bytes) == '{';
    const struct json_syntax syntax = (is_json ? json_parse_text : xml_parse_text)(
        &builder->scratch, path, text.bytes, text.count, MAX_FILE_VALUES, builder->report);
    memory_free(builder->document->context, text.bytes);
    builder->status = syntax.status;
    return add_file(builder, path, syntax.root);
}

const char *builder_resolve(struct node reference)
{
    struct builder *builder = reference.file->builder;
    const char *name = node_text(reference), *from = reference.file->path;
    if (!name)
        node_fault(reference, WICK_ERROR_DATA, "the name of a file is missing");
    if (!name || node_failed(reference))
        return NULL;
    const int folder = system_is_absolute(name) ? 0 : (int)path_folder_length(from);
    const char *path = arena_format(&builder->document->arena, "%.*s%s%s", folder, from,
                                    path_is_stream(name) ? "./" : "", name);
    if (!path_list_add(builder->document->context, &builder->document->files, path))
        return unless_no_memory(builder, NULL);
    /* A pipe or a device might never end. */
    if (system_file_facts(path).kind == FILE_REGULAR)
        return path;
    node_fault(reference, WICK_ERROR_FILE,
               "there is no file %s; put it back, or choose it again in the editor", path);
    return NULL;
}

struct node builder_open(struct node reference)
{
    struct builder *builder = reference.file->builder;
    const char *path = builder_resolve(reference);
    const struct level_file *file = path ? builder->files : NULL;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    struct file_bytes text;
    if (path && !file &&
        (builder->status = file_read_all(builder->document->context, path, MAX_FILE_BYTES, &text,
                                         builder->report)) == WICK_OK)
        file = parse_file(builder, path, text);
    return file ? (struct node){file, file->root} : (struct node){reference.file};
}

/* ---- Layers, stamps and properties ---- */

int builder_add_layer(struct node node, struct layer name, struct level_layer layer)
{
    struct builder *builder = node.file->builder;
    struct level *level = builder->level;
    wick_context *context = builder->document->context;
    const size_t index = (size_t)builder->document->layer_count;
    if (index == MAX_LAYERS)
        node_fault(node, WICK_ERROR_LIMIT, "is past the limit of %d layers", MAX_LAYERS);
    name.name = builder_copy(builder, name.name ? name.name : "");
    struct layer *names =
        memory_grow(context, level->names, &level->name_capacity, index + 1, sizeof *names);
    if (unless_no_memory(builder, names))
        builder->document->layers = level->names = names;
    struct level_layer *layers =
        memory_grow(context, level->layers, &level->layer_capacity, index + 1, sizeof *layers);
    if (unless_no_memory(builder, layers))
        level->layers = layers;
    if (!names || !layers || node_failed(node))
        return -1;
    names[index] = name;
    layers[index] = layer;
    return builder->document->layer_count++;
}

void builder_add_stamp(struct node node, int index, struct stamp stamp)
{
    struct builder *builder = node.file->builder;
    if (builder->level->stamp_count == LEVEL_MAX_TILES)
        node_fault(node, WICK_ERROR_LIMIT, "is past the limit of 2^24 tiles in a level");
    if (builder->status != WICK_OK)
        return;
    struct level_layer *layer = &builder->level->layers[index];
    struct stamp *stamps =
        memory_grow(builder->document->context, layer->stamps, &layer->stamp_capacity,
                    layer->stamp_count + 1, sizeof stamp);
    if (!unless_no_memory(builder, stamps))
        return;
    layer->stamps = stamps;
    stamps[layer->stamp_count++] = stamp;
    builder->level->stamp_count++;
}

static bool same_point(wick_vector a, wick_vector b)
{
    return a.x == b.x && a.y == b.y;
}

struct stamp builder_place(struct builder *builder, const struct level_tile *tile,
                           struct placement placement)
{
    const wick_vector across = placement.across, down = placement.down;
    const unsigned flips = (across.x + down.x < 0 ? FLIP_X : 0) |
                           (across.y + down.y < 0 ? FLIP_Y : 0) |
                           (across.x == 0 ? FLIP_DIAGONAL : 0);
    const wick_rect box = stamp_bounds(&(struct stamp){tile, &placement});
    /* A pixel is drawn if its centre is covered, so a tile between pixels moves to the nearest. */
    const wick_vector corner =
        placement_at(placement, across.x + across.y < 0, down.x + down.y < 0);
    struct stamp stamp = {
        tile,           NULL, box.x + (corner.x - box.x >= 0.5), box.y + (corner.y - box.y >= 0.5),
        (uint8_t)flips, 255};
    const struct placement unscaled = stamp_placement(&stamp);
    if (same_point(across, unscaled.across) && same_point(down, unscaled.down) && !rect_empty(box))
        return stamp;
    struct placement *kept = builder_allocate(builder, 1, sizeof *kept);
    if (kept)
        *kept = placement;
    stamp.placement = kept;
    return stamp;
}

const char *builder_add_name(struct builder *builder, const struct level_name **names,
                             const char *text)
{
    if (text && *names && strcmp((*names)->text, text) == 0)
        return (*names)->text;
    const char *copy = builder_copy(builder, text);
    struct level_name *name = copy ? builder_allocate(builder, 1, sizeof *name) : NULL;
    if (!name)
        return NULL;
    *name = (struct level_name){copy, *names};
    *names = name;
    return copy;
}

const struct level_property *builder_add_property(struct node name, struct node value,
                                                  bool is_color,
                                                  const struct level_property *others)
{
    struct builder *builder = name.file->builder;
    const char *text = cJSON_IsBool(value.json) ? (cJSON_IsTrue(value.json) ? "true" : "false")
                       : value.json             ? value.json->valuestring
                                                : NULL;
    struct level_property *property =
        node_text(name) && text && *text ? builder_allocate(builder, 1, sizeof *property) : NULL;
    if (!property)
        return others;
    /* Tiled puts a colour's alpha first. */
    char color[sizeof "#rrggbb"];
    if (is_color && strlen(text) == sizeof "#aarrggbb" - 1) {
        snprintf(color, sizeof color, "#%.6s", text + 3);
        text = color;
    }
    const struct json_node *place = (const struct json_node *)value.json;
    *property = (struct level_property){builder_copy(builder, node_text(name)),
                                        builder_copy(builder, text),
                                        {value.file->path, NULL, place->line, place->column},
                                        others};
    property->where.place = property->name;
    return property;
}

/* ---- Finishing ---- */

/* The first place at or before `start` that is a whole number of steps from `position`. */
static int step_back_to(int start, int position, int step)
{
    return start - ((start - position) % step + step) % step;
}

static void repeat_stamp(struct node root, int index)
{
    struct level *level = root.file->builder->level;
    struct level_layer *layer = &level->layers[index];
    const wick_rect first = stamp_bounds(layer->stamps), bounds = level->bounds;
    const int left = layer->repeats_x ? step_back_to(bounds.x, first.x, first.width) : first.x;
    const int top = layer->repeats_y ? step_back_to(bounds.y, first.y, first.height) : first.y;
    const int right = layer->repeats_x ? bounds.x + bounds.width : left + 1;
    const int bottom = layer->repeats_y ? bounds.y + bounds.height : top + 1;
    struct stamp stamp = layer->stamps[--layer->stamp_count];
    for (stamp.y = top; stamp.y < bottom && !node_failed(root); stamp.y += first.height)
        for (stamp.x = left; stamp.x < right; stamp.x += first.width)
            builder_add_stamp(root, index, stamp);
}

static void finish_layer(struct node root, int index)
{
    struct builder *builder = root.file->builder;
    struct level_layer *layer = &builder->level->layers[index];
    if ((layer->repeats_x || layer->repeats_y) && layer->stamp_count)
        repeat_stamp(root, index);
    layer->run_bounds =
        builder_allocate(builder, layer->stamp_count / STAMPS_IN_A_RUN + 1, sizeof(wick_rect));
    for (size_t i = 0; layer->run_bounds && i < layer->stamp_count; i++) {
        wick_rect *run = &layer->run_bounds[i / STAMPS_IN_A_RUN];
        *run = rect_union(*run, stamp_bounds(&layer->stamps[i]));
    }
}

static int tile_loop_length(const struct level_tile *tile)
{
    return tile->frames[tile->frame_count - 1].end;
}

/* After how long every animated tile is back at its start, or else the longest one's length. */
static int common_loop_length(const struct level *level)
{
    int common = 1, longest = 0;
    for (const struct level_tile *tile = level->animated; tile; tile = tile->next_animated) {
        const int step = common;
        while (common <= LONGEST_COMMON_LOOP && common % tile_loop_length(tile))
            common += step;
        longest = max_int(longest, tile_loop_length(tile));
    }
    return common <= LONGEST_COMMON_LOOP ? common : longest;
}

/* The level has a new frame whenever any of its tiles does. */
static void finish_timeline(struct builder *builder)
{
    struct timeline *timeline = &builder->document->timeline;
    *timeline = (struct timeline){.frame_count = 1};
    double *durations = builder->level->animated
                            ? builder_allocate(builder, MAX_ANIMATION_FRAMES, sizeof *durations)
                            : NULL;
    if (!durations)
        return;
    const int length = common_loop_length(builder->level);
    int count = 0;
    for (int time = 0; time < length && count < MAX_ANIMATION_FRAMES; count++) {
        int shortest = length - time;
        for (const struct level_tile *tile = builder->level->animated; tile;
             tile = tile->next_animated)
            shortest =
                min_int(shortest, tile_frame_at(tile, time)->end - time % tile_loop_length(tile));
        durations[count] = shortest;
        time += shortest;
    }
    *timeline = (struct timeline){count, durations};
}

static void finish(struct node root)
{
    struct builder *builder = root.file->builder;
    const wick_rect bounds = builder->level->bounds;
    builder->status =
        size_validate(bounds.width, bounds.height, builder->document->path, builder->report);
    builder->document->info = (struct image_info){bounds.width, bounds.height, WICK_RGBA8};
    for (int i = 0; i < builder->document->layer_count && !node_failed(root); i++)
        finish_layer(root, i);
    finish_timeline(builder);
}

static const struct level_file *open_own_file(struct builder *builder)
{
    struct document *document = builder->document;
    const cJSON *kept = kept_trees_find(document->context, document->input);
    if (kept)
        return add_file(builder, document->path, kept);
    struct file_bytes text = {0};
    builder->status = read_own_file(document->input, &text, builder->report);
    const struct level_file *file = text.bytes ? parse_file(builder, document->path, text) : NULL;
    /* A map is one picture, so keeping those of a whole batch would only use up memory. */
    if (file && document->reader == &ldtk_reader &&
        !kept_trees_add(&builder->scratch, document->input, file->root))
        return unless_no_memory(builder, NULL);
    return file;
}

wick_status builder_run(struct document *document, void (*read)(struct node root),
                        wick_report *report)
{
    struct builder builder = {document->state, document, report, .scratch = {document->context}};
    builder.level->document = document;
    kept_trees_hold(document->context);
    const struct level_file *file = open_own_file(&builder);
    if (file)
        read((struct node){file, file->root});
    if (file && builder.status == WICK_OK)
        finish((struct node){file});
    arena_free(&builder.scratch);
    kept_trees_release(document->context);
    return builder.status;
}
