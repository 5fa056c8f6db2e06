/* Inflating and unfiltering are each half of a PNG's read, and libpng does both on one thread. An
 * inflater stands between the file and libpng, and turns the IDAT chunks into ones of stored
 * blocks, so that a second thread can do the first half. Without one, the reader does it. */
#ifndef CODEC_PNG_INFLATER_H
#define CODEC_PNG_INFLATER_H

#include "codec/input.h"

struct inflater;

/* Takes over an input that has just given `head`, of its first IDAT. The chunks that it gives
 * instead have no CRCs, since it checks the file's own. NULL when memory runs out. */
struct inflater *inflater_create(struct input *input, const uint8_t *head, size_t picture_bytes);
/* Ends the reading and hands the input back, once no other thread is at it. Both take NULL. */
void inflater_stop(struct inflater *inflater);
void inflater_free(struct inflater *inflater);

/* ---- For the reader, which never reads across the end of a chunk ---- */

/* After a failure, either inflater_damage or the input has the cause. */
bool inflater_read(struct inflater *inflater, uint8_t *to, size_t count);
const char *inflater_damage(const struct inflater *inflater);
/* Whether all is read, which ends with the head of the chunk after the last IDAT. */
bool inflater_is_drained(const struct inflater *inflater);

/* ---- For one other thread ---- */

bool inflater_has_room(struct inflater *inflater);
/* Inflates a little, if there is room. */
void inflater_run_ahead(struct inflater *inflater);
/* Keeps ahead of a reader that is at work, until the pixels end or it stops. */
void inflater_run_to_end(struct inflater *inflater);

#endif
