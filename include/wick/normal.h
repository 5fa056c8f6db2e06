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

typedef enum wick_depth {
    WICK_DEPTH_DEFAULT, /* what the operation's comment says */
    WICK_DEPTH_8,
    WICK_DEPTH_16
} wick_depth;

/* How a picture is read as a surface. */
typedef struct wick_relief {
    wick_channel channel;
    bool invert;
    wick_gradient kernel;
    double blur;     /* the Gaussian's sigma, in pixels */
    double strength; /* pixels that white stands above black, or WICK_AUTO */
    wick_wrap wrap;
    double bevel; /* pixels wide and high, or WICK_AUTO */
    wick_bevel_shape bevel_shape;
} wick_relief;

typedef struct wick_normal_options {
    wick_relief relief;
    bool flip_green;
    wick_depth depth; /* 8 by default */
    wick_sheet_options sheet;
} wick_normal_options;

extern const wick_field wick_relief_fields[];

wick_relief wick_relief_defaults(void);
/* Settings that suit a sprite: what "auto" means in a scene. */
wick_relief wick_relief_for_sprites(void);
wick_normal_options wick_normal_defaults(void);

/* Makes the normal map of a height map or a texture. Alpha is copied, and colour under fully
 * transparent pixels has no effect. */
wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report);
