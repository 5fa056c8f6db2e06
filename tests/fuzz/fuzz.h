/* What the fuzz targets share. A target runs in a folder of its own that holds a few small maps, on
 * one thread so that a run repeats, and with little memory so that large jobs end early. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "wick.h"

/* Each target defines these. `bytes` is followed by a terminator. */
void fuzz(const char *bytes, size_t count);
/* Changes an input in place, and returns its new length. One of the mutate functions will do. */
size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed);

size_t mutate_bytes(uint8_t *bytes, size_t count, size_t capacity);
/* Mends a PNG's CRCs, or hardly a change would get past them. */
size_t mutate_image(uint8_t *bytes, size_t count, size_t capacity, unsigned seed);
/* Often puts an extreme number in the place of another, which random bytes seldom do. */
size_t mutate_text(uint8_t *bytes, size_t count, size_t capacity, unsigned seed);

/* The best instruction set, and the baseline. */
extern wick_context *context, *plain_context;
extern wick_report report;

/* The size of art.png, art_n.png, art_h.png and art_m.png: no multiple of any vector. */
enum {
    ART_WIDTH = 37,
    ART_HEIGHT = 19
};

void require(bool holds, const char *what);
/* Requires that a failure was explained, and clears the report. */
bool succeeded(wick_status status);
/* Frees both, and passes if either is NULL. */
void require_same_pixels(wick_image *a, wick_image *b, const char *what);
void require_same_view(wick_view a, wick_view b, const char *what);

void save_bytes(const char *path, const char *bytes, size_t count);
/* Whether text could name a file outside the target's folder. */
bool may_leave_folder(const char *text);
/* Draws the first frames of a document that is small enough, in colour and as normals. */
struct document;
void draw_document(struct document *document);
/* Checks `path`, and prints the result in every format. */
void check_path(const char *path, const wick_check_options *options);

#endif
