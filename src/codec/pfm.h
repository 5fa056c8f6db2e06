/* Portable float maps: a header in text, then three floats a pixel, with the bottom row first. */
#ifndef CODEC_PFM_H
#define CODEC_PFM_H

#include "codec/input.h"

enum {
    PFM_HEADER_BYTES = 32 /* enough for any that wick writes */
};

struct pfm {
    wick_size size;
    bool big_endian;
};

/* Leaves `input` at the first pixel. */
wick_status pfm_read_header(struct input *input, struct pfm *pfm, wick_report *report);
/* For little-endian floats, as every CPU that wick runs on has. Returns the length. */
size_t pfm_write_header(wick_size size, char header[PFM_HEADER_BYTES]);

#endif
