/* Making, converting and packing maps. */
#ifndef WICK_MAPS_H
#define WICK_MAPS_H

#include "fields.h"
#include "image.h"

WICK_BEGIN_API

/* ---- Normal maps from heights ----
 *
 * Red is right, green is up and blue is toward the viewer; `flip_green` makes green down. */

typedef enum wick_channel {
    WICK_CHANNEL_LUMA,
    WICK_CHANNEL_RED,
    WICK_CHANNEL_GREEN,
    WICK_CHANNEL_BLUE,
    WICK_CHANNEL_ALPHA
} wick_channel;

typedef enum wick_gradient {
    WICK_GRADIENT_SOBEL,
    WICK_GRADIENT_CENTRAL,
    WICK_GRADIENT_SCHARR
} wick_gradient;

typedef enum wick_wrap {
    WICK_WRAP_NONE,
    WICK_WRAP_X,
    WICK_WRAP_Y,
    WICK_WRAP_XY
} wick_wrap;

typedef enum wick_bevel_shape {
    WICK_BEVEL_ROUND,
    WICK_BEVEL_LINEAR
} wick_bevel_shape;

typedef enum wick_parts {
    WICK_PARTS_NONE,
    WICK_PARTS_AUTO /* round the parts that ink lines and colour edges mark */
} wick_parts;

/* Where the light comes from in a drawing. */
typedef enum wick_side {
    WICK_SIDE_LEFT,
    WICK_SIDE_RIGHT,
    WICK_SIDE_TOP,
    WICK_SIDE_BOTTOM,
    WICK_SIDE_COUNT
} wick_side;

/* How a picture is read as a surface. */
typedef struct wick_relief {
    wick_channel channel;
    bool invert;
    wick_gradient kernel;
    double blur;     /* the Gaussian's sigma, in pixels */
    double strength; /* the height of white above black in pixels, or WICK_AUTO */
    wick_wrap wrap;
    double bevel; /* its width in pixels, or WICK_AUTO */
    wick_bevel_shape bevel_shape;
    /* Suits a `bevel` of WICK_AUTO to each separate shape. A picture whose whole border is opaque
     * is then a texture or a background, and is not rounded. */
    bool automatic;
    wick_parts parts;
    double bevel_height; /* in pixels, for the largest shape; 0 to go by the width */
    int snap;            /* keep to this many directions, up to 64; 0 for any */
    bool open_edges;     /* the art goes on past the picture's edges, so they are not rounded */
} wick_relief;

typedef struct wick_normal_options {
    wick_relief relief;
    bool flip_green;
    wick_depth depth; /* 8 by default */
    wick_sheet_options sheet;
    /* Either one replaces `relief.parts`: each colour of an image, or each layer of the picture's
     * file, is rounded by the relief's bevel as if it were a sprite of its own. */
    wick_source parts_image;
    bool parts_are_layers;
    /* The sprite as drawn under a light 45 degrees up, from at least two sides that are not
     * opposite. The normals are then solved from these, and only `relief.snap` still applies. The
     * picture gives their alpha; it may be zeroed, for that of the first drawing. */
    wick_source lit_from[WICK_SIDE_COUNT];
} wick_normal_options;

extern const wick_field wick_relief_fields[];

wick_relief wick_relief_defaults(void);
/* The automatic mode: what "auto" means in a scene and on the command line. */
wick_relief wick_relief_for_sprites(void);
wick_normal_options wick_normal_defaults(void);

/* Makes the normal map of a sprite, a height map or a texture. Alpha is copied, and colour under
 * fully transparent pixels has no effect. */
wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report);

/* ---- Height, occlusion and specular maps ----
 *
 * Each is grey, with the input's alpha if it has one. */

typedef struct wick_height_options {
    double height_scale; /* the height of white in pixels, or WICK_AUTO for the highest point's */
    wick_wrap wrap;
    bool flip_green;  /* green is down, even if the pixels do not show it */
    bool force;       /* take the pixels as plain normals, whatever they look like */
    wick_depth depth; /* 16 by default */
} wick_height_options;

typedef struct wick_occlusion_options {
    double height_scale; /* the height of white above black, in pixels */
    double radius;       /* how far away the ground can block light, in pixels */
    wick_wrap wrap;
    wick_depth depth; /* 8 by default */
    bool automatic;   /* the input is art, whose heights and their scale are made as for a sprite */
} wick_occlusion_options;

/* Stretches black..white, on a scale of 0..255, to 0..1, and raises that to 1 / gamma. */
typedef struct wick_levels {
    double black, white, gamma;
} wick_levels;

