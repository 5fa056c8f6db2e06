/* An open input of a job: a file whose header has been read, or a caller's view. */
#ifndef JOB_SOURCE_H
#define JOB_SOURCE_H

#include "document/document.h"
#include "document/image_name.h"

struct source;

/* False for a zeroed source, which stands for an absent one. */
static inline bool source_is_given(wick_source source)
{
    return source.path || source.view.pixels;
}

/* Opens a still: all the visible layers of the first frame, with a warning if there are more
 * frames. It reads no more than the header, so sizes can be compared before any work. */
wick_status source_open(wick_context *context, wick_source from, struct source **source,
                        wick_report *report);
/* Opens the layers that make up `map`, as document_choose picks them, for a caller that goes
 * through the frames. A still ignores `from.tag`, so that it can accompany an animation, unless
 * it has a `sheet` too: then it is split. */
wick_status source_open_map(wick_context *context, wick_source from, wick_map map,
                            struct source **source, wick_report *report);
/* Opens another map of a source for which source_has_map is true, without reading its file again.
 * Close it before `base`. */
wick_status source_open_beside(struct source *base, wick_map map, struct source **source,
                               wick_report *report);
/* Replaces a still that has not been read with the animation of its cells, upright and untrimmed,
 * by the sheet and tag of `from`. The frames have the size of the largest. Even after a failure it
 * must be closed. */
wick_status source_split(struct source **source, wick_source from, wick_report *report);
bool source_is_split(const struct source *source);
/* The size that it had before any split. */
wick_size source_sheet_size(const struct source *source);
/* The part of a split source's picture that its current frame takes. */
wick_rect source_sprite_bounds(const struct source *source);
void source_close(struct source *source);

const struct image_info *source_info(const struct source *source);
/* Its path, or "the image" for a view. */
const char *source_name(const struct source *source);

/* Whether its file has layers named as this map, or can draw it. */
bool source_has_map(const struct source *source, wick_map map);
/* Says which way green runs, which a level must know to turn the normals of its tiles. */
void source_set_green(struct source *source, bool is_down);
/* NULL for a view. */
const struct document *source_document(const struct source *source);

/* Fills `view`, in its document's format, with one layer of the current frame. `drawn` is false for
 * a group, and for a layer that the source does not show. */
wick_status source_draw_layer(struct source *source, int layer, wick_view view, bool *drawn,
                              wick_report *report);

/* Its frames, or only those of its tag, in the order in which they play. */
const struct timeline *source_timeline(const struct source *source);
/* Whether it has one frame and no tags. */
bool source_is_still(const struct source *source);
/* For a caller that reads one frame: warns if there are more. */
void source_warn_of_frames(const struct source *source, wick_report *report);
/* Chooses the frame that the next read gives, in the same pixels as the last. A number past the end
 * wraps round, so a still stays as it is. */
void source_set_frame(struct source *source, int frame);
/* Refuses a tag that none of the sources has. `tag` may be NULL, and `sources` may have NULLs. */
wick_status sources_need_tag(struct source *const *sources, int count, const char *tag,
                             wick_report *report);

/* Allocates room for all the rows, and sets `whole` to it. They are decoded later, as a job runs.
 */
wick_status source_keep(struct source *source, wick_view *whole, wick_report *report);
/* Decodes all the rows of each source, in parallel, and keeps them. `sources` may have NULLs,
 * whose views are zeroed. */
wick_status sources_read_whole(struct source *const *sources, int count, wick_view *whole,
                               wick_report *report);

/* False for NULL, and for a source that is also earlier in the list. */
bool sources_first_mention(struct source *const *sources, int index);
/* Adds a WICK_REASON_SIZE_MISMATCH for each source that differs in size from the first. `sources`
 * may have NULLs. */
wick_status sources_same_size(struct source *const *sources, int count, wick_report *report);

#endif
