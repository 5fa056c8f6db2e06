/* Lights, and the renderer that applies them to a set of maps. */
#ifndef WICK_LIGHT_H
#define WICK_LIGHT_H

#include "maps.h"
#include "tiles.h"

WICK_BEGIN_API

/* ---- Lights ----
 *
 * Axes are the image's: x right, y down, z toward the viewer, in pixels. wick-scene(5) has the
 * formula, and the meaning of each member under the key of the same name. */

typedef enum wick_light_type {
    WICK_LIGHT_POINT,
    WICK_LIGHT_SPOT,
    WICK_LIGHT_DIRECTIONAL,
    WICK_LIGHT_GLOW /* a moving source of tile light */
} wick_light_type;

typedef enum wick_falloff {
    WICK_FALLOFF_QUADRATIC,
    WICK_FALLOFF_SMOOTH,
    WICK_FALLOFF_LINEAR,
    WICK_FALLOFF_NONE
} wick_falloff;

/* One light at one moment. Colours are in the space that is lit: nothing decodes them. */
typedef struct wick_light {
    wick_light_type type;
    wick_vector position;
    wick_vector direction; /* the way the light travels; any length, and zero lights nothing */
    wick_color color;
    double intensity;
    double uv; /* of a glow, before `intensity` */
    wick_color ambient, diffuse, specular;
    double radius; /* INFINITY for no limit */
    double min_radius;
    wick_falloff falloff;
    double attenuation[3];
    wick_view cookie; /* borrowed for as long as the light is in use */
    double cone, softness;
    bool shadows;
    double size;
    bool flat; /* leaves out the angle to the surface, and so the highlights */
} wick_light;

/* A white point light at the origin, with no radius. */
wick_light wick_light_defaults(void);

/* ---- Rendering ---- */

typedef enum wick_model {
    WICK_MODEL_BLINN,
    WICK_MODEL_PHONG,
    WICK_MODEL_AGS
} wick_model;

typedef enum wick_space {
    WICK_SPACE_SRGB,
    WICK_SPACE_LINEAR
} wick_space;

typedef enum wick_tone {
    WICK_TONE_CLIP,
    WICK_TONE_SOFT
} wick_tone;

typedef enum wick_pass {
    WICK_PASS_LIT,
    WICK_PASS_LIGHT,  /* the same lighting on a white colour map */
    WICK_PASS_NORMAL, /* the normals in use, green up */
    WICK_PASS_SHADOW  /* the fraction of the shadow-casting lights that each pixel sees */
} wick_pass;

typedef enum wick_map {
    WICK_MAP_COLOR,
    WICK_MAP_NORMAL,
    WICK_MAP_HEIGHT,
    WICK_MAP_SPECULAR, /* read from red */
    WICK_MAP_GLOSS,    /* read from green */
    WICK_MAP_STENCIL,  /* read from blue */
    WICK_MAP_PACKED,   /* stands in for any of those three that is missing */
    WICK_MAP_EMISSIVE,
    WICK_MAP_FLUORESCENCE,
    WICK_MAP_OCCLUSION, /* read from red */
    WICK_MAP_ROUGHNESS, /* read from green */
    WICK_MAP_METALLIC,  /* read from blue */
    WICK_MAP_ORM,       /* stands in for any of those three that is missing */
    WICK_MAP_COUNT
} wick_map;

typedef struct wick_material {
    wick_color ambient, diffuse, specular;
    double gloss;
} wick_material;

#define WICK_MAX_MATERIALS 256
#define WICK_MAX_PALETTE 4096

typedef struct wick_palette {
    const uint8_t (*colors)[3]; /* red, green and blue, as stored in an image */
    int count;                  /* 0 for no palette */
} wick_palette;

/* Lists of colours from dark to light. Light moves a pixel along the first list that has its
 * colour, and leaves any other pixel as it is. */
typedef struct wick_ramps {
    const wick_palette *lists;
    int count; /* 0 for no ramps */
} wick_ramps;

#define WICK_MAX_RAMP_ART_COLORS 1024

/* Sorts the colours of pixel art into ramps, leaving out its outline and any colour that has no
 * other shade. There is always at least one list. Give it a whole sheet, so that all its frames
 * agree. */
wick_status wick_ramps_find(wick_context *context, wick_view art, wick_ramps *ramps,
                            wick_report *report);
/* Frees what wick_ramps_find made, and zeroes `ramps`. */
void wick_ramps_free(wick_context *context, wick_ramps *ramps);

