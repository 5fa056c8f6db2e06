/* LDtk's projects, one level at a time. The picture is that of LDtk's own export of the level: its
 * background, and then every layer that has tiles. Entities are not drawn. */
#include "document/level/builder.h"

#include "base/maths.h"
#include "base/rect.h"
#include "document/name_list.h"

#include <math.h>
#include <string.h>

static const struct level_layer plain_layer = {1, {{255, 255, 255}, 255}};

/* The item of a list whose `key` is that number. */
static struct node find_by_number(struct node list, const char *key, struct node number)
{
    FOR_EACH_NODE(item, list)
        if (number.json && node_integer(node_member(item, key), -1) == node_integer(number, 0))
            return item;
    return (struct node){list.file};
}

/* A list of two numbers. */
static wick_vector read_pair(struct node pair)
{
    return (wick_vector){node_number(node_first(pair), 0),
                         node_number(node_next(node_first(pair)), 0)};
}

static void stamp_in_box(struct node node, int layer, const struct level_tile *tile,
                         wick_vector corner, wick_vector size)
{
    if (tile)
        builder_add_stamp(node, layer,
                          builder_place(node.file->builder, tile,
                                        placement_in_box(corner.x, corner.y, size.x, size.y, 0)));
}

static const struct level_tile *plain_tile(struct node node, wick_size size, struct node color)
{
    struct level_image *image = builder_add_plain_image(
        node.file->builder, size, node_color(color, (struct rgba){.alpha = 255}));
    return builder_add_tile(node, image, (wick_rect){0, 0, size.width, size.height});
}

/* ---- The background ---- */

static void read_background_image(struct node project, struct node level, int group)
{
    struct level *built = project.file->builder->level;
    /* Its path is from the project's folder, even if the level has a file of its own. */
    struct level_image *image = builder_add_image(
        (struct node){project.file, node_member(level, "bgRelPath").json}, (struct rgba){0});
    const struct level_tile *tile =
        builder_add_tile(level, image, (wick_rect){0, 0, WICK_MAX_SIDE, WICK_MAX_SIDE});
    struct level_layer layer = plain_layer;
    layer.repeats_x = layer.repeats_y = node_is(node_member(level, "bgPos"), "Repeat");
    const int index = builder_add_layer(level, (struct layer){"_bg_image", group, true}, layer);
    if (!tile)
        return;
    const struct node position = node_member(level, "__bgPos");
    const wick_vector scale =
        layer.repeats_x ? (wick_vector){1, 1} : read_pair(node_member(position, "scale"));
    const wick_vector shown = read_pair(node_member(position, "topLeftPx")),
                      crop = read_pair(node_member(position, "cropRect"));
    const wick_vector size = {image->size.width * scale.x, image->size.height * scale.y};
    /* A repeating image has its pivot on the level's. */
    const wick_vector corner =
        layer.repeats_x
            ? (wick_vector){clamp_double(node_number(node_member(level, "bgPivotX"), 0), 0, 1) *
                                (built->bounds.width - size.x),
                            clamp_double(node_number(node_member(level, "bgPivotY"), 0), 0, 1) *
                                (built->bounds.height - size.y)}
            : (wick_vector){shown.x - crop.x * scale.x, shown.y - crop.y * scale.y};
    stamp_in_box(level, index, tile, corner, size);
}

static void read_background(struct node project, struct node level)
{
    const wick_rect bounds = project.file->builder->level->bounds;
    const bool is_exported = node_integer(node_member(project, "exportLevelBg"), 1);
    const int group = builder_add_layer(level, (struct layer){"_bg", -1, is_exported}, plain_layer);
    const int color =
        builder_add_layer(level, (struct layer){"_bg_color", group, true}, plain_layer);
    stamp_in_box(level, color,
                 plain_tile(level, (wick_size){bounds.width, bounds.height},
                            node_member(level, "__bgColor")),
                 (wick_vector){0}, (wick_vector){bounds.width, bounds.height});
    if (node_text(node_member(level, "bgRelPath")))
        read_background_image(project, level, group);
}

/* ---- Layers ---- */

/* One layer of the level, and what the project says of all layers of its kind. */
struct ldtk_layer {
    struct node node, definition, tileset;
    int index, grid;
    wick_vector offset;
};

