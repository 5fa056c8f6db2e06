/* The properties and outlines of Tiled's objects, which are also the collision shapes of tiles. */
#include "document/level/tiled.h"

#include "base/maths.h"
#include "base/vector.h"
#include "fields/parse.h"

#include <string.h>

enum {
    CORNER_POINTS = 9 /* on each quarter of a round outline */
};

/* A polyline is a wall of twice this thickness, which leaves no gap at any angle. */
static const double line_radius = 1;

wick_vector tiled_rotate(wick_vector vector, double degrees)
{
    const double cosine = maths_cosine(degrees / 360), sine = maths_sine(degrees / 360);
    return (wick_vector){vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

const struct level_property *tiled_read_properties(struct node owner,
                                                   const struct level_property *others)
{
    FOR_EACH_NODE(property, tiled_list(owner, "properties"))
        others = builder_add_property(node_member(property, "name"), node_member(property, "value"),
                                      node_is(node_member(property, "type"), "color"), others);
    return others;
}

struct outline {
    wick_vector *points;
    size_t count;
    bool is_line;
};

static struct outline new_outline(struct node node, size_t count)
{
    wick_vector *points = builder_allocate(node.file->builder, count, sizeof *points);
    return (struct outline){points, points ? count : 0};
}

/* XML has them as the text "x,y x,y". */
static struct outline parse_points(struct node node, const char *text)
{
    size_t count = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    const struct outline outline = new_outline(node, count);
    for (size_t i = 0; i < outline.count && text; i++) {
        wick_vector *point = &outline.points[i];
        text = parse_number(text + strspn(text, " \t\r\n"), &point->x);
        text = text && *text == ',' ? parse_number(text + 1, &point->y) : NULL;
        if (!text || !(vector_extent(*point) <= LEVEL_MAX_COORDINATE))
            node_fault(node, WICK_ERROR_DATA, "expected points, as in \"0,0 16,0 16,8\"");
    }
    return outline;
}

static struct outline read_points(struct node node)
{
    if (cJSON_IsString(node.json))
        return parse_points(node, node.json->valuestring);
    struct outline outline = new_outline(node, (size_t)cJSON_GetArraySize(node.json));
    wick_vector *next = outline.points;
    if (!next)
        return outline;
    FOR_EACH_NODE(point, node)
        *next++ = (wick_vector){node_number(node_member(point, "x"), 0),
                                node_number(node_member(point, "y"), 0)};
    return outline;
}

/* A rectangle for each segment. One outline round them all would have holes where it crosses
 * itself, as it does inside every bend. */
static struct outline thicken(struct node node, struct outline line)
{
    const struct outline outline = new_outline(node, line.count > 1 ? 4 * (line.count - 1) : 0);
    for (size_t i = 0; i < outline.count / 2; i++) {
        const wick_vector a = line.points[i / 2], b = line.points[i / 2 + 1], end = i % 2 ? b : a;
        const wick_vector side =
            vector_divided(vector_unit((wick_vector){a.y - b.y, b.x - a.x}), 1 / line_radius);
        wick_vector *corners = &outline.points[i / 2 * 4];
        corners[i % 2] = (wick_vector){end.x + side.x, end.y + side.y};
        corners[3 - i % 2] = (wick_vector){end.x - side.x, end.y - side.y};
    }
    return (struct outline){outline.points, outline.count, true};
}

/* A box with corners of those radii: a rectangle, a capsule or an ellipse. */
static struct outline round_box(struct node node, double width, double height, wick_vector radii)
{
    const size_t per_corner = radii.x > 0 ? CORNER_POINTS : 1;
    const struct outline outline = new_outline(node, 4 * per_corner);
    for (size_t i = 0; i < outline.count; i++) {
        const size_t corner = i / per_corner;
        const double turns = ((double)corner + (double)(i % per_corner) / (CORNER_POINTS - 1)) / 4;
        const double center_x = corner % 3 ? radii.x : width - radii.x;
        const double center_y = corner < 2 ? height - radii.y : radii.y;
        outline.points[i] = (wick_vector){center_x + radii.x * maths_cosine(turns),
                                          center_y + radii.y * maths_sine(turns)};
    }
    return outline;
}

static bool is_set(struct node flag)
{
    return flag.json && !cJSON_IsFalse(flag.json);
}

static struct outline read_outline(struct node object, struct node base)
{
    const struct node polygon = tiled_member(object, base, "polygon"),
                      line = tiled_member(object, base, "polyline");
    if (polygon.json || line.json)
        return polygon.json ? read_points(polygon) : thicken(line, read_points(line));
    const double width = node_number(tiled_member(object, base, "width"), 0);
    const double height = node_number(tiled_member(object, base, "height"), 0);
    const double shorter = fmin(width, height) / 2;
    if (shorter <= 0 || is_set(tiled_member(object, base, "text")))
        return (struct outline){0};
    const wick_vector radii =
        is_set(tiled_member(object, base, "ellipse"))   ? (wick_vector){width / 2, height / 2}
        : is_set(tiled_member(object, base, "capsule")) ? (wick_vector){shorter, shorter}
                                                        : (wick_vector){0};
    return round_box(object, width, height, radii);
}

struct level_object *tiled_read_shape(struct node object, struct node base, wick_vector offset)
{
    struct builder *builder = object.file->builder;
    struct level_object *shape = builder_allocate(builder, 1, sizeof *shape);
    const struct outline outline = read_outline(object, base);
    if (!shape || node_failed(object))
        return NULL;
    const wick_vector position = {offset.x + node_number(node_member(object, "x"), 0),
                                  offset.y + node_number(node_member(object, "y"), 0)};
    const double degrees = node_number(tiled_member(object, base, "rotation"), 0);
    wick_vector sum = {0};
    for (size_t i = 0; i < outline.count; i++) {
        const wick_vector turned = tiled_rotate(outline.points[i], degrees);
        outline.points[i] = (wick_vector){position.x + turned.x, position.y + turned.y};
        sum = (wick_vector){sum.x + outline.points[i].x, sum.y + outline.points[i].y};
    }
    const struct level_name **classes = &builder->level->classes;
    *shape = (struct level_object){
        .name = builder_add_name(builder, classes, node_text(tiled_member(object, base, "name"))),
        .center = outline.count ? vector_divided(sum, (double)outline.count) : position,
        .outline = outline.points,
        .outline_count = outline.count,
        .is_line = outline.is_line};
    shape->class_name =
        builder_add_name(builder, classes, tiled_class(tiled_class(object) ? object : base));
    return shape;
}