/* The steps run in the order of the members. */
typedef struct wick_specular_options {
    double blur; /* the Gaussian's sigma, in pixels */
    wick_wrap wrap;
    wick_levels levels;
    bool invert;
    wick_depth depth; /* 8 by default */
} wick_specular_options;

extern const wick_field wick_height_fields[], wick_occlusion_fields[], wick_specular_fields[];

wick_height_options wick_height_defaults(void);
wick_occlusion_options wick_occlusion_defaults(void);
wick_specular_options wick_specular_defaults(void);

/* Integrates a normal map by least squares, within its silhouette. The lowest point of each
 * separate shape is black. `scale`, which may be NULL, receives the height of white in pixels. */
wick_status wick_height(wick_context *context, wick_source normal,
                        const wick_height_options *options, wick_sink height, double *scale,
                        wick_report *report);
/* The mean over all directions of the squared cosine of the horizon's elevation, so that open
 * ground is white. A transparent pixel has height 0. A file must be grey; a view gives its luma. */
wick_status wick_occlusion(wick_context *context, wick_source height,
                           const wick_occlusion_options *options, wick_sink occlusion,
                           wick_report *report);
/* Takes the luma of the art for its shine. */
wick_status wick_specular(wick_context *context, wick_source color,
                          const wick_specular_options *options, wick_sink specular,
                          wick_report *report);

/* ---- Vectors and their encodings ----
 *
 * A component v is stored as round((v + 1) / 2 * max), and read as 2 * stored / max - 1. */

typedef enum wick_encoding {
    WICK_ENCODING_XYZ,
    WICK_ENCODING_XY, /* red and green, as in BC5; Z is rebuilt, and blue is written as 0 */
    WICK_ENCODING_AG  /* X in alpha and Y in green, as in DXT5nm; red and blue are written full */
} wick_encoding;

typedef enum wick_green {
    WICK_GREEN_UNKNOWN,
    WICK_GREEN_OPENGL, /* up */
    WICK_GREEN_DIRECTX /* down */
} wick_green;

/* Choices for a field: "", "opengl" and "directx", then NULL. */
extern const char *const wick_green_names[];

typedef enum wick_vector_file {
    WICK_VECTORS_BY_NAME, /* by the extension; PFM where there is none */
    WICK_VECTORS_PFM,
    WICK_VECTORS_CSV
} wick_vector_file;

typedef struct wick_decode_options {
    wick_encoding encoding;
    bool flip_green;
    bool normalize;
    wick_vector_file format;
} wick_decode_options;

typedef struct wick_encode_options {
    wick_encoding encoding;
    bool flip_green;
    wick_depth depth; /* 8 by default */
} wick_encode_options;

extern const wick_field wick_decode_fields[], wick_encode_fields[];

wick_decode_options wick_decode_defaults(void);
wick_encode_options wick_encode_defaults(void);

/* Writes a normal map's vectors to a PFM or CSV file, or to an image of WICK_RGB_FLOAT. */
wick_status wick_decode(wick_context *context, wick_source map, const wick_decode_options *options,
                        wick_sink vectors, wick_report *report);
/* The vector of one pixel, counted from the top left. */
wick_status wick_decode_pixel(wick_context *context, wick_source map,
                              const wick_decode_options *options, int x, int y, wick_vector *vector,
                              wick_report *report);

/* Stores the vectors of a PFM file, or of a view of WICK_RGB_FLOAT. One that is more than 1% off
 * unit length is normalised, and one of no length is flat. NaN and infinity are refused. */
wick_status wick_encode(wick_context *context, wick_source vectors,
                        const wick_encode_options *options, wick_sink map, wick_report *report);
/* The red, green, blue and alpha that wick_encode stores for one vector. */
wick_status wick_encode_vector(wick_context *context, wick_vector vector,
                               const wick_encode_options *options, int samples[4],
                               wick_report *report);

/* ---- Converting and blending normal maps ---- */

/* What an sRGB conversion did to a normal map. */
typedef enum wick_gamma {
    WICK_GAMMA_NONE,
    WICK_GAMMA_LIGHTENED, /* linear to sRGB: flat is near 188 */
    WICK_GAMMA_DARKENED   /* sRGB to linear: flat is near 55 */
} wick_gamma;

typedef enum wick_mirror {
    WICK_MIRROR_NONE,
    WICK_MIRROR_X, /* left and right change places */
    WICK_MIRROR_Y
} wick_mirror;

/* Clockwise. */
typedef enum wick_rotation {
    WICK_ROTATE_NONE,
    WICK_ROTATE_90,
    WICK_ROTATE_180,
    WICK_ROTATE_270
} wick_rotation;

/* One of the two, or zeroed to keep the size. */
typedef struct wick_resize {
    wick_size size;
    double percent;
} wick_resize;

