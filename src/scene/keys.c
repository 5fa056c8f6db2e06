#include "scene/keys.h"

#include "scene/scene.h"

/* Each table defines OWNER as the struct that it fills. A field's limits follow its help. */
#define PLAIN(kind, key, member, ...)                                                              \
    .field = {#key, WICK_FIELD_##kind, offsetof(OWNER, member), .help = __VA_ARGS__}
#define SHAPED(kind, key, member, ...)                                                             \
    .shape = SHAPE_##kind, PLAIN(NUMBER, key, member, __VA_ARGS__)
#define NESTED(kind, key, text) .shape = SHAPE_##kind, .field = {.name = #key, .help = (text)}

/* The most that an intensity, an exposure, a rate or a flicker's factor can be. */
#define MAX_FACTOR 1e6

const char *const ease_names[] = {"linear", "smooth", "step", NULL};

/* ---- Flicker ---- */

enum {
    FLAMES = 1 << FLICKER_NOISE | 1 << FLICKER_CANDLE | 1 << FLICKER_TORCH | 1 << FLICKER_FIRE,
    RANGED = FLAMES | 1 << FLICKER_SAWTOOTH | 1 << FLICKER_SINE | 1 << FLICKER_PULSE
};

#define OWNER struct flicker
const struct scene_key flicker_keys[] = {
    {PLAIN(CHOICE, type, type, "a curve, or a preset to adjust", .choices = flicker_names),
     .required = true},
    {PLAIN(NUMBER, min, min, "the least factor", .max = MAX_FACTOR), .types = RANGED},
    {PLAIN(NUMBER, max, max, "the greatest factor", .max = MAX_FACTOR), .types = RANGED},
    {PLAIN(NUMBER, step, step, "what each tick adds", .min = 1e-6, .max = MAX_FACTOR),
     .types = 1 << FLICKER_SAWTOOTH},
    {PLAIN(NUMBER, rate, rate, "cycles, ticks or letters a second", .min = 1e-6,
           .max = MAX_FACTOR)},
    {PLAIN(NUMBER, phase, phase, "where in its cycle it starts, from 0 to 1", .min = -MAX_FACTOR,
           .max = MAX_FACTOR)},
    {PLAIN(INTEGER, seed, seed, "lights with the same seed flicker alike", .max = INT32_MAX),
     .types = FLAMES},
    {PLAIN(NUMBER, wander, wander, "how far the flame may move, in pixels", .max = WICK_MAX_SIDE),
     .types = FLAMES},
    {NESTED(LETTERS, pattern, "letters, where a is dark, m is full and z is about twice"),
     .types = 1 << FLICKER_PATTERN, .required = true},
    {.field = {0}}};
#undef OWNER

/* ---- Lights ---- */

static const char *const light_types[] = {"point", "spot", "directional", "glow", NULL};
static const char *const falloffs[] = {"quadratic", "smooth", "linear", "none", NULL};

enum {
    SPOT = 1 << WICK_LIGHT_SPOT,
    DIRECTIONAL = 1 << WICK_LIGHT_DIRECTIONAL,
    GLOW = 1 << WICK_LIGHT_GLOW,
    POSITIONED = 1 << WICK_LIGHT_POINT | SPOT,
    SHADED = POSITIONED | DIRECTIONAL
};

#define OWNER struct scene_light
const struct scene_key light_keys[] = {
    {PLAIN(CHOICE, type, plain.type, "the kind of light", .choices = light_types)},
    {SHAPED(POSITION, position, position, "x right, y down and z toward the viewer"),
     .has_keyframes = true, .types = POSITIONED | GLOW, .required = true, .level_supplies = true},
    {SHAPED(DIRECTION, direction, direction, "the way the light travels"), .has_keyframes = true,
     .types = SPOT | DIRECTIONAL},
    {SHAPED(POSITION, target, target, "what a spot points at"), .has_keyframes = true,
     .types = SPOT},
    {SHAPED(COLOR, color, color, "the light's colour"), .has_keyframes = true},
    {SHAPED(NUMBER, intensity, intensity, "multiplies the colour", .max = MAX_FACTOR),
     .has_keyframes = true},
    {PLAIN(NUMBER, uv, plain.uv, "the ultraviolet of a glow", .max = MAX_FACTOR), .types = GLOW},
    {PLAIN(COLOR, ambient, plain.ambient, "weights the term that ignores normals"),
     .types = SHADED},
    {PLAIN(COLOR, diffuse, plain.diffuse, "weights the term that shows relief"), .types = SHADED},
    {PLAIN(COLOR, specular, plain.specular, "weights the highlights"), .types = SHADED},
    {SHAPED(LENGTH, radius, radius, "how far the light reaches, in the image plane"),
     .has_keyframes = true, .types = POSITIONED},
    {SHAPED(LENGTH, min_radius, min_radius, "what is nearer than this is not lit"),
     .types = POSITIONED},
    {PLAIN(CHOICE, falloff, plain.falloff, "how it fades out to the radius", .choices = falloffs),
     .types = POSITIONED},
    {SHAPED(ATTENUATION, attenuation, plain.attenuation, "divides by c + l r + q r^2"),
     .types = POSITIONED},
    {SHAPED(FILE, cookie, cookie, "an image of the light's shape, as wide as twice the radius"),
     .types = POSITIONED},
    {SHAPED(NUMBER, cone, cone, "degrees from a spot's axis to its edge", .max = 180),
     .has_keyframes = true, .types = SPOT},
    {PLAIN(NUMBER, softness, plain.softness, "the fraction of the cone that fades", .max = 1),
     .types = SPOT},
    {PLAIN(FLAG, shadows, plain.shadows, "cast shadows from the height map and the walls"),
     .types = SHADED},
    {PLAIN(NUMBER, size, plain.size, "softens shadows: a radius in pixels, or in degrees",
           .max = WICK_MAX_SIDE),
     .types = SHADED},
    {PLAIN(FLAG, flat, plain.flat, "leave out the angle to the surface"), .types = SHADED},
    {SHAPED(FLICKER, flicker, flicker, "how the strength changes with time"), .keys = flicker_keys},
    {PLAIN(FLAG, enabled, enabled, "false turns the light off")},
    {.field = {0}}};
#undef OWNER

/* ---- Materials ---- */

const char *const material_names[] = {"matte", "metal", "gold", "patina", "glass", NULL};

/* Ambient, diffuse, specular and gloss. They tint the art, so grey art takes their colour. */
const wick_material material_presets[] = {
    {{1, 1, 1}, {1, 1, 1}, {0, 0, 0}, 4},
    {{0.7, 0.72, 0.78}, {0.5, 0.52, 0.57}, {0.95, 0.97, 1}, 40},
    {{0.95, 0.66, 0.2}, {0.95, 0.64, 0.14}, {1, 0.78, 0.56}, 30},
    {{0.42, 0.8, 0.7}, {0.38, 0.82, 0.68}, {0.42, 0.2, 0.08}, 22},
    {{0.8, 0.95, 1.05}, {0.22, 0.32, 0.38}, {1.6, 1.6, 1.6}, 200},
};

#define OWNER wick_material
static const struct scene_key material_keys[] = {
    {PLAIN(COLOR, ambient, ambient, "how much ambient light the surface returns")},
    {PLAIN(COLOR, diffuse, diffuse, "how much direct light the surface returns")},
    {PLAIN(COLOR, specular, specular, "the colour of highlights")},
    {PLAIN(NUMBER, gloss, gloss, "the highlights' exponent, without a gloss map", .max = 255)},
    {.field = {0}}};
#undef OWNER

/* ---- Maps ---- */

#define OWNER struct map_settings
/* In the order of wick_map. */
const struct scene_key map_keys[] = {
    {SHAPED(MAP, color, files[WICK_MAP_COLOR], "the art")},
    {SHAPED(NORMAL_MAP, normal, files[WICK_MAP_NORMAL], "a file, auto, or wick normal's settings")},
    {SHAPED(AUTO_MAP, height, files[WICK_MAP_HEIGHT], "the surface's z, as grey")},
    {SHAPED(AUTO_MAP, specular, files[WICK_MAP_SPECULAR], "the strength of highlights, in red")},
    {SHAPED(MAP, gloss, files[WICK_MAP_GLOSS], "the highlights' exponent, in green")},
    {SHAPED(MAP, stencil, files[WICK_MAP_STENCIL], "what is lit at all, in blue")},
    {SHAPED(MAP, packed, files[WICK_MAP_PACKED], "specular, gloss and stencil in one file")},
    {SHAPED(MAP, emissive, files[WICK_MAP_EMISSIVE], "light that the surface gives")},
    {SHAPED(MAP, fluorescence, files[WICK_MAP_FLUORESCENCE], "what shines under ultraviolet")},
    {SHAPED(AUTO_MAP, occlusion, files[WICK_MAP_OCCLUSION], "dims ambient light, in red")},
    {SHAPED(MAP, roughness, files[WICK_MAP_ROUGHNESS], "spreads and dims highlights, in green")},
    {SHAPED(MAP, metallic, files[WICK_MAP_METALLIC], "where the surface is metal, in blue")},
    {SHAPED(MAP, orm, files[WICK_MAP_ORM], "occlusion, roughness and metallic in one file")},
    {.field = {0}}};
#undef OWNER

/* The keys of an owner's `maps` member. */
// clang-format off
#define MAP_SETTINGS_KEYS \
    {SHAPED(GROUP, maps, maps, "the images to light"), .keys = map_keys}, \
    {PLAIN(NUMBER, height_scale, maps.height_scale, "pixels that white stands above black", .max = 1e5)}, \
    {PLAIN(FLAG, flip_green, maps.flip_green, "the normal map is green down, as in DirectX")}, \
    {SHAPED(MATERIAL, material, maps.material, "how the surface returns light"), .keys = material_keys}
// clang-format on

/* ---- Layers ---- */

static const char *const mirrors[] = {"none", "x", "y", "xy", NULL};

#define OWNER struct scene_layer
const struct scene_key layer_keys[] = {
    MAP_SETTINGS_KEYS,
    {SHAPED(POSITION, position, position, "of the top left corner, and the z that it stands at"),
     .has_keyframes = true},
    {PLAIN(CHOICE, mirror, mirror, "x swaps left and right, and y top and bottom",
           .choices = mirrors)},
    {PLAIN(TEXT, tag, tag, "which animation of the file to play")},
    {.field = {0}}};
#undef OWNER

/* ---- Tiles ---- */

#define OWNER struct scene_kind
const struct scene_key kind_keys[] = {
    {SHAPED(OPACITY, opacity, opacity, "the fraction of light that is lost on entering the tile"),
     .has_keyframes = true},
    {SHAPED(COLOR, light, light, "the light that the tile gives"), .has_keyframes = true},
    {PLAIN(NUMBER, uv, uv, "the ultraviolet that the tile gives", .max = MAX_FACTOR)},
    {PLAIN(FLAG, solid, plain.solid, "the tile is a wall; only its opacity blocks light")},
    {PLAIN(COLOR, reflectance, plain.reflectance, "the fraction of light that bounces back")},
    {SHAPED(FLICKER, flicker, flicker, "how the tile's light changes with time"),
     .keys = flicker_keys},
    {.field = {0}}};
#undef OWNER

#define OWNER wick_scene
static const struct scene_key tile_keys[] = {
    {PLAIN(INTEGER, size, setup.tiles.size, "pixels a tile", .min = 1, .max = WICK_MAX_SIDE)},
    {NESTED(LEGEND, legend, "the tile that each character or #rrggbb stands for"),
     .keys = kind_keys, .required = true},
    {NESTED(TILE_MAP, map, "rows of characters, or an image with a pixel a tile"), .required = true,
     .level_supplies = true},
    {PLAIN(FLAG, smooth, setup.tiles.smooth, "blur the light, so that no blocks show")},
    {PLAIN(NUMBER, occlusion, setup.tiles.occlusion, "darkens edges and corners", .max = 1)},
    {PLAIN(NUMBER, relief, setup.tiles.relief, "how far normals shade tile light", .max = 1)},
    {.field = {0}}};

/* ---- The scene ---- */

static const struct scene_key wall_keys[] = {
    {SHAPED(MAP, mask, walls.mask, "an image that is white where there is a wall")},
    {NESTED(POLYGONS, polygons, "lists of [x, y] corners")},
    {PLAIN(FLAG, tiles, walls.tiles, "tiles that are solid and opaque are walls")},
    {PLAIN(NUMBER, depth, setup.walls.depth, "pixels that light fades into a wall",
           .max = WICK_MAX_WALL_DEPTH)},
    {.field = {0}}};

static const struct scene_key level_keys[] = {
    {NESTED(LEVEL_WALLS, walls, "the layers, IntGrid values or classes that are walls")},
    {NESTED(LEVEL_LIGHTS, lights, "the light for each class of object or entity")},
    {NESTED(LEVEL_TILES, tiles, "the layers, values or classes for each character of the legend")},
    {.field = {0}}};

static const struct scene_key animation_keys[] = {
    {PLAIN(INTEGER, frames, timing.frames, "the length", .min = 1, .max = WICK_MAX_FRAMES)},
    {PLAIN(NUMBER, fps, timing.fps, "frames a second", .min = MIN_FPS, .max = MAX_FPS)},
    {PLAIN(FLAG, loop, timing.loop, "the last frame runs into the first")},
    {.field = {0}}};

static const struct scene_key style_keys[] = {
    {PLAIN(INTEGER, bands, setup.style.bands, "levels of light, for cel shading", .min = 2,
           .max = 256)},
    {SHAPED(PALETTE, palette, palette, "art, ega, an image or a palette file")},
    {NESTED(RAMPS, ramps, "auto, or lists of colours from dark to light")},
    {PLAIN(FLAG, dither, setup.style.dither,
           "ordered dither between bands, colours or 8-bit levels")},
    {.field = {0}}};

static const char *const models[] = {"blinn", "phong", "ags", NULL};
static const char *const spaces[] = {"srgb", "linear", NULL};
static const char *const tones[] = {"clip", "soft", NULL};

/* The model and the space come first, since they bear on how the rest is read. */
const struct scene_key scene_keys[] = {
    {PLAIN(CHOICE, model, setup.model, "the lighting formula", .choices = models)},
    {PLAIN(CHOICE, space, setup.space, "light stored values, or decode sRGB", .choices = spaces)},
    MAP_SETTINGS_KEYS,
    {SHAPED(COLOR, ambient, ambient, "the light that reaches everywhere"), .has_keyframes = true},
    {PLAIN(NUMBER, exposure, setup.exposure, "multiplies the result", .max = MAX_FACTOR)},
    {PLAIN(CHOICE, tone, setup.tone, "what becomes of values above 1", .choices = tones)},
    {SHAPED(POINT, camera, camera, "where highlights are seen from")},
    {NESTED(TILES, tiles, "light that spreads through a grid"), .keys = tile_keys},
    {NESTED(LAYERS, layers, "sprites over the maps, from back to front"), .keys = layer_keys},
    {NESTED(WALLS, walls, "what stops light at any z"), .keys = wall_keys},
    {NESTED(LIGHTS, lights, "the lights"), .keys = light_keys},
    {NESTED(LEVEL, level, "what to take from a Tiled or LDtk level"), .keys = level_keys},
    {NESTED(GROUP, animation, "the timing"), .keys = animation_keys},
    {NESTED(GROUP, style, "for pixel art"), .keys = style_keys},
    {.field = {0}}};
#undef OWNER
