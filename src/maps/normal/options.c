/* The settings of wick_normal. */
#include "maps/normal/snap.h"
#include "maps/normal/strength.h"
#include "maps/storage.h"

static const char *const channels[] = {"luma", "r", "g", "b", "a", NULL};
static const char *const gradients[] = {"sobel", "central", "scharr", NULL};
static const char *const parts[] = {"none", "auto", NULL};
static const char *const shapes[] = {"round", "linear", NULL};

const wick_field wick_relief_fields[] = {
    {"auto", WICK_FIELD_FLAG, offsetof(wick_relief, automatic),
     "round each shape and its parts, with settings that suit a sprite"},
    WICK_FIELD(CHOICE, wick_relief, parts, "whether to round the parts that the colours mark",
               .choices = parts),
    WICK_FIELD(INTEGER, wick_relief, snap, "keep to this many directions, flat among them",
               .max = SNAP_MAX),
    WICK_FIELD(FLAG, wick_relief, open_edges,
               "the art goes on past the edges, so do not round them"),
    WICK_FIELD(NUMBER, wick_relief, strength, "the height of white above black, in pixels",
               .value_name = "S", .max = MAX_STRENGTH, .allows_auto = true),
    WICK_FIELD(CHOICE, wick_relief, channel, "what to take for the height", .choices = channels),
    WICK_FIELD(FLAG, wick_relief, invert, "make black high and white low"),
    WICK_FIELD(CHOICE, wick_relief, kernel, "how slopes are measured", .choices = gradients),
    WICK_FIELD(NUMBER, wick_relief, blur, "smooth the slopes with a Gaussian",
               .value_name = "SIGMA", .max = 1000),
    WICK_FIELD(CHOICE, wick_relief, wrap, "read across these edges, for a texture that tiles",
               .choices = storage_wrap_names),
    WICK_FIELD(NUMBER, wick_relief, bevel, "round off the silhouette over this width",
               .value_name = "PX", .max = WICK_MAX_SIDE, .allows_auto = true),
    WICK_FIELD(NUMBER, wick_relief, bevel_height, "how high the rounding is, apart from its width",
               .value_name = "PX", .max = WICK_MAX_SIDE),
    WICK_FIELD(CHOICE, wick_relief, bevel_shape, "the bevel's profile", .choices = shapes),
    {0}};

wick_relief wick_relief_defaults(void)
{
    return (wick_relief){.strength = 10};
}

wick_relief wick_relief_for_sprites(void)
{
    return (wick_relief){
        .strength = 4, .blur = 1, .bevel = WICK_AUTO, .automatic = true, .parts = WICK_PARTS_AUTO};
}

wick_normal_options wick_normal_defaults(void)
{
    return (wick_normal_options){.relief = wick_relief_defaults()};
}
