/* Writes a series of frames as its sink asks: as an animation, as numbered files, as one picture,
 * or as a sheet with its JSON. Only a sheet needs memory for more than a frame or two. */
#ifndef JOB_FRAMES_H
#define JOB_FRAMES_H

#include "codec/info.h"
#include "document/atlas.h"
#include "job/frame_output.h"

struct drawn_frame {
    /* They must last until the same worker draws again. A frame that gets a file of its own may
     * have a size of its own. */
    wick_view pixels;
    wick_rect changed; /* since that worker's last frame */
};

struct frame_series {
    struct image_info info; /* of one frame */
    struct timeline timeline;
    double fps; /* for a timeline without durations; 0 for the usual 10 */
    struct frame_output output;
    /* For a sheet that keeps its input's layout: frame 0 is then the whole sheet. */
    const struct atlas *layout;
    bool omits_json;
    bool draws_in_parallel; /* several workers may draw at once, each with rising frame numbers */

    /* Optional. Called before the drawing, unless no-clobber spares it. A GIF's frames are drawn
     * twice, once for the palette, and so this may be called twice, with the same `workers`. */
    wick_status (*begin)(void *data, int workers, wick_report *report);
    wick_status (*draw)(void *data, int worker, int frame, struct drawn_frame *drawn,
                        wick_report *report);
    void *data;
};

/* If numbered frames fail part of the way, those that are whole stay. */
wick_status frames_write(wick_context *context, const struct frame_series *series, wick_sink sink,
                         wick_report *report);

#endif
