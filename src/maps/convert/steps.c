#include "maps/convert/steps.h"

#include "base/vector.h"
#include "maps/storage.h"

static bool is_across(wick_vector surface, wick_vector tangent)
{
    const wick_vector between = vector_cross(surface, tangent);
    return vector_dot(between, between) > 1e-12;
}

bool steps_find_space(const wick_convert_options *options, wick_vector axes[3])
{
    const wick_vector surface = vector_unit(options->surface), right = {1, 0, 0};
    wick_vector tangent = vector_unit(options->tangent);
    if (vector_dot(tangent, tangent) == 0)
        tangent = is_across(surface, right) ? right : (wick_vector){0, 0, -surface.x};
    axes[2] = surface;
    axes[1] = vector_unit(vector_cross(surface, tangent));
    axes[0] = vector_cross(axes[1], surface);
    return is_across(surface, tangent);
}

static struct matrix space_of(const wick_convert_options *options, bool green_down)
{
    wick_vector axes[3];
    struct matrix space;
    steps_find_space(options, axes);
    axes[1] = vector_divided(axes[1], green_down ? -1 : 1);
    for (int axis = 0; axis < 3; axis++) {
        const double parts[3] = {axes[axis].x, axes[axis].y, axes[axis].z};
        for (int i = 0; i < 3; i++)
            *(options->to_world ? &space.rows[i][axis] : &space.rows[axis][i]) = (float)parts[i];
    }
    return space;
}

static struct orientation orientation_of(const wick_convert_options *options)
{
    static const struct orientation rotations[] = {
        [WICK_ROTATE_90] = {.reverse_rows = true, .transpose = true},
        [WICK_ROTATE_180] = {.reverse_columns = true, .reverse_rows = true},
        [WICK_ROTATE_270] = {.reverse_columns = true, .transpose = true},
    };
    struct orientation orientation = rotations[options->rotate];
    orientation.reverse_columns ^= options->mirror == WICK_MIRROR_X;
    orientation.reverse_rows ^= options->mirror == WICK_MIRROR_Y;
    return orientation;
}

static struct matrix reflection_of(struct orientation orientation, bool flip_red, bool flip_green,
                                   bool green_down)
{
    const float x = flip_red != orientation.reverse_columns ? -1 : 1;
    const float y = flip_green != orientation.reverse_rows ? -1 : 1;
    if (!orientation.transpose)
        return (struct matrix){{{x, 0, 0}, {0, y, 0}, {0, 0, 1}}};
    /* Right and down change places. */
    const float down = green_down ? 1 : -1;
    return (struct matrix){{{0, y * down, 0}, {x * down, 0, 0}, {0, 0, 1}}};
}

bool steps_need_green(const wick_convert_options *options)
{
    return orientation_of(options).transpose || options->to_world;
}

bool steps_resize(const wick_convert_options *options)
{
    return options->resize.size.width || options->resize.percent > 0;
}

static bool interpolates(const wick_convert_options *options)
{
    return steps_resize(options) && options->filter == WICK_FILTER_LINEAR;
}

/* Whether every step only moves, swaps or inverts samples. */
static bool is_lossless(const wick_convert_options *options)
{
    return !options->undo_gamma && !options->from && !options->to && !options->rebuild_z &&
           !options->normalize && !options->level && options->strength == 1 &&
           !interpolates(options) && !options->to_world && !options->to_tangent;
}

bool steps_replace_blue(const wick_convert_options *options)
{
    return options->rebuild_z || options->from == WICK_ENCODING_AG ||
           options->to == WICK_ENCODING_AG || options->to_world || options->to_tangent;
}

bool steps_need_blue(const wick_convert_options *options)
{
    const bool reads_blue = options->from == WICK_ENCODING_XYZ && !options->rebuild_z;
    return !is_lossless(options) && !options->keep_blue && !options->to_tangent &&
           (reads_blue || (options->from == WICK_ENCODING_XY && options->to == WICK_ENCODING_XY));
}

/* Z comes from X and Y, and blue is copied unless another encoding or space was asked for. */
static void plan_data_in_blue(struct steps *steps, const wick_convert_options *options)
{
    steps->from.encoding = WICK_ENCODING_XY;
    if (options->keep_blue || (options->from == options->to && !steps_replace_blue(options))) {
        steps->from.data_in_blue = steps->to.data_in_blue = true;
    }
}

