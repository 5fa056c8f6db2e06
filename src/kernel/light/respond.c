/* The work is cut into short loops over planes, rather than one long one, so that the CPU can
 * overlap the square roots and divisions of many vectors. */
#include "kernel/light/respond.h"

#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_pixels.h"
#include "kernel/simd/vec_power.h"

/* From column 0 of the span, at height 0, to the light. */
struct offset {
    float x, y, z;
};

INLINE struct offset offset_to(const struct light_shape *shape, const struct span *span,
                               bool directional)
{
    return (struct offset){(float)(shape->position[0] - (directional ? 0 : span->x)),
                           (float)(shape->position[1] - (directional ? 0 : span->y)),
                           (float)shape->position[2]};
}

INLINE vfloat positive(vfloat value)
{
    return vec_max(value, vec_splat(0));
}

INLINE vfloat fall_quadratically(const struct light_shape *shape, vfloat distance_squared)
{
    return positive(1 - distance_squared * shape->inverse_radius_squared);
}

INLINE vfloat fall_off(const struct light_shape *shape, vfloat distance_squared)
{
    if (shape->falloff == WICK_FALLOFF_NONE)
        return vec_splat(1);
    if (shape->falloff == WICK_FALLOFF_LINEAR)
        return positive(1 - vec_sqrt(distance_squared) * shape->inverse_radius);
    const vfloat quadratic = fall_quadratically(shape, distance_squared);
    return shape->falloff == WICK_FALLOFF_SMOOTH ? quadratic * quadratic : quadratic;
}

INLINE vfloat attenuate(const struct light_shape *shape, vfloat k, vfloat length_squared)
{
    const float *by = shape->attenuation;
    const vfloat divisor = by[0] + by[1] * vec_sqrt(length_squared) + by[2] * length_squared;
    return k / vec_max(divisor, vec_splat(1e-15f));
}

INLINE void reach_as(bool simple, struct span *span, struct range range,
                     const struct light_shape *shared)
{
    const struct light_shape shape = *shared; /* a copy, which no store to the span can change */
    const struct offset to = offset_to(&shape, span, shape.directional);
    vfloat columns = vec_counting_from(range.begin);
    for (int x = range.begin; x < range.end; x += LANES, columns += LANES) {
        const vfloat dx = to.x - columns, distance_squared = dx * dx + to.y * to.y;
        const vint inside = (distance_squared < shape.radius_squared) &
                            (distance_squared >= shape.min_radius_squared);
        vfloat k = simple ? fall_quadratically(&shape, distance_squared)
                          : vec_keep(inside, fall_off(&shape, distance_squared));
        if (!simple && shape.attenuates) {
            const vfloat dz = to.z - vec_load(span->height + x);
            k = attenuate(&shape, k, distance_squared + dz * dz);
        }
        vec_store(span->reach + x, shape.gray_cookie ? k * vec_load(span->tint[0] + x) : k);
        if (!simple && shape.model == WICK_MODEL_AGS) {
            const vfloat one = vec_keep(inside, vec_splat(1));
            vec_store(span->scratch[0] + x, one);
            vec_store(span->reached + x, vec_load(span->reached + x) + one);
        }
    }
}

static void reach(struct span *span, struct range range, const struct light_shape *shape)
{
    if (shape->custom_falloff)
        reach_as(false, span, range, shape);
    else
        reach_as(true, span, range, shape);
}

/* The choices that shape the geometry loop. Where they are constants, they cost nothing. */
struct variant {
    wick_model model;
    bool has_specular, has_camera, has_height, directional, custom_falloff, gray_cookie, spot,
        shadowed, flat;
};

/* From the surface to the light, not made unit length, with the products that are used twice. */
struct ray {
    struct vec3 path;
    vfloat distance_squared; /* in the image plane */
    vfloat length_squared, length;
    vfloat sideways; /* the x and y terms of `facing` */
    vfloat facing;   /* normal . path */
};

INLINE struct ray trace(struct vec3 path, struct vec3 normal)
{
    struct ray ray = {.path = path};
    ray.distance_squared = path.x * path.x + path.y * path.y;
    ray.length_squared = ray.distance_squared + path.z * path.z;
    ray.length = vec_sqrt(ray.length_squared);
    ray.sideways = normal.x * path.x + normal.y * path.y;
    ray.facing = ray.sideways + normal.z * path.z;
    return ray;
}

