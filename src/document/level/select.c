/* Finding what a scene names in a level: its walls, and the objects that are lights. */
#include "document/level/model.h"

#include "base/polygon.h"
#include "base/rect.h"
#include "document/name_list.h"
#include "fields/parse.h"

#include <math.h>
#include <string.h>

static const char collision[] = "collision";

static bool is_named(const char *name, const char *wanted)
{
    return name && wanted && text_same(name, wanted);
}

static bool object_is_named(const struct level_object *object, const char *wanted)
{
    return is_named(object->class_name, wanted) || is_named(object->name, wanted);
}

static wick_vector in_picture(const struct level *level, wick_vector point)
{
    return (wick_vector){point.x - level->bounds.x, point.y - level->bounds.y};
}

/* ---- Names that the level lacks ---- */

static bool list_has(const struct level_name *names, const char *wanted)
{
    while (names && !is_named(names->text, wanted))
        names = names->next;
    return names;
}

static void offer_names(struct name_list *list, const struct level_name *names)
{
    for (; names; names = names->next)
        name_list_add(list, names->text);
}

static wick_status refuse_unknown(const struct level *level, const char *name,
                                  struct location where, wick_report *report)
{
    struct name_list list = {""};
    for (int i = 0; i < level->document->layer_count; i++)
        name_list_add(&list, level->names[i].name);
    offer_names(&list, level->values);
    offer_names(&list, level->classes);
    return report_fault_at(
        report, WICK_ERROR_DATA, where, "%s has no layer, IntGrid value or class \"%s\"; it has %s",
        level->document->path, name, *name_list_finish(&list) ? list.text : "none");
}

/* ---- Marking ---- */

/* What a name asks of one layer. */
struct selection {
    bool everything;
    const char *name; /* of what is wanted in it, if not everything */
    bool is_scoped;   /* it was LAYER:NAME, so NAME may be an IntGrid value's number */
};

static struct selection select_in_layer(const struct level *level, int index, const char *name)
{
    for (int i = index; i >= 0; i = level->names[i].parent) {
        const char *rest = text_after(name, level->names[i].name);
        if (rest && (!*rest || *rest == ':'))
            return (struct selection){!*rest, *rest ? rest + 1 : NULL, true};
    }
    return (struct selection){.name = name};
}

struct marking {
    const struct level *level;
    wick_view mask;
    int cell_size; /* of the grid whose centres will be read from the mask, or 0 */
    bool out_of_memory;
};

static void mark_rect(const struct marking *marking, wick_rect rect)
{
    rect = rect_intersect(rect, view_bounds(marking->mask));
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(view_at(marking->mask, rect.x, y), 255, (size_t)rect.width);
}

/* Fills an outline whose point (x, y) lies at (x / size.width, y / size.height) of the placement.
 */
static void mark_outline(struct marking *marking, const struct level_object *object,
                         struct placement placement, wick_size size)
{
    wick_context *context = marking->level->document->context;
    placement.origin.x -= marking->level->bounds.x;
    placement.origin.y -= marking->level->bounds.y;
    wick_vector *points = memory_get(context, object->outline_count, sizeof *points);
    for (size_t i = 0; points && i < object->outline_count; i++)
        points[i] = placement_at(placement, object->outline[i].x / size.width,
                                 object->outline[i].y / size.height);
    marking->out_of_memory |= !points;
    const size_t corners = object->is_line ? 4 : object->outline_count;
    for (size_t first = 0; points && first < object->outline_count; first += corners)
        marking->out_of_memory |= !polygon_fill(context, points + first, corners, marking->mask);
    memory_free(context, points);
}

static void mark_stamp(struct marking *marking, const struct stamp *stamp,
                       struct selection selection)
{
    const struct level_tile *tile = stamp->tile;
    if (selection.everything || is_named(tile->class_name, selection.name)) {
        level_mark_stamp(marking->level, stamp, marking->mask);
        return;
    }
    for (const struct level_object *shape = tile->shapes; shape; shape = shape->next)
        if (is_named(collision, selection.name) || object_is_named(shape, selection.name))
            mark_outline(marking, shape, stamp_placement(stamp),
                         (wick_size){tile->source.width, tile->source.height});
}

static bool selects_value(const struct int_grid *grid, int number, struct selection selection)
{
    double wanted;
    if (selection.everything ||
        (selection.is_scoped && parse_numbers(selection.name, ',', &wanted, 1)))
        return selection.everything || wanted == number;
    for (const struct int_grid_value *value = grid->values;
         value < grid->values + grid->value_count; value++)
        if (value->number == number)
            return is_named(value->name, selection.name) || is_named(value->group, selection.name);
    return false;
}

