/* What both editors' files are read into: layers of tiles that are stamped onto a picture, and of
 * objects. Positions are the editor's, so the picture's top left is at `bounds`, not always at 0.
 */
#ifndef DOCUMENT_LEVEL_MODEL_H
#define DOCUMENT_LEVEL_MODEL_H

#include "document/blend.h"
#include "document/level/level.h"
#include "document/tile_flips.h"

enum {
    LEVEL_MAX_COORDINATE = 1 << 24,
    LEVEL_MAX_TILES = 1 << 24, /* that are placed, in all layers together */
    STAMPS_IN_A_RUN = 64
};

/* The picture that tiles are cut from, and the maps that go with it. */
struct level_image {
    const char *path; /* NULL for a plain `color` */
    wick_size size;
    struct rgba color; /* of a file, the one that stands for transparent, if its alpha is not 0 */
    const char *map_paths[WICK_MAP_COUNT]; /* NULL for a map that it lacks */
    wick_view maps[WICK_MAP_COUNT]; /* RGBA8, decoded on first use, with the colour's alpha */
    struct level_image *next, *next_in_bucket;
};

struct tile_frame {
    const struct level_tile *tile;
    int end; /* in milliseconds from the start of the loop */
};

struct level_tile {
    struct level_image *image;
    wick_rect source;
    const char *class_name; /* may be NULL */
    const struct level_property *properties;
    const struct level_object *shapes; /* for collision, in the tile's own pixels */
    const struct tile_frame *frames;
    int frame_count;
    const struct level_tile *next_animated;
};

/* The tile's point (u, v), each from 0 to 1, lies at origin + u * across + v * down. */
struct placement {
    wick_vector origin, across, down;
};

/* One tile in its place. Most lie on whole pixels at their own size, and need no placement. */
struct stamp {
    const struct level_tile *tile;
    const struct placement *placement; /* if not NULL, it stands for `x`, `y` and `flips` */
    int x, y;
    uint8_t flips, opacity;
};

struct level_object {
    const char *name, *class_name; /* either may be NULL */
    wick_vector center;
    const wick_vector *outline; /* a polygon; NULL for a point or a tile */
    size_t outline_count;
    bool is_line;       /* each four points of its outline are a polygon of their own */
    struct stamp stamp; /* of a tile object */
    const struct level_property *properties;
    const struct level_object *next;
};

/* LDtk's layer of numbers. */
struct int_grid {
    wick_rect first_cell;
    int columns, rows;
    const int *cells;
    const struct int_grid_value {
        int number;
        const char *name, *group; /* either may be NULL */
    } * values;
    int value_count;
};

struct level_layer {
    double opacity;   /* with that of its groups, as is the tint */
    struct rgba tint; /* multiplies the tiles; its alpha is already in `opacity` */
    enum blend_mode mode;
    bool repeats_x, repeats_y; /* its one stamp tiles the picture */
    struct stamp *stamps;      /* in drawing order */
    size_t stamp_count, stamp_capacity;
    wick_rect
        *run_bounds; /* around each STAMPS_IN_A_RUN of them, so that a band can skip the rest */
    const struct level_object *objects;
    struct int_grid grid;
};

/* A name that a scene may ask for, though this level may have nothing of that name. */
struct level_name {
    const char *text;
    const struct level_name *next;
};

struct level {
    struct document *document;
    wick_rect bounds;
    wick_size cell;
    struct layer *names; /* the document's view of the layers */
    struct level_layer *layers;
    size_t name_capacity, layer_capacity, stamp_count;
    struct level_image *images;
    const struct level_tile *animated;
    const struct level_name *classes, *values;
};

static inline wick_vector placement_at(struct placement placement, double u, double v)
{
    return (wick_vector){placement.origin.x + u * placement.across.x + v * placement.down.x,
                         placement.origin.y + u * placement.across.y + v * placement.down.y};
}

/* Of an animated tile, at a time in milliseconds. */
static inline const struct tile_frame *tile_frame_at(const struct level_tile *tile, int time)
{
    const struct tile_frame *frame = tile->frames;
    while (frame->end <= time % tile->frames[tile->frame_count - 1].end)
        frame++;
    return frame;
}

/* An upright tile that fills a box, whose width and height are as the flipped tile shows. */
struct placement placement_in_box(double x, double y, double width, double height, unsigned flips);
struct placement stamp_placement(const struct stamp *stamp);
/* Around every pixel that the stamp covers. */
wick_rect stamp_bounds(const struct stamp *stamp);

/* Decodes that map of every image, unless it is there already. */
wick_status level_load_map(struct level *level, wick_map map, wick_report *report);
/* Sets the pixels of a WICK_GRAY8 `mask` where the stamp is at least half opaque. */
void level_mark_stamp(const struct level *level, const struct stamp *stamp, wick_view mask);

/* A document_reader's `draw` and `close`. */
wick_status level_draw(struct document *document, int frame, struct layer_choice choice,
                       wick_view view, wick_report *report);
void level_close(struct document *document);

#endif
