/* An animated PNG, written a frame at a time. Its memory does not grow with the frames. */
#ifndef JOB_APNG_WRITER_H
#define JOB_APNG_WRITER_H

#include "codec/info.h"

struct movie;

struct movie_timing {
    int frames;
    double fps;
    bool loop; /* or else it plays once */
};

/* The sink must be a file. What `info` points to must last until the first frame is added. With a
 * palette, no frame may have an alpha that the first has not. */
wick_status movie_open(wick_context *context, const struct image_info *info,
                       struct movie_timing timing, wick_sink sink, struct movie **movie,
                       wick_report *report);
/* Whether no-clobber found the file there, so that the frames can be spared. */
bool movie_is_kept(const struct movie *movie);
/* `frame` is the whole picture, and is not needed after the call. Outside `changed`, which may be
 * empty and is ignored for the first frame, it is the same as the frame before. */
wick_status movie_add(struct movie *movie, wick_view frame, wick_rect changed, wick_report *report);
/* After the last frame: makes the file appear. */
wick_status movie_commit(struct movie *movie, wick_report *report);
/* Leaves no trace of a movie that was not committed. Takes NULL. */
void movie_close(struct movie *movie);

#endif