static void mark_cells(const struct marking *marking, const struct int_grid *grid,
                       struct selection selection)
{
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        if (!grid->cells[i] || !selects_value(grid, grid->cells[i], selection))
            continue;
        wick_rect cell = grid->first_cell;
        cell.x += i % grid->columns * cell.width;
        cell.y += i / grid->columns * cell.height;
        mark_rect(marking, cell);
    }
}

/* A point has no outline, and a tile object is judged by its pixels. */
static bool fits_in_cell(const struct level_object *object, int cell_size)
{
    for (size_t i = 0; i < object->outline_count; i++)
        if (2 * fabs(object->outline[i].x - object->center.x) >= cell_size ||
            2 * fabs(object->outline[i].y - object->center.y) >= cell_size)
            return false;
    return !object->stamp.tile;
}

/* Marks the whole of the cell that the object is in, since it could miss the cell's centre. */
static void mark_cell_of(const struct marking *marking, const struct level_object *object)
{
    const wick_vector at = in_picture(marking->level, object->center);
    const int size = marking->cell_size;
    if (at.x >= 0 && at.y >= 0 && at.x < marking->mask.width && at.y < marking->mask.height)
        mark_rect(marking,
                  (wick_rect){(int)at.x / size * size, (int)at.y / size * size, size, size});
}

static void mark_layer(struct marking *marking, const struct level_layer *layer,
                       struct selection selection)
{
    /* An IntGrid's tiles only decorate its cells, and may spill over them. */
    if (layer->grid.cells) {
        mark_cells(marking, &layer->grid, selection);
        return;
    }
    for (size_t i = 0; i < layer->stamp_count; i++)
        mark_stamp(marking, &layer->stamps[i], selection);
    for (const struct level_object *object = layer->objects; object; object = object->next) {
        if (!selection.everything && !object_is_named(object, selection.name))
            continue;
        if (marking->cell_size > 0 && fits_in_cell(object, marking->cell_size))
            mark_cell_of(marking, object);
        else if (object->stamp.tile)
            level_mark_stamp(marking->level, &object->stamp, marking->mask);
        else
            mark_outline(marking, object, placement_in_box(0, 0, 1, 1, 0), (wick_size){1, 1});
    }
}

static bool knows(const struct level *level, const struct level_layer *layer,
                  struct selection selection)
{
    double number;
    return selection.everything || list_has(level->classes, selection.name) ||
           list_has(level->values, selection.name) ||
           (selection.is_scoped && layer->grid.cells &&
            parse_numbers(selection.name, ',', &number, 1));
}

wick_status level_mark_for_grid(struct level *level, const char *name, wick_view mask,
                                int cell_size, struct location where, wick_report *report)
{
    const wick_status status = level_load_map(level, WICK_MAP_COLOR, report);
    if (status != WICK_OK)
        return status;
    struct marking marking = {level, mask, cell_size};
    bool is_known = false;
    for (int i = 0; i < level->document->layer_count; i++) {
        const struct selection selection = select_in_layer(level, i, name);
        is_known = is_known || knows(level, &level->layers[i], selection);
        mark_layer(&marking, &level->layers[i], selection);
    }
    if (marking.out_of_memory)
        return report_no_memory(report, level->document->path);
    return is_known ? WICK_OK : refuse_unknown(level, name, where, report);
}

wick_status level_mark(struct level *level, const char *name, wick_view mask, struct location where,
                       wick_report *report)
{
    return level_mark_for_grid(level, name, mask, 0, where, report);
}

/* ---- Objects ---- */

wick_status level_visit_objects(const struct level *level, const char *name, level_visitor *visit,
                                void *user, struct location where, wick_report *report)
{
    if (!list_has(level->classes, name)) {
        struct name_list list = {""};
        offer_names(&list, level->classes);
        return report_fault_at(report, WICK_ERROR_DATA, where, "%s has no class \"%s\"; it has %s",
                               level->document->path, name,
                               *name_list_finish(&list) ? list.text : "none");
    }
    wick_status status = WICK_OK;
    for (const struct level_layer *layer = level->layers;
         layer < level->layers + level->document->layer_count; layer++) {
        for (const struct level_object *object = layer->objects; object && status == WICK_OK;
             object = object->next)
            if (object_is_named(object, name))
                status = visit(user, in_picture(level, object->center), object->properties);
        /* The stamps of an object layer are its objects, which have been visited. */
        for (size_t i = 0; !layer->objects && i < layer->stamp_count && status == WICK_OK; i++) {
            const struct stamp *stamp = &layer->stamps[i];
            if (is_named(stamp->tile->class_name, name))
                status =
                    visit(user, in_picture(level, placement_at(stamp_placement(stamp), 0.5, 0.5)),
                          stamp->tile->properties);
        }
    }
    return status;
}
