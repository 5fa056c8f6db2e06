#include "support/area_light.h"

#include "base/vector.h"
#include "base/view.h"

#include <math.h>
#include <stdlib.h>

enum {
    LIGHTS = 256
};

static const double turn = 6.283185307179586;

/* The hard light at (u, v) of the unit disc. */
static wick_light point_of(wick_light light, double u, double v)
{
    const wick_vector way = vector_unit(light.direction);
    const double size = light.size, spread = tan(size * turn / 360), flat = hypot(way.x, way.y);
    light.size = 0;
    light.position.x += u * size;
    light.position.y += v * size;
    if (light.type == WICK_LIGHT_DIRECTIONAL)
        light.direction = (wick_vector){way.x + spread * (v * way.z * way.x - u * way.y) / flat,
                                        way.y + spread * (v * way.z * way.y + u * way.x) / flat,
                                        way.z - spread * v * flat};
    return light;
}

/* The points are a Hammersley set, which is not the pattern that the renderer uses. */
void cast_area_light(struct shadow_caster *caster, wick_light light, wick_view mean)
{
    int *sums = calloc((size_t)mean.width * (size_t)mean.height, sizeof *sums);
    if (!sums)
        abort();
    for (int i = 0; i < LIGHTS; i++) {
        int reversed = 0;
        for (int bit = 0; bit < 8; bit++)
            reversed |= (i >> bit & 1) << (7 - bit);
        const double radius = sqrt((i + 0.5) / LIGHTS), angle = (reversed + 0.5) * turn / LIGHTS;
        const struct shadow_request request = {
            point_of(light, radius * cos(angle), radius * sin(angle)), view_bounds(mean), mean};
        shadow_cast(caster, &request, 1);
        for (int y = 0; y < mean.height; y++)
            for (int x = 0; x < mean.width; x++)
                sums[y * mean.width + x] += view_row(mean, y)[x];
    }
    for (int y = 0; y < mean.height; y++)
        for (int x = 0; x < mean.width; x++)
            view_row(mean, y)[x] = (uint8_t)((sums[y * mean.width + x] + LIGHTS / 2) / LIGHTS);
    free(sums);
}

struct soft_errors compare_soft_shadows(wick_view reference, wick_view found)
{
    const double pixels = (double)reference.width * reference.height;
    struct soft_errors errors = {0};
    int counts[256] = {0};
    for (int y = 0; y < reference.height; y++)
        for (int x = 0; x < reference.width; x++) {
            const int wanted = view_row(reference, y)[x];
            const int error = abs(wanted - view_row(found, y)[x]);
            counts[error]++;
            errors.mean += error / pixels;
            errors.penumbra += (wanted > 0 && wanted < 255) / pixels;
        }
    for (int within = counts[0]; within < 0.99 * pixels;)
        within += counts[++errors.percentile_99];
    return errors;
}
