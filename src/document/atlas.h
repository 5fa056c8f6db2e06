/* Where the frames of a sheet are, and when they show: from a grid, or from Aseprite's or
 * TexturePacker's JSON. */
#ifndef DOCUMENT_ATLAS_H
#define DOCUMENT_ATLAS_H

#include "wick.h"

/* The key in "meta" that marks a sheet's JSON as wick's own. Its value is true. */
#define ATLAS_MARK "wick"

struct atlas_frame {
    wick_rect place;   /* the pixels that it takes on the sheet */
    bool rotated;      /* stored a quarter turn clockwise, so `place` has its sides swapped */
    wick_size sprite;  /* upright and untrimmed */
    wick_rect trimmed; /* the part of that sprite which is stored */
    bool repeat;       /* an earlier frame has the same place */
    int duration;      /* in milliseconds; 0 where the file gives none */
    /* What plays before it in the first tag that holds it, or else in the whole sheet. */
    int frames_before;
    double seconds_before; /* meaningful if the atlas is `timed` */
};

struct atlas {
    wick_context *context;
    struct atlas_frame *frames; /* in the file's order, or row by row */
    int count;
    bool timed;                      /* every frame has a duration */
    struct atlas_document *document; /* NULL for a grid */
};

static inline bool atlas_wanted(const wick_sheet_options *options)
{
    return options->atlas || options->grid.width != 0 || options->grid.height != 0;
}

/* Divides an image of `size`, which faults call `image_name`. Frames lie inside it, and any two
 * are apart or in the same place. Zeroed options give one frame, the whole image. */
wick_status atlas_load(wick_context *context, const wick_sheet_options *options, wick_size size,
                       const char *image_name, struct atlas **atlas, wick_report *report);
void atlas_free(struct atlas *atlas);

/* The JSON that the atlas was read from, with `image_name` for its image and with the mark. The
 * text is for memory_free. Not for a grid. */
wick_status atlas_to_json(struct atlas *atlas, const char *image_name, char **text,
                          wick_report *report);

#endif
