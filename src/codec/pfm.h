/* Portable float maps: a header in text, then three floats a pixel, with the bottom row first. */
#ifndef CODEC_PFM_H
#define CODEC_PFM_H

#include "codec/input.h"

struct pfm {
    wick_size size;
    bool big_endian;
};

/* Leaves `input` at the first pixel. */
wick_status pfm_read_header(struct input *input, struct pfm *pfm, wick_report *report);

#endif
