/* Frames of an animation that are too small to share out among threads. They wait here, and are
 * compressed side by side. Where the queue is emptied has no effect on a frame's bytes. */
#ifndef CODEC_PNG_FRAME_QUEUE_H
#define CODEC_PNG_FRAME_QUEUE_H

#include "codec/png/writer.h"

enum {
    QUEUE_FRAMES = 64,
    QUEUE_BYTES = 2 << 20
};

struct queued_frame {
    wick_rect area;
    wick_view rows; /* or their indices */
    struct piece piece;
    bool packed;
};

struct frame_queue {
    int count;
    size_t used;
    struct queued_frame frames[QUEUE_FRAMES];
    uint8_t memory[QUEUE_BYTES];
};

/* Also starts a new one. */
void frame_queue_empty(struct frame_queue *queue);

bool frame_is_small(wick_view pixels);
/* Whether any small frame would fit. */
bool frame_queue_has_room(const struct frame_queue *queue);
/* Copies the pixels of a small frame's area, or their indices if there is an `index`. False if
 * that lacks one of their colours. */
bool frame_queue_add(wick_context *context, struct frame_queue *queue, wick_view pixels,
                     wick_rect area, const struct color_index *index);
/* Makes each frame's one piece. False when memory runs out. */
bool frame_queue_pack(wick_context *context, struct frame_queue *queue,
                      const struct png_writer *writer);

#endif
