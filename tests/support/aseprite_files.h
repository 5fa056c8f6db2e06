/* Aseprite files chunk by chunk, straight from the specification and without libwick. */
#ifndef SUPPORT_ASEPRITE_FILES_H
#define SUPPORT_ASEPRITE_FILES_H

#include "support/support.h"

struct ase_file {
    uint8_t bytes[1 << 16];
    size_t count, frame_start;
};

struct ase_layer {
    const char *name;
    bool hidden, background;
    int kind, depth, mode, fade; /* `fade` is 255 less the opacity */
};

struct ase_cel {
    int layer, x, y, z_index, fade;
    int width, height;
    const void *pixels; /* or a tilemap's 32-bit tiles; NULL for a link */
    bool raw, tilemap;
    int linked_frame;
};

/* `bits` is 8, 16 or 32. Index 0 is the transparent one. It lasts until the test ends. */
struct ase_file *ase_begin(int width, int height, int bits, bool composites_groups);
void ase_frame(struct ase_file *file, int milliseconds);
void ase_layer(struct ase_file *file, struct ase_layer layer);
void ase_cel(struct ase_file *file, struct ase_cel cel);
void ase_palette(struct ase_file *file, const uint8_t (*colors)[4], int count);
void ase_profile(struct ase_file *file, const void *profile, int count);
void ase_tag(struct ase_file *file, const char *name, int first, int last, int direction);
/* One key a frame from `first` on. Each has the centre 1, 2, 3, 4 and the pivot 5, 6. */
void ase_slice(struct ase_file *file, const char *name, int first, const wick_rect *bounds,
               int count);
/* The tiles are square, and the first is the empty one. */
void ase_tileset(struct ase_file *file, int side, int count, const void *pixels);
void ase_save(const struct ase_file *file, const char *path);

#endif