static void read_tiles(const struct ldtk_layer *layer, struct node list)
{
    /* LDtk's built-in icons have no file, and are not the game's art. */
    if (!node_first(list).json || node_text(node_member(layer->tileset, "embedAtlas")))
        return;
    if (!node_text(node_member(layer->tileset, "relPath")))
        node_fault(layer->node, WICK_ERROR_DATA,
                   "the layer has tiles, but its tile set is missing or has no image");
    struct level_image *image =
        builder_add_image(node_member(layer->tileset, "relPath"), (struct rgba){0});
    const int side = node_extent(layer->tileset, "tileGridSize");
    /* A tile of another size than the cell is lined up with it by this point. */
    const wick_vector pivot = {node_number(node_member(layer->definition, "tilePivotX"), 0),
                               node_number(node_member(layer->definition, "tilePivotY"), 0)};
    FOR_EACH_NODE(item, list) {
        const wick_vector source = read_pair(node_member(item, "src")),
                          cell = read_pair(node_member(item, "px"));
        const struct level_tile *tile =
            builder_add_tile(item, image, (wick_rect){(int)source.x, (int)source.y, side, side});
        if (!tile)
            return;
        const unsigned flips =
            (unsigned)node_integer(node_member(item, "f"), 0) & (FLIP_X | FLIP_Y);
        const double spare = layer->grid - side;
        struct stamp stamp = builder_place(
            item.file->builder, tile,
            placement_in_box(
                layer->offset.x + cell.x + spare * (flips & FLIP_X ? 1 - pivot.x : pivot.x),
                layer->offset.y + cell.y + spare * (flips & FLIP_Y ? 1 - pivot.y : pivot.y),
                tile->source.width, tile->source.height, flips));
        stamp.opacity =
            (uint8_t)(clamp_double(node_number(node_member(item, "a"), 1), 0, 1) * 255 + 0.5);
        builder_add_stamp(item, layer->index, stamp);
    }
}

static void read_values(const struct ldtk_layer *layer, struct int_grid *grid)
{
    struct builder *builder = layer->node.file->builder;
    const struct node list = node_member(layer->definition, "intGridValues");
    struct int_grid_value *values =
        builder_allocate(builder, (size_t)cJSON_GetArraySize(list.json), sizeof *values);
    grid->values = values;
    FOR_EACH_NODE(item, list) {
        const struct node group =
            find_by_number(node_member(layer->definition, "intGridValuesGroups"), "uid",
                           node_member(item, "groupUid"));
        struct int_grid_value *value = &values[grid->value_count++];
        value->number = node_integer(node_member(item, "value"), 0);
        value->name = builder_add_name(builder, &builder->level->values,
                                       node_text(node_member(item, "identifier")));
        value->group = builder_add_name(builder, &builder->level->values,
                                        node_text(node_member(group, "identifier")));
    }
}

/* An IntGrid with no tiles shows its values' colours, when it is asked for by name. */
static void stamp_values(const struct ldtk_layer *layer, const struct int_grid *grid)
{
    FOR_EACH_NODE(item, node_member(layer->definition, "intGridValues")) {
        const struct level_tile *tile =
            plain_tile(item, (wick_size){layer->grid, layer->grid}, node_member(item, "color"));
        const int number = node_integer(node_member(item, "value"), 0);
        for (int i = 0; i < grid->columns * grid->rows; i++)
            if (grid->cells[i] == number)
                builder_add_stamp(
                    item, layer->index,
                    (struct stamp){tile, NULL, grid->first_cell.x + i % grid->columns * layer->grid,
                                   grid->first_cell.y + i / grid->columns * layer->grid,
                                   .opacity = 255});
    }
}