/* The highlight's cosine is top / sqrt(bottom). Halving the exponent later saves the square root.
 */
struct cosine {
    vfloat top, bottom;
};

INLINE struct cosine highlight(struct variant variant, const struct ray *ray, struct vec3 normal,
                               struct span *span, int x)
{
    if (!variant.has_camera) {
        if (variant.model == WICK_MODEL_PHONG)
            return (struct cosine){(ray->facing + ray->facing) * normal.z - ray->path.z,
                                   ray->length_squared};
        const vfloat half_z = ray->path.z + ray->length;
        return (struct cosine){ray->sideways + normal.z * half_z,
                               ray->distance_squared + half_z * half_z};
    }
    const struct vec3 view = vec3_load(span->to_camera, x);
    if (variant.model == WICK_MODEL_PHONG)
        return (struct cosine){(ray->facing + ray->facing) * vec3_dot(normal, view) -
                                   vec3_dot(ray->path, view),
                               ray->length_squared};
    const struct vec3 half = vec3_add(ray->path, vec3_scale(view, ray->length));
    return (struct cosine){vec3_dot(normal, half), vec3_dot(half, half)};
}

INLINE vfloat cone_factor(const struct cone *cone, const struct ray *ray)
{
    const struct vec3 chord = vec3_add(ray->path, vec3_scale(vec3_splat(cone->axis), ray->length));
    const vfloat off_axis = vec3_dot(chord, chord) / (ray->length_squared + ray->length_squared);
    const vfloat t = vec_clamp((cone->edge - off_axis) * cone->steepness, 0, 1);
    return t * t * (3 - (t + t));
}

/* Writes the diffuse weight, with `one` for 1, and leaves the highlight's cosine squared as a
 * fraction in two scratch planes. Under ags, whose highlight has a weight of its own, that too. */
INLINE void shade_geometry_as(struct variant variant, struct span *span, struct range range,
                              const struct light_shape *shape, const uint8_t *visibility, float one)
{
    const struct offset to = offset_to(shape, span, variant.directional);
    const struct cone cone = shape->cone;
    const float fall = shape->inverse_radius_squared * one;
    vfloat columns = vec_counting_from(range.begin);
    for (int x = range.begin; x < range.end; x += LANES, columns += LANES) {
        struct vec3 path = {vec_splat(to.x), vec_splat(to.y), vec_splat(to.z)};
        if (!variant.directional)
            path.x -= columns;
        if (variant.has_height)
            path.z -= vec_load(span->height + x);
        const struct vec3 normal = vec3_load(span->normal, x);
        const struct ray ray = trace(path, normal);

        vfloat k = variant.custom_falloff ? vec_load(span->reach + x) * one
                                          : positive(one - ray.distance_squared * fall);
        if (variant.gray_cookie)
            k *= vec_load(span->tint[0] + x);
        if (variant.spot)
            k *= cone_factor(&cone, &ray);
        if (variant.shadowed && visibility) {
            const struct vsamples shadow =
                vec_load_samples(WICK_GRAY8, visibility + (x - range.begin), LANES);
            k *= vec_from_sample(WICK_GRAY8, shadow.channel[0]);
        }
        if (variant.flat) {
            vec_store(span->diffuse_weight + x, k);
        } else if (variant.model == WICK_MODEL_AGS) {
            vec_store(span->diffuse_weight + x,
                      k * vec_keep(ray.length > 0, ray.facing / ray.length));
            vec_store(span->specular_weight + x, vec_keep(ray.length > 0, k));
        } else {
            vec_store(span->diffuse_weight + x, k * positive(ray.facing / ray.length));
        }
        if (variant.has_specular) {
            const struct cosine cosine = highlight(variant, &ray, normal, span, x);
            const vfloat top = positive(cosine.top);
            vec_store(span->scratch[1] + x, top * top);
            vec_store(span->scratch[2] + x, cosine.bottom);
        }
    }
}

enum feature {
    SPECULAR = 1,
    HEIGHT = 2,
    CUSTOM_FALLOFF = 4,
    SPOT = 8,
    SHADOWED = 16,
    GRAY_COOKIE = 32,
    RARE = 64
};

