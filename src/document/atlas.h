/* Where the frames of a sheet are, and when they show: from a grid, or from Aseprite's or
 * TexturePacker's JSON. */
#ifndef DOCUMENT_ATLAS_H
#define DOCUMENT_ATLAS_H

#include "document/timeline.h"

/* Cells of one size, row by row. As in Tiled, the margin comes before the first cell, and the
 * spacing lies between cells. */
struct grid {
    wick_size cell;
    int columns, rows;
    int margin, spacing;
};

static inline wick_rect grid_cell(struct grid grid, int index)
{
    return (wick_rect){grid.margin + index % grid.columns * (grid.cell.width + grid.spacing),
                       grid.margin + index / grid.columns * (grid.cell.height + grid.spacing),
                       grid.cell.width, grid.cell.height};
}

struct atlas_frame {
    wick_rect place;   /* the pixels that it takes on the sheet */
    bool rotated;      /* stored a quarter turn clockwise, so `place` has its sides swapped */
    wick_size sprite;  /* upright and untrimmed */
    wick_rect trimmed; /* the part of that sprite which is stored */
    int original;      /* the first frame that has the same pixels, which may be itself */
    /* What plays before it in its animation: its innermost tag, or else the whole sprite. */
    int frames_before;
    double seconds_before; /* meaningful if the timeline has durations */
};

struct atlas {
    struct arena arena;
    wick_size size;             /* of the sheet */
    struct atlas_frame *frames; /* in the file's order, or row by row */
    int count;
    struct timeline timeline;
    /* In a sheet that is packed as polygons, the frames' rectangles overlap. Then this has, for
     * each pixel, 1 more than the index of the original frame that it belongs to, or 0. */
    const int *owners;

    struct grid grid;            /* zeroed for JSON */
    struct json *json;           /* NULL for a grid */
    const struct cJSON *texture; /* this sheet's entry, if the JSON has a list of "textures" */
};

static inline bool atlas_wanted(const wick_sheet_options *options)
{
    return options->atlas || options->grid.width || options->grid.height || options->margin ||
           options->spacing;
}

/* Whether some pixels of the sheet may be in no frame. */
static inline bool atlas_has_gaps(const struct atlas *atlas)
{
    return atlas->json || atlas->grid.margin || atlas->grid.spacing;
}

/* Divides an image of `size`, which faults call `image_name`. Frames lie inside it, and no pixel
 * belongs to two original frames. Zeroed options give one frame, the whole image. */
wick_status atlas_load(wick_context *context, const wick_sheet_options *options, wick_size size,
                       const char *image_name, struct atlas **atlas, wick_report *report);
/* Takes NULL. */
void atlas_free(struct atlas *atlas);
/* The size that holds every untrimmed sprite. */
wick_size atlas_largest_sprite(const struct atlas *atlas);

#endif