typedef enum wick_filter {
    WICK_FILTER_LINEAR, /* the mean over each pixel's area to shrink, and bilinear to enlarge */
    WICK_FILTER_NEAREST /* makes no new colours, which suits pixel art */
} wick_filter;

/* The steps run in the order of the members, except that `level` comes just before `strength`. */
typedef struct wick_convert_options {
    wick_gamma undo_gamma;
    wick_encoding from;
    /* If this is unknown, quarter turns and `to_world` go by the pixels, or else take OpenGL.
     * `to_green` goes by the pixels, and by this only where they cannot tell. */
    wick_green from_green;
    bool flip_green, flip_red;
    wick_green to_green;
    bool rebuild_z, normalize;
    double strength; /* multiplies the slopes */
    wick_mirror mirror;
    wick_rotation rotate;
    wick_resize resize;
    bool to_world, to_tangent;
    wick_vector surface,
        tangent; /* in world space; a zero tangent is +X, or -Z for a surface on X */
    wick_encoding to;
    wick_depth depth; /* the input's by default */
    bool force;       /* take an image that does not look like a normal map */
    bool level;       /* turn all the vectors so that the flat areas face the viewer */
    /* Blue holds data, such as occlusion, and is copied; Z comes from X and Y. This is also done
     * unasked where the pixels show it, unless `rebuild_z` or another setting replaces blue. */
    bool keep_blue;
    wick_filter filter; /* for `resize` */
    wick_wrap wrap;     /* for `resize`: the axes along which the map tiles */
} wick_convert_options;

typedef struct wick_blend_options {
    double strength;  /* multiplies the detail's slopes */
    wick_depth depth; /* the deeper input's by default */
    bool force;       /* take images that do not look like normal maps, or whose greens differ */
} wick_blend_options;

extern const wick_field wick_convert_fields[], wick_blend_fields[];

wick_convert_options wick_convert_defaults(void);
wick_blend_options wick_blend_defaults(void);

/* Refuses settings that are out of range or at odds, as wick_convert would. */
wick_status wick_convert_validate(const wick_convert_options *options, wick_report *report);
/* Here and in every operation on maps, NULL options stand for the defaults.
 * Alpha is kept, unless an encoding needs it. Flips, mirrors and rotations lose nothing. */
wick_status wick_convert(wick_context *context, wick_source map,
                         const wick_convert_options *options, wick_sink converted,
                         wick_report *report);

/* Lays `detail` over `base` by reoriented normal mapping. Both have the same green direction. A
 * smaller detail repeats, and its alpha fades it; the base's alpha is kept, and any data in its
 * blue. */
wick_status wick_blend(wick_context *context, wick_source base, wick_source detail,
                       const wick_blend_options *options, wick_sink blended, wick_report *report);

/* ---- Packing channels ---- */

typedef enum wick_layout {
    WICK_LAYOUT_WICK,       /* specular, gloss, stencil */
    WICK_LAYOUT_ORM,        /* occlusion, roughness, metallic */
    WICK_LAYOUT_UNITY_MASK, /* metallic, occlusion, detail, smoothness */
    WICK_LAYOUT_RGBA        /* red, green, blue, alpha */
} wick_layout;

/* What fills one channel: an image, a constant or, zeroed, the layout's own value. */
typedef struct wick_pack_source {
    wick_source image;
    /* Without `selects`, the wick and rgba layouts take the channel that is being written (luma for
     * alpha that the image lacks), and the others take luma. A coloured image is refused where its
     * luma would be taken unasked. */
    bool selects;
    wick_channel channel;
    bool is_constant;
    int constant; /* 0..255 */
    bool invert;
} wick_pack_source;

typedef struct wick_pack_options {
    wick_layout layout;
    wick_depth depth; /* the deepest input's by default */
} wick_pack_options;

extern const wick_field wick_pack_fields[];

wick_pack_options wick_pack_defaults(void);

/* The role of a layout's channel, 0..3, as in "gloss"; NULL if it has no such channel. */
const char *wick_layout_role(wick_layout layout, int channel);

/* `sources` are for red, green, blue and alpha, and at least one is an image. The wick layout's
 * stencil is stored as 0 or full: on from half scale up, and off where its image is transparent. */
wick_status wick_pack(wick_context *context, const wick_pack_source sources[4],
                      const wick_pack_options *options, wick_sink packed, wick_report *report);
/* Writes each channel of the layout as a grey image; a zeroed sink is skipped. So is the rgba
 * layout's alpha if `packed` has none, and then that sink's image is set to NULL. */
wick_status wick_unpack(wick_context *context, wick_source packed, const wick_pack_options *options,
                        const wick_sink channels[4], wick_report *report);

WICK_END_API

#endif
