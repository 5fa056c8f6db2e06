/* The parts of the reader of Tiled maps. */
#ifndef DOCUMENT_LEVEL_TILED_H
#define DOCUMENT_LEVEL_TILED_H

#include "document/level/builder.h"

/* A tile's entry in its tile set, which only tiles with something to say have. */
struct tile_entry {
    int id;
    struct node node;
};

/* Its image is opened, and each tile is made, only when a map uses it. */
struct tiled_tileset {
    struct node node;
    uint32_t first_id;
    wick_vector offset;
    wick_vector
        alignment; /* the point of a tile object that its position names, each from 0 to 1 */
    bool fills_grid, keeps_aspect;
    struct tile_entry *entries; /* sorted by id */
    size_t entry_count;
    struct level_image *image; /* NULL for a collection of images */
    int columns;
    size_t tile_count;
    struct level_tile **tiles; /* by id; in a collection, by the index of the entry */
};

struct tiled_tilesets {
    struct tiled_tileset *items; /* by rising `first_id` */
    size_t count;
};

/* What a global tile ID stands for. */
struct tiled_tile {
    const struct level_tile *tile; /* NULL after a fault */
    const struct tiled_tileset *tileset;
    unsigned flips;
};

/* `reference` has a first ID, and either the tile set itself or the name of its file. */
void tiled_read_tileset(struct node reference, struct tiled_tileset *tileset);
/* An ID that no tile set has is a fault at `node`, with `cell` for its place if that is not NULL.
 */
struct tiled_tile tiled_find_tile(const struct tiled_tilesets *tilesets, uint32_t global_id,
                                  struct node node, const int cell[2]);
/* The tile, stretched over a box whose bottom left is `corner`, with its tile set's offset. */
struct placement tiled_place(struct tiled_tile tile, wick_vector corner, double width,
                             double height);

/* A number of 32 bits, or 0 if it is missing. */
uint32_t tiled_global_id(struct node node);
/* The IDs of `count` cells in any of the encodings, for memory_free; NULL after a fault. `holder`
 * has the data, and is the layer itself or one of its chunks. */
uint32_t *tiled_read_cells(struct node layer, struct node holder, size_t count);

const struct level_property *tiled_read_properties(struct node owner,
                                                   const struct level_property *others);
/* Reads an object's name, class, properties and outline, with the layer's `offset`. What it lacks
 * is taken from `base`, its template's object, which may be missing. */
struct level_object *tiled_read_shape(struct node object, struct node base, wick_vector offset);
/* Fills a layer from an object group. */
void tiled_read_objects(struct node group, const struct tiled_tilesets *tilesets, int layer,
                        wick_vector offset);

/* The object's own member, or else its template's. */
static inline struct node tiled_member(struct node object, struct node base, const char *key)
{
    const struct node member = node_member(object, key);
    return member.json ? member : node_member(base, key);
}

/* A member that is a list. Tiled 1.1 and earlier wrote an object in its place. */
static inline struct node tiled_list(struct node object, const char *key)
{
    const struct node list = node_member(object, key);
    if (cJSON_IsObject(list.json) && list.json->child)
        node_fault(list, WICK_ERROR_DATA,
                   "is JSON from before Tiled 1.2; open it in a newer Tiled and save it again");
    return cJSON_IsObject(list.json) ? (struct node){list.file} : list;
}

/* Tiled 1.9 alone wrote "class" for what all others call "type". */
static inline const char *tiled_class(struct node node)
{
    const char *name = node_text(node_member(node, "type"));
    return name ? name : node_text(node_member(node, "class"));
}

/* Turns a vector clockwise on the screen. */
wick_vector tiled_rotate(wick_vector vector, double degrees);

#endif