static void read_int_grid(const struct ldtk_layer *layer)
{
    struct builder *builder = layer->node.file->builder;
    const struct node list = node_member(layer->node, "intGridCsv");
    struct int_grid grid = {{(int)layer->offset.x, (int)layer->offset.y, layer->grid, layer->grid},
                            node_extent(layer->node, "__cWid"),
                            node_extent(layer->node, "__cHei")};
    const int count = cJSON_GetArraySize(list.json);
    if (count != (int64_t)grid.columns * grid.rows ||
        (int64_t)max_int(grid.columns, grid.rows) * layer->grid > LEVEL_MAX_COORDINATE)
        node_fault(layer->node, WICK_ERROR_DATA,
                   "the IntGrid does not have the %dx%d cells that its size needs", grid.columns,
                   grid.rows);
    int *cells = builder_allocate(builder, (size_t)count, sizeof *cells);
    grid.cells = cells;
    FOR_EACH_NODE(item, list)
        *cells++ = node_integer(item, 0);
    read_values(layer, &grid);
    if (node_failed(list))
        return;
    builder->level->layers[layer->index].grid = grid;
    if (!layer->tileset.json)
        stamp_values(layer, &grid);
}

static struct level_object *read_entity(const struct ldtk_layer *layer, struct node entity)
{
    struct builder *builder = entity.file->builder;
    struct level_object *object = builder_allocate(builder, 1, sizeof *object);
    wick_vector *outline = builder_allocate(builder, 4, sizeof *outline);
    if (!object || !outline)
        return NULL;
    const wick_vector position = read_pair(node_member(entity, "px")),
                      pivot = read_pair(node_member(entity, "__pivot"));
    const double width = node_number(node_member(entity, "width"), 0),
                 height = node_number(node_member(entity, "height"), 0);
    const struct placement box =
        placement_in_box(layer->offset.x + position.x - pivot.x * width,
                         layer->offset.y + position.y - pivot.y * height, width, height, 0);
    for (int corner = 0; corner < 4; corner++)
        outline[corner] = placement_at(box, corner % 3 != 0, corner >= 2);
    *object = (struct level_object){
        .class_name = builder_copy(builder, node_text(node_member(entity, "__identifier"))),
        .center = placement_at(box, 0.5, 0.5),
        .outline = outline,
        .outline_count = 4};
    FOR_EACH_NODE(field, node_member(entity, "fieldInstances"))
        object->properties =
            builder_add_property(node_member(field, "__identifier"), node_member(field, "__value"),
                                 false, object->properties);
    return object;
}

static void read_layer(struct node definitions, struct node node)
{
    struct builder *builder = node.file->builder;
    struct ldtk_layer layer = {
        node,
        find_by_number(node_member(definitions, "layers"), "uid", node_member(node, "layerDefUid")),
        find_by_number(node_member(definitions, "tilesets"), "uid",
                       node_member(node, "__tilesetDefUid")),
        .grid = min_int(node_extent(node, "__gridSize"), WICK_MAX_SIDE),
        .offset = {node_number(node_member(node, "__pxTotalOffsetX"), 0),
                   node_number(node_member(node, "__pxTotalOffsetY"), 0)}};
    const bool is_int_grid = node_is(node_member(node, "__type"), "IntGrid");
    struct level_layer settings = plain_layer;
    settings.opacity = clamp_double(node_number(node_member(node, "__opacity"), 1), 0, 1);
    /* LDtk exports a layer whether or not its eye is open in the editor. */
    const struct layer name = {node_text(node_member(node, "__identifier")), -1,
                               !is_int_grid || layer.tileset.json};
    if ((layer.index = builder_add_layer(node, name, settings)) < 0)
        return;
    read_tiles(&layer, node_member(node, "autoLayerTiles"));
    read_tiles(&layer, node_member(node, "gridTiles"));
    if (is_int_grid) {
        builder->level->cell = (wick_size){layer.grid, layer.grid};
        read_int_grid(&layer);
    }
    const struct level_object **link = &builder->level->layers[layer.index].objects;
    FOR_EACH_NODE(entity, node_member(node, "entityInstances")) {
        struct level_object *object = read_entity(&layer, entity);
        *link = object;
        link = object ? &object->next : link;
    }
}

/* The file lists them from the top down. */
static void read_layers(struct node definitions, struct node list)
{
    size_t count = 0;
    struct node *layers =
        builder_allocate(list.file->builder, (size_t)cJSON_GetArraySize(list.json), sizeof *layers);
    FOR_EACH_NODE(node, list)
        layers[count++] = node;
    while (count && !node_failed(list))
        read_layer(definitions, layers[--count]);
}

/* ---- Choosing a level ---- */

