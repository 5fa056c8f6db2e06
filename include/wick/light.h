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
} wick_light;

/* A white point light at the origin, with no radius. */
wick_light wick_light_defaults(void);