static struct swizzle swizzle_of(const struct matrix *reflection)
{
    const bool exchange = reflection->rows[0][0] == 0;
    return (struct swizzle){exchange, reflection->rows[0][exchange] < 0,
                            reflection->rows[1][!exchange] < 0};
}

struct steps steps_plan(wick_context *context, const wick_convert_options *options,
                        struct map_facts facts)
{
    const wick_format format = facts.format;
    bool flip_green = options->flip_green;
    bool green_down = (facts.green == WICK_GREEN_DIRECTX) != (flip_green && !options->to_tangent);
    if (options->to_green) {
        /* World space has no green direction to change; only the result has one. */
        const bool wanted_down = options->to_green == WICK_GREEN_DIRECTX;
        flip_green ^= green_down != wanted_down && !options->to_tangent;
        green_down = wanted_down;
    }
    const bool keeps_alpha = format_has_alpha(format) && options->from != WICK_ENCODING_AG;
    struct steps steps = {
        .kernels = KERNELS(context, vectors),
        .from = {format, options->from, options->undo_gamma},
        .to = storage_for(options->to, keeps_alpha,
                          storage_depth(options->depth, format_depth(format))),
        .orientation = orientation_of(options),
        .rebuilds_z = options->rebuild_z,
        .flattens_hidden = keeps_alpha && interpolates(options),
        .normalizes = options->normalize,
        .changes_space = options->to_world || options->to_tangent,
        .strength = (float)options->strength,
        .restores_length = true,
        .wrap = options->wrap,
    };
    if (options->keep_blue || (facts.blue_is_data && steps_need_blue(options)))
        plan_data_in_blue(&steps, options);
    else if (facts.z_is_unsigned && steps_need_blue(options))
        steps.from.encoding = WICK_ENCODING_XY;
    steps.reflection = reflection_of(steps.orientation, options->flip_red, flip_green, green_down);
    steps.reflects = steps.reflection.rows[0][0] != 1 || steps.reflection.rows[1][1] != 1;
    if (steps.changes_space)
        steps.space = space_of(options, green_down);
    if (format_is_gray(format) && is_lossless(options) && !steps.reflects)
        steps.to.format = format_of(format_channels(format), format_depth(steps.to.format));
    steps.only_swizzles = is_lossless(options) && steps.to.format == format;
    steps.swizzle = swizzle_of(&steps.reflection);
    return steps;
}

/* The shortest rotation from `normal` to (0, 0, 1), by Rodrigues' formula. */
void steps_level(struct steps *steps, wick_vector normal)
{
    const float x = (float)normal.x, y = (float)normal.y, z = (float)normal.z, k = 1 / (1 + z);
    steps->levels = fmaxf(fabsf(x), fabsf(y)) > storage_no_slope(steps->from.format);
    steps->leveling = (struct matrix){
        {{1 - k * x * x, -k * x * y, -x}, {-k * x * y, 1 - k * y * y, -y}, {x, y, z}}};
}

/* How far rounding can take a vector from unit length. Leaving such vectors alone means that
 * normalising twice gives the same result as once. */
static float rounding_of(wick_format format)
{
    return 1.74f * half_step(format_max(format));
}

void steps_load(const struct steps *steps, const uint8_t *pixels, int count,
                struct vector_span *span)
{
    const struct vectors_kernels *kernels = steps->kernels;
    kernels->load(steps->from, pixels, count, span);
    if (steps->reflects)
        kernels->transform(span, count, &steps->reflection);
    if (steps->rebuilds_z)
        kernels->rebuild_z(span, count);
    if (steps->flattens_hidden)
        kernels->flatten_hidden(span, count);
    if (steps->normalizes)
        kernels->normalize(span, count, rounding_of(steps->to.format), LEAST_STORED_LENGTH);
    if (steps->levels)
        kernels->transform(span, count, &steps->leveling);
    if (steps->strength != 1)
        kernels->steepen(span, count, steps->strength, storage_no_slope(steps->from.format));
}

void steps_store(const struct steps *steps, uint8_t *pixels, int count, struct vector_span *span)
{
    if (steps->changes_space)
        steps->kernels->transform(span, count, &steps->space);
    steps->kernels->store(steps->to, pixels, count, span);
}