/* Calls `visit` on each level of each world, and returns the first for which it is true. */
static struct node find_level(struct node project, bool (*visit)(struct node level))
{
    FOR_EACH_NODE(level, node_member(project, "levels"))
        if (visit(level))
            return level;
    FOR_EACH_NODE(world, node_member(project, "worlds"))
        FOR_EACH_NODE(level, node_member(world, "levels"))
            if (visit(level))
                return level;
    return (struct node){project.file};
}

static const char *level_name(struct node level)
{
    const char *name = node_text(node_member(level, "identifier"));
    if (!name)
        node_fault(level, WICK_ERROR_DATA, "the level has no name");
    return name ? name : "";
}

/* The document's `part` is LEVEL or LEVEL/LAYER. */
static bool is_wanted(struct node level)
{
    const char *rest = text_after(level.file->builder->document->part, level_name(level));
    return rest && (!*rest || *rest == '/');
}

/* True once that fails. */
static bool list_level(struct node level)
{
    struct builder *builder = level.file->builder;
    if (!path_list_add(builder->document->context, &builder->document->pictures,
                       builder_copy(builder, level_name(level))))
        node_fault(level, WICK_ERROR_MEMORY, "out of memory");
    return node_failed(level);
}

static bool is_any(struct node level)
{
    return level.json;
}

/* Leaves in the document's `part` only the name of a layer, if there is one. */
static struct node choose_level(struct node project)
{
    struct document *document = project.file->builder->document;
    const char *wanted = document->part;
    const struct node found = wanted ? find_level(project, is_wanted) : (struct node){project.file};
    if (found.json) {
        const char *rest = wanted + strlen(level_name(found));
        document->part = *rest ? rest + 1 : NULL;
        list_level(found);
        return found;
    }
    find_level(project, list_level);
    if (document->pictures.count == 1)
        return find_level(project, is_any);
    struct name_list names = {""};
    for (size_t i = 0; i < document->pictures.count; i++)
        name_list_add(&names, document->pictures.items[i]);
    const struct node file = {project.file};
    if (!document->pictures.count)
        node_fault(file, WICK_ERROR_DATA,
                   node_member(project, "layerInstances").json
                       ? "is one level of an LDtk project, without its tile sets; name the .ldtk "
                         "file, with #LEVEL after it"
                       : "is not an LDtk project, or has no levels");
    else if (wanted)
        node_fault(file, WICK_ERROR_DATA, "has no level \"%s\"; it has %s", wanted,
                   name_list_finish(&names));
    else
        node_fault(file, WICK_ERROR_DATA,
                   "has several levels; put # and one of these after its name: %s",
                   name_list_finish(&names));
    return file;
}

static void read_project(struct node project)
{
    struct builder *builder = project.file->builder;
    struct level *built = builder->level;
    struct node level = choose_level(project);
    if (node_text(node_member(level, "externalRelPath")))
        level = builder_open(node_member(level, "externalRelPath"));
    built->bounds = (wick_rect){0, 0, node_extent(level, "pxWid"), node_extent(level, "pxHei")};
    if (builder->status == WICK_OK)
        builder->status = size_validate(built->bounds.width, built->bounds.height, level.file->path,
                                        builder->report);
    if (builder->status != WICK_OK)
        return;
    const int grid = max_int(node_integer(node_member(project, "defaultGridSize"), 16), 1);
    built->cell = (wick_size){grid, grid};
    const struct node definitions = node_member(project, "defs");
    FOR_EACH_NODE(entity, node_member(definitions, "entities"))
        builder_add_name(builder, &built->classes, node_text(node_member(entity, "identifier")));
    read_background(project, level);
    read_layers(definitions, node_member(level, "layerInstances"));
}

static bool probe(const char *path, const uint8_t *start, size_t count)
{
    char text[DOCUMENT_PROBE_BYTES + 1];
    return text_ends_with(path, ".ldtk") ||
           (builder_peek(start, count, text) == '{' && strstr(text, "\"LDtk"));
}

static wick_status open_project(struct document *document, wick_report *report)
{
    return builder_run(document, read_project, report);
}

const struct document_reader ldtk_reader = {
    .name = "LDtk",
    .extensions = (const char *const[]){".ldtk", NULL},
    .probe = probe,
    .reads_other_files = true,
    .holds_pictures = true,
    .state_bytes = sizeof(struct level),
    .open = open_project,
    .draw = level_draw,
    .close = level_close,
};
