/* The colour of a pixel, as people type it for `key` and `background`. */
#ifndef JOB_PIXEL_COLOR_H
#define JOB_PIXEL_COLOR_H

/* A `parse` function for a field that is a wick_color. */
const char *pixel_color_parse(const char *text, void *color);

#endif