typedef struct wick_style {
    int bands; /* 0 for smooth light */
    wick_palette palette;
    bool dither;
    wick_ramps ramps;
} wick_style;

#define WICK_MAX_WALL_DEPTH 1024

/* Walls stop every light that has `shadows`, at any z. */
typedef struct wick_walls {
    wick_view mask; /* a wall where its luma is at least half, unless it is fully transparent */
    double depth;   /* how many pixels light fades into a wall, so that its face shows */
} wick_walls;

/* All that a renderer starts from. The pixels of its views, the cookies among them, stay borrowed
 * until it is freed; the rest is copied. */
typedef struct wick_setup {
    wick_size size; /* zeroed for that of the maps */
    wick_view maps[WICK_MAP_COUNT];
    bool flip_green;
    bool derive_normals; /* from the colour map by `relief`, if there is no normal map */
    wick_relief relief;
    double height_scale;
    wick_material material;
    wick_color ambient;
    double exposure;
    wick_tone tone;
    wick_model model;
    wick_space space;
    bool has_camera;
    wick_vector camera;
    const wick_light *lights;
    int light_count;
    wick_tiles tiles;
    wick_style style;
    wick_pass pass;
    size_t cache_bytes; /* the most to spend on what makes later frames quicker; 0 for a still */
    wick_walls walls;
    /* If there is a map, each of its pixels is a WICK_GRAY8 index into `materials`, which take the
     * place of `material`. An index past the end stands for the last. */
    wick_view material_map;
    const wick_material *materials;
    int material_count;
    /* In the light pass, the stored value of a pixel that is left as it is, as where the stencil is
     * off. 0 stands for 1. A light map that will be doubled needs 0.5. */
    double unlit_level;
} wick_setup;

/* Lights one set of maps, frame after frame, and works out again only what has changed. A frame
 * has the same pixels however it was arrived at. */
typedef struct wick_renderer wick_renderer;

/* No maps, no lights, a material with no specular, and a cache of up to 256 MiB. */
wick_setup wick_setup_defaults(void);

wick_status wick_renderer_create(wick_context *context, const wick_setup *setup,
                                 wick_renderer **renderer, wick_report *report);
void wick_renderer_free(wick_renderer *renderer);
wick_size wick_renderer_size(const wick_renderer *renderer);

/* Setting what is already there costs nothing. This allocates only when a light with shadows
 * reaches further than it ever has, so create each light at its largest radius. */
wick_status wick_renderer_set_light(wick_renderer *renderer, int index, const wick_light *light,
                                    wick_report *report);
/* Gives the light the lowest index that is free. Lights are summed in the order of their indices,
 * and removing one changes no other's. Adding may allocate, and removing frees. */
wick_status wick_renderer_add_light(wick_renderer *renderer, const wick_light *light, int *index,
                                    wick_report *report);
wick_status wick_renderer_remove_light(wick_renderer *renderer, int index, wick_report *report);
wick_status wick_renderer_set_ambient(wick_renderer *renderer, wick_color ambient,
                                      wick_report *report);
wick_status wick_renderer_set_tile_kind(wick_renderer *renderer, int index,
                                        const wick_tile_kind *kind, wick_report *report);
wick_status wick_renderer_set_tile(wick_renderer *renderer, int column, int row, int kind,
                                   wick_report *report);
/* Says that the caller has changed the pixels of any of the maps within `rect`. */
void wick_renderer_invalidate(wick_renderer *renderer, wick_rect rect);
/* The same for the wall mask. */
void wick_renderer_invalidate_walls(wick_renderer *renderer, wick_rect rect);

/* Brings `target` up to date, without allocating. If it is the same view as last time, it must
 * still hold that frame, and only what changed is drawn; any other view is drawn whole. `changed`,
 * which may be NULL, gets a rectangle round all that was drawn. */
wick_status wick_renderer_render(wick_renderer *renderer, wick_view target, wick_rect *changed,
                                 wick_report *report);

/* The same for the part of the picture whose top left pixel is (x, y) and whose size is the
 * target's. It must lie within the picture, and equals that part of a whole frame.
 *
 * The renderer remembers the last two targets, so a game can draw into two buffers by turns. Each
 * must still hold what was last drawn into it, and the two must not overlap. If the viewport has
 * moved, the target's pixels are scrolled, and only what comes into sight or has changed is lit.
 * `changed` is in the target's own coordinates. */
wick_status wick_renderer_render_viewport(wick_renderer *renderer, int x, int y, wick_view target,
                                          wick_rect *changed, wick_report *report);

WICK_END_API

#endif