INLINE struct variant variant_with(int features)
{
    return (struct variant){.has_specular = features & SPECULAR,
                            .has_height = features & HEIGHT,
                            .custom_falloff = features & CUSTOM_FALLOFF,
                            .gray_cookie = features & GRAY_COOKIE,
                            .spot = features & SPOT,
                            .shadowed = features & SHADOWED};
}

/* The commonest lights get a loop specialised for them. Without a height map the height plane is 0,
 * so most need no separate loop for that case. */
static void shade_geometry(struct span *span, struct range range, const struct light_shape *shape,
                           const uint8_t *visibility, float one)
{
    const bool rare =
        shape->model != WICK_MODEL_BLINN || shape->has_camera || shape->directional || shape->flat;
    const bool gray_cookie =
        shape->gray_cookie && !shape->custom_falloff; /* or else the reach holds the cookie */
    const int others = shape->custom_falloff * CUSTOM_FALLOFF | gray_cookie * GRAY_COOKIE |
                       shape->spot * SPOT | (visibility != NULL) * SHADOWED;
    const int features =
        shape->has_specular * SPECULAR | (shape->has_height || others) * HEIGHT | others;
#define SHADE(chosen)                                                                              \
    case chosen:                                                                                   \
        shade_geometry_as(variant_with(chosen), span, range, shape, visibility, one);              \
        break
    switch (rare ? RARE : features) {
        SHADE(0);
        SHADE(HEIGHT);
        SHADE(SPECULAR);
        SHADE(SPECULAR | HEIGHT);
        SHADE(SPECULAR | HEIGHT | CUSTOM_FALLOFF);
        SHADE(SPECULAR | HEIGHT | GRAY_COOKIE);
        SHADE(SPECULAR | HEIGHT | SPOT);
        SHADE(SPECULAR | HEIGHT | SHADOWED);
    default:
        shade_geometry_as((struct variant){shape->model, shape->has_specular, shape->has_camera,
                                           shape->has_height, shape->directional,
                                           shape->custom_falloff, gray_cookie, shape->spot,
                                           visibility != NULL, shape->flat},
                          span, range, shape, visibility, one);
    }
}

static void take_logarithm(struct span *span, struct range range)
{
    for (int x = range.begin; x < range.end; x += LANES)
        vec_store(span->scratch[2] + x, vec_load(span->half_gloss + x) *
                                            vec_log_of_ratio(vec_load(span->scratch[1] + x),
                                                             vec_load(span->scratch[2] + x)));
}

/* The logarithm of 0 comes out near -127, which a gloss under 1 would make visible. */
static void darken_zero_cosines(struct span *span, struct range range)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vint dark =
            (vec_load(span->scratch[1] + x) == 0) & (vec_load(span->half_gloss + x) > 0);
        vec_store(span->scratch[2] + x,
                  vec_select(dark, vec_splat(-100 * OCTAVE), vec_load(span->scratch[2] + x)));
    }
}

INLINE void finish_weights(struct span *span, struct range range, bool has_specular,
                           const float *weights, uint32_t *packed)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vfloat weight = vec_load(weights + x);
        const vfloat specular =
            has_specular ? weight * vec_from_log(vec_load(span->scratch[2] + x)) : vec_splat(0);
        if (packed)
            vec_store_int(packed + (x - range.begin),
                          vec_round(weight) | (vint)((vuint)vec_round(specular) << 16));
        else
            vec_store(span->specular_weight + x, specular);
    }
}

static void respond(struct span *span, struct range range, const struct light_shape *shape,
                    const uint8_t *visibility, uint32_t *packed)
{
    shade_geometry(span, range, shape, visibility, packed ? PACKED_ONE : 1);
    if (!shape->has_specular) {
        if (packed)
            finish_weights(span, range, false, span->diffuse_weight, packed);
        return;
    }
    take_logarithm(span, range);
    if (shape->gloss_under_one)
        darken_zero_cosines(span, range);
    if (packed)
        finish_weights(span, range, true, span->diffuse_weight, packed);
    else
        finish_weights(
            span, range, true,
            shape->model == WICK_MODEL_AGS ? span->specular_weight : span->diffuse_weight, NULL);
}

DEFINE_KERNELS(respond) = {LANES, reach, respond};
