/* The rules, in the order in which a check applies them. */
#ifndef CHECK_RULES_RULES_H
#define CHECK_RULES_RULES_H

#include "check/discovery/inventory.h"
#include "check/findings.h"
#include "maps/normal_stats.h"

/* ---- Each file by itself, in parallel ---- */

void check_scene_file(struct asset *asset);
void check_image_file(struct asset *asset);
void check_pixels(struct asset *asset, wick_view view);

/* `color` is the colour map if it is at hand. If it is zeroed, the partner is read when needed. */
void check_normals(struct asset *asset, wick_view view, wick_view color);
/* For an image that does hold normals, in that encoding. */
void check_vectors(struct asset *asset, wick_view view, const struct classification *classified,
                   wick_encoding encoding);
bool vectors_look_sound(const struct classification *classified);
void check_banding(struct asset *asset, wick_view view);
/* Whether it is opaque and its blue is mostly on or off, as in what `wick pack` makes. */
bool looks_packed(wick_context *context, wick_view view);
void check_stencil(struct asset *asset, wick_view view);
void check_gloss(struct asset *asset, wick_view gloss, wick_view specular);
bool has_zero_gloss(wick_context *context, wick_view gloss);
void check_seams(struct asset *asset, wick_view view);

/* ---- Across files, by what the rules above measured ---- */

void check_sizes(struct inventory *inventory);
/* A DirectX map that is named alone is right if its folder agrees, so the folder's other normal
 * maps become its companions. Returns whether there are any such to read. */
bool add_green_companions(struct inventory *inventory);
/* Returns how many maps have green down and pass only because the others do too. */
size_t check_greens(struct inventory *inventory);

/* ---- Pairs whose pixels must be read again side by side, in parallel ---- */

void check_pair(struct asset *asset);
/* The colour of an asset, to free. NULL if it is unreadable, which is that file's own finding. */
wick_image *read_again(struct asset *asset, const struct asset *wanted);

#endif
