/* An Aseprite file in memory. Cels stay compressed, as in the file, until a frame is drawn. */
#ifndef DOCUMENT_ASEPRITE_SPRITE_H
#define DOCUMENT_ASEPRITE_SPRITE_H

#include "codec/inflate.h"
#include "document/blend.h"
#include "document/document.h"

/* Each is also the bytes in one pixel. */
enum color_mode {
    COLOR_INDEXED = 1,
    COLOR_GRAY = 2,
    COLOR_RGBA = 4
};

/* In the order of the file format. */
enum layer_kind {
    LAYER_IMAGE,
    LAYER_GROUP,
    LAYER_TILEMAP
};

/* What drawing needs beyond the document's own `struct layer`. */
struct sprite_layer {
    enum layer_kind kind;
    bool is_background, is_reference;
    enum blend_mode mode;
    int opacity;
    int end;     /* the index that follows it and all that it holds */
    int tileset; /* an index into the sprite's */
};

struct tileset {
    uint32_t id, count;
    wick_size tile;
    bool zero_is_empty;
    uint8_t *pixels; /* one tile below the other */
};

/* In the order of the file format. */
enum cel_kind {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP
};

/* One layer's picture in one frame. A linked cel is a copy of the one that it links to. */
struct cel {
    int layer, z_index, opacity;
    enum cel_kind kind;
    wick_rect place; /* a tilemap's width and height are in tiles */
    const uint8_t *data;
    size_t bytes;
    uint32_t id_mask, flip_masks[3]; /* of a tile; the flips are x, y and diagonal */
};

struct sprite_frame {
    size_t first_cel, cel_count; /* sorted by layer */
    const struct rgba *colors;   /* the palette, which may change from frame to frame */
    int color_count;
};

struct sprite {
    enum color_mode color_mode;
    int transparent_index;
    bool composites_groups; /* a group is flattened first, and has a mode and an opacity */
    struct sprite_frame *frames;
    struct layer *names;
    struct sprite_layer *layers;
    struct tileset *tilesets;
    struct cel *cels;
    struct slice *slices;
    size_t tileset_count, cel_count;
    struct inflation inflation;
};

/* Fills the document's sprite, which borrows the file's bytes. */
wick_status sprite_parse(struct document *document, const uint8_t *bytes, size_t count,
                         wick_report *report);
/* NULL if the layer is empty in that frame. */
const struct cel *sprite_find_cel(const struct sprite *sprite, int frame, int layer);
wick_status sprite_draw(struct document *document, int frame, struct layer_choice choice,
                        wick_view view, wick_report *report);

#endif
