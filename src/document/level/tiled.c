/* Tiled's orthogonal maps, as XML (.tmx) or JSON (.tmj). The picture is that of Tiled's own
 * tmxrasterizer 1.8: it grows to hold the layers' offsets, and has no background colour. */
#include "document/level/tiled.h"

#include "base/maths.h"
#include "base/rect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_TILES = 16,   /* an infinite map grows by squares of this side */
    MAX_CELLS = 1 << 28 /* in all layers together, the empty ones included */
};

struct tiled_map {
    struct level *level;
    struct tiled_tilesets tilesets;
    bool is_infinite;
    int order_x, order_y; /* 1 or -1: the way that rows, and the cells in them, are drawn */
    size_t cell_count;
    wick_rect cells;                       /* that the picture covers */
    wick_vector least_offset, most_offset; /* of all layers but groups */
};

/* What a group hands down to its layers. */
struct inherited {
    int parent;
    wick_vector offset;
    struct level_layer layer;
};

/* ---- Tile layers ---- */

/* A cell that is not empty. Its column and row are multiplied by the map's order. */
struct cell {
    int column, row;
    uint32_t id;
};

struct cell_list {
    struct cell *items;
    size_t count, capacity;
};

static int compare_cells(const void *left, const void *right)
{
    const struct cell *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void add_cell(struct tiled_map *map, struct node holder, struct cell_list *list,
                     struct cell cell)
{
    if (list->count == LEVEL_MAX_TILES)
        node_fault(holder, WICK_ERROR_LIMIT, "is past the limit of 2^24 tiles in a level");
    struct cell *items = memory_grow(map->level->document->context, list->items, &list->capacity,
                                     list->count + 1, sizeof cell);
    if (!items) {
        node_fault(holder, WICK_ERROR_MEMORY, "out of memory");
        return;
    }
    list->items = items;
    items[list->count++] =
        (struct cell){cell.column * map->order_x, cell.row * map->order_y, cell.id};
    const wick_rect chunk = {cell.column & -CHUNK_TILES, cell.row & -CHUNK_TILES, CHUNK_TILES,
                             CHUNK_TILES};
    if (map->is_infinite)
        map->cells = rect_union(map->cells, chunk);
}

/* `holder` is a finite map's layer, or a chunk of an infinite one's. */
static void gather_cells(struct tiled_map *map, struct node layer, struct node holder,
                         struct cell_list *list)
{
    const wick_rect area = {node_integer(node_member(holder, "x"), 0),
                            node_integer(node_member(holder, "y"), 0), node_extent(holder, "width"),
                            node_extent(holder, "height")};
    if (rect_area(area) > MAX_CELLS - map->cell_count)
        node_fault(holder, WICK_ERROR_LIMIT, "is past the limit of 2^28 cells in a level");
    uint32_t *ids = node_failed(holder) ? NULL : tiled_read_cells(layer, holder, rect_area(area));
    if (!ids)
        return;
    map->cell_count += rect_area(area);
    const uint32_t *id = ids;
    for (int row = 0; row < area.height && !node_failed(holder); row++)
        for (int column = 0; column < area.width; column++, id++)
            if (*id)
                add_cell(map, holder, list, (struct cell){area.x + column, area.y + row, *id});
    memory_free(map->level->document->context, ids);
}

static void stamp_cell(const struct tiled_map *map, struct node layer, int index, struct cell cell,
                       wick_vector offset)
{
    const int place[2] = {cell.column * map->order_x, cell.row * map->order_y};
    const struct tiled_tile tile = tiled_find_tile(&map->tilesets, cell.id, layer, place);
    if (!tile.tile || map->level->document->only_lists)
        return;
    const wick_size grid = map->level->cell;
    const wick_size size = tile.tileset->fills_grid
                               ? grid
                               : (wick_size){tile.tile->source.width, tile.tile->source.height};
    const wick_vector corner = {offset.x + (double)place[0] * grid.width,
                                offset.y + (place[1] + 1.0) * grid.height};
    builder_add_stamp(layer, index,
                      builder_place(layer.file->builder, tile.tile,
                                    tiled_place(tile, corner, size.width, size.height)));
}

static void read_tile_layer(struct tiled_map *map, struct node layer, int index, wick_vector offset)
{
    struct cell_list list = {0};
    const struct node chunks = node_member(layer, "chunks");
    FOR_EACH_NODE(chunk, chunks)
        gather_cells(map, layer, chunk, &list);
    if (!chunks.json && !map->is_infinite)
        gather_cells(map, layer, layer, &list);
    /* The order shows where tiles are larger than their cells. */
    if (list.count && (chunks.json || map->order_x < 0 || map->order_y < 0))
        qsort(list.items, list.count, sizeof *list.items, compare_cells);
    for (size_t i = 0; i < list.count && !node_failed(layer); i++)
        stamp_cell(map, layer, index, list.items[i], offset);
    memory_free(map->level->document->context, list.items);
}

/* ---- Other layers ---- */

static void read_image_layer(struct tiled_map *map, struct node node, int index, wick_vector offset)
{
    if (!node_text(node_member(node, "image")))
        return;
    struct level_image *image =
        builder_add_image(node_member(node, "image"),
                          node_color(node_member(node, "transparentcolor"), (struct rgba){0}));
    const struct level_tile *tile =
        builder_add_tile(node, image, (wick_rect){0, 0, WICK_MAX_SIDE, WICK_MAX_SIDE});
    if (!tile)
        return;
    struct level_layer *layer = &map->level->layers[index];
    layer->repeats_x = node_integer(node_member(node, "repeatx"), 0);
    layer->repeats_y = node_integer(node_member(node, "repeaty"), 0);
    const struct placement placement =
        placement_in_box(offset.x, offset.y, image->size.width, image->size.height, 0);
    builder_add_stamp(node, index, builder_place(node.file->builder, tile, placement));
}

static enum blend_mode read_mode(struct node node)
{
    static const char *const names[BLEND_MODE_COUNT + 1] = {
        "",           "multiply",    "screen",     "overlay",    "darken",
        "lighten",    "color-dodge", "color-burn", "hard-light", "soft-light",
        "difference", "exclusion",   "",           "",           "",
        "",           "add"};
    const int mode = node_text(node) ? text_find(node_text(node), names) : -1;
    return mode < 0 ? BLEND_NORMAL : (enum blend_mode)mode;
}

static struct inherited inherit(struct node node, struct inherited group)
{
    const struct rgba tint =
        node_color(node_member(node, "tintcolor"), (struct rgba){{255, 255, 255}, 255});
    for (int i = 0; i < 3; i++)
        group.layer.tint.channels[i] =
            (uint8_t)multiply_levels(group.layer.tint.channels[i], tint.channels[i]);
    group.layer.opacity *=
        clamp_double(node_number(node_member(node, "opacity"), 1), 0, 1) * tint.alpha / 255;
    /* Tiled does not hand a group's blend mode down to its layers. */
    group.layer.mode = read_mode(node_member(node, "mode"));
    group.offset.x += node_number(node_member(node, "offsetx"), 0);
    group.offset.y += node_number(node_member(node, "offsety"), 0);
    return group;
}

static void note_offset(struct tiled_map *map, wick_vector offset)
{
    map->least_offset =
        (wick_vector){fmin(map->least_offset.x, offset.x), fmin(map->least_offset.y, offset.y)};
    map->most_offset =
        (wick_vector){fmax(map->most_offset.x, offset.x), fmax(map->most_offset.y, offset.y)};
}

static void read_layers(struct tiled_map *map, struct node holder, struct inherited group)
{
    FOR_EACH_NODE(node, node_member(holder, "layers")) {
        struct inherited own = inherit(node, group);
        const struct layer name = {node_text(node_member(node, "name")), group.parent,
                                   node_integer(node_member(node, "visible"), 1)};
        const struct node type = node_member(node, "type");
        if (fmax(fabs(own.offset.x), fabs(own.offset.y)) > LEVEL_MAX_COORDINATE)
            node_fault(node, WICK_ERROR_LIMIT, "is offset by more than %d pixels",
                       LEVEL_MAX_COORDINATE);
        if ((own.parent = builder_add_layer(node, name, own.layer)) < 0)
            return;
        if (!node_is(type, "group"))
            note_offset(map, own.offset);
        if (node_is(type, "tilelayer"))
            read_tile_layer(map, node, own.parent, own.offset);
        else if (node_is(type, "objectgroup"))
            tiled_read_objects(node, &map->tilesets, own.parent, own.offset);
        else if (node_is(type, "imagelayer"))
            read_image_layer(map, node, own.parent, own.offset);
        else
            read_layers(map, node, own);
    }
}

/* ---- The map ---- */

static int compare_tilesets(const void *left, const void *right)
{
    const struct tiled_tileset *a = left, *b = right;
    return (a->first_id > b->first_id) - (a->first_id < b->first_id);
}

static void read_tilesets(struct node list, struct tiled_tilesets *tilesets)
{
    tilesets->items = builder_allocate(list.file->builder, (size_t)cJSON_GetArraySize(list.json),
                                       sizeof *tilesets->items);
    FOR_EACH_NODE(reference, list)
        tiled_read_tileset(reference, &tilesets->items[tilesets->count++]);
    if (tilesets->count)
        qsort(tilesets->items, tilesets->count, sizeof *tilesets->items, compare_tilesets);
}

/* The pixels of the map's cells; or a fault, if they are past the limits of a picture. */
static wick_rect cells_in_pixels(const struct tiled_map *map, struct node root)
{
    struct builder *builder = root.file->builder;
    const wick_rect cells = rect_empty(map->cells) ? (wick_rect){0, 0, 1, 1} : map->cells;
    const int64_t width = map->level->cell.width, height = map->level->cell.height;
    if (builder->status == WICK_OK)
        builder->status = size_validate(cells.width * width, cells.height * height, root.file->path,
                                        builder->report);
    if (llabs(cells.x * width) > LEVEL_MAX_COORDINATE ||
        llabs(cells.y * height) > LEVEL_MAX_COORDINATE)
        node_fault(root, WICK_ERROR_LIMIT, "has tiles more than %d pixels from its origin",
                   LEVEL_MAX_COORDINATE);
    if (node_failed(root))
        return (wick_rect){0};
    return (wick_rect){(int)(cells.x * width), (int)(cells.y * height), (int)(cells.width * width),
                       (int)(cells.height * height)};
}

static void refuse_other_kinds(struct node root)
{
    const struct node orientation = node_member(root, "orientation");
    const struct node type = node_member(root, "type");
    if (!orientation.json || (type.json && !node_is(type, "map")))
        node_fault((struct node){root.file}, WICK_ERROR_DATA,
                   "is not an image, or a map from Tiled");
    else if (!node_is(orientation, "orthogonal"))
        node_fault(
            orientation, WICK_ERROR_DATA,
            "the map is %.20s, and wick draws only orthogonal ones; use Export As Image in Tiled",
            node_is(orientation, "staggered") ? "staggered isometric"
            : node_text(orientation)          ? node_text(orientation)
                                              : "unknown");
}

static void read_map(struct node root)
{
    refuse_other_kinds(root);
    const char *order = node_text(node_member(root, "renderorder"));
    struct tiled_map map = {root.file->builder->level,
                            .is_infinite = node_integer(node_member(root, "infinite"), 0),
                            .order_x = order && strstr(order, "left") ? -1 : 1,
                            .order_y = order && strstr(order, "up") ? -1 : 1};
    map.level->cell = (wick_size){node_extent(root, "tilewidth"), node_extent(root, "tileheight")};
    if (!map.is_infinite)
        map.cells = (wick_rect){0, 0, node_extent(root, "width"), node_extent(root, "height")};
    if (rect_empty(cells_in_pixels(&map, root)))
        return;
    read_tilesets(node_member(root, "tilesets"), &map.tilesets);
    read_layers(&map, root, (struct inherited){-1, .layer = {1, {{255, 255, 255}, 255}}});
    const wick_rect area = cells_in_pixels(&map, root);
    if (!node_failed(root))
        map.level->bounds = rect_between(area.x + (int)floor(map.least_offset.x),
                                         area.y + (int)floor(map.least_offset.y),
                                         area.x + area.width + (int)ceil(map.most_offset.x),
                                         area.y + area.height + (int)ceil(map.most_offset.y));
}

static bool probe(const char *path, const uint8_t *start, size_t count)
{
    if (text_ends_with(path, ".tmx") || text_ends_with(path, ".tmj"))
        return true;
    char text[DOCUMENT_PROBE_BYTES + 1];
    const char first = builder_peek(start, count, text);
    return first == '<'
               ? strstr(text, "<map ") != NULL
               : first == '{' && (strstr(text, "\"infinite\"") || strstr(text, "\"tileheight\""));
}

static wick_status open_map(struct document *document, wick_report *report)
{
    return builder_run(document, read_map, report);
}

const struct document_reader tiled_reader = {
    .name = "Tiled",
    .extensions = (const char *const[]){".tmx", ".tmj", NULL},
    .probe = probe,
    .reads_other_files = true,
    .state_bytes = sizeof(struct level),
    .open = open_map,
    .draw = level_draw,
    .close = level_close,
};
