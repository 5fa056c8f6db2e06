#include "bake/guides.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/sample.h"

#include <math.h>
#include <stdio.h>

enum {
    CONE_STEPS = 96,
    PIXELS_PER_PEN = 1280, /* each this many pixels of the longer side make lines one pixel wider */
    DIGIT_WIDTH = 3,
    DIGIT_HEIGHT = 5
};

/* Each octal digit is one row of a numeral, from the top. */
static const uint16_t numerals[10] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};

/* As 0xrrggbb. Lights take the colours by turns, so that a ring can be matched with its number. */
static const int light_colors[] = {0xffe600, 0xff40ff, 0x40ff40, 0xff8020, 0xffffff};
static const int wall_color = 0x00e0ff;

struct pen {
    wick_view picture;
    int width;
    int color;
};

static void fill(struct pen pen, wick_rect rect)
{
    const wick_format format = pen.picture.format;
    const int level = format_max(format) / 255;
    rect = rect_intersect(rect, view_bounds(pen.picture));
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int channel = 0; channel < format_channels(format); channel++)
                pixel_set_sample(format, view_at(pen.picture, x, y), channel,
                                 level *
                                     (channel < 3 ? pen.color >> (16 - 8 * channel) & 255 : 255));
}

static int to_pixel(double position)
{
    return (int)floor(clamp_double(position, -WICK_MAX_SIDE, 2 * WICK_MAX_SIDE) + 0.5);
}

static void dot(struct pen pen, double x, double y)
{
    fill(pen, (wick_rect){to_pixel(x) - pen.width / 2, to_pixel(y) - pen.width / 2, pen.width,
                          pen.width});
}

/* Lines and circles step along the picture's own columns and rows, so their size costs nothing. */
static void line(struct pen pen, wick_vector from, wick_vector to)
{
    const bool is_steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const double start = is_steep ? from.y : from.x, end = is_steep ? to.y : to.x;
    const int last =
        min_int(to_pixel(fmax(start, end)), is_steep ? pen.picture.height : pen.picture.width);
    for (int at = max_int(to_pixel(fmin(start, end)), 0); at <= last; at++) {
        const double along = start == end ? 0 : clamp_double((at - start) / (end - start), 0, 1);
        dot(pen, from.x + along * (to.x - from.x), from.y + along * (to.y - from.y));
    }
}

static void circle(struct pen pen, wick_vector centre, double radius)
{
    for (int axis = 0; axis < 2 && radius > 0 && isfinite(radius); axis++) {
        const double middle = axis ? centre.y : centre.x, half = radius * sqrt(0.5);
        const int last =
            min_int(to_pixel(middle + half), axis ? pen.picture.height : pen.picture.width);
        for (int at = max_int(to_pixel(middle - half), 0); at <= last; at++) {
            const double across = sqrt(fmax(radius * radius - (at - middle) * (at - middle), 0));
            for (int side = -1; side <= 1; side += 2)
                dot(pen, axis ? centre.x + side * across : at,
                    axis ? at : centre.y + side * across);
        }
    }
}

/* It stays inside the picture, so that a light outside still shows on which side it is. */
static void label(struct pen pen, wick_vector at, int number)
{
    char digits[16];
    const int count = snprintf(digits, sizeof digits, "%d", number),
              unit = pen.width + (pen.picture.width >= PIXELS_PER_PEN / 4);
    wick_rect box = {0, 0, (count * (DIGIT_WIDTH + 1) + 1) * unit, (DIGIT_HEIGHT + 2) * unit};
    box.x = max_int(min_int(to_pixel(at.x) + 2 * pen.width, pen.picture.width - box.width), 0);
    box.y = max_int(min_int(to_pixel(at.y) + 2 * pen.width, pen.picture.height - box.height), 0);
    fill((struct pen){pen.picture}, box);
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < DIGIT_WIDTH * DIGIT_HEIGHT; bit++)
            if (numerals[digits[i] - '0'] >> (DIGIT_WIDTH * DIGIT_HEIGHT - 1 - bit) & 1)
                fill(pen,
                     (wick_rect){box.x + (1 + i * (DIGIT_WIDTH + 1) + bit % DIGIT_WIDTH) * unit,
                                 box.y + (1 + bit / DIGIT_WIDTH) * unit, unit, unit});
}

/* Where a ray on the edge of a spot's cone meets the ground, or else leaves the light's radius. */
static wick_vector cone_edge(const wick_light *light, double turns, double reach)
{
    const wick_vector axis = light->direction;
    const double flat = sqrt(axis.x * axis.x + axis.y * axis.y),
                 length = sqrt(flat * flat + axis.z * axis.z);
    const double ahead_x = flat > 0 ? axis.x / flat : 1, ahead_y = flat > 0 ? axis.y / flat : 0;
    const double along = maths_cosine(light->cone / 360), out = maths_sine(light->cone / 360);
    const double side = out * maths_cosine(turns), up = out * maths_sine(turns);
    const double ahead = (along * flat - up * axis.z) / length,
                 down = -(along * axis.z + up * flat) / length;
    const double to_reach = reach / fmax(sqrt(ahead * ahead + side * side), 1e-9);
    const double distance =
        down > 0 && light->position.z > 0 ? fmin(light->position.z / down, to_reach) : to_reach;
    return (wick_vector){light->position.x + distance * (ahead * ahead_x - side * ahead_y),
                         light->position.y + distance * (ahead * ahead_y + side * ahead_x)};
}

static void draw_cone(struct pen pen, const wick_light *light)
{
    const double reach = fmin(light->radius, 4.0 * WICK_MAX_SIDE);
    line(pen, light->position, cone_edge(light, 0, reach));
    line(pen, light->position, cone_edge(light, 0.5, reach));
    for (int step = 0; step < CONE_STEPS; step++)
        line(pen, cone_edge(light, (double)step / CONE_STEPS, reach),
             cone_edge(light, (step + 1.0) / CONE_STEPS, reach));
}

/* A directional light has no position, so it is shown on the side that it comes from. */
static void draw_light(struct pen pen, const wick_light *light, int number)
{
    const wick_vector way = light->direction;
    const double length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z),
                 arm = 3.0 * pen.width;
    wick_vector at = light->position;
    if (light->type == WICK_LIGHT_DIRECTIONAL && length > 0) {
        const wick_vector middle = {pen.picture.width / 2.0, pen.picture.height / 2.0};
        const double back = 0.8 * fmin(middle.x, middle.y) / length;
        at = (wick_vector){middle.x - back * way.x, middle.y - back * way.y};
        line(pen, at, middle);
    }
    if (light->type == WICK_LIGHT_SPOT && length > 0)
        draw_cone(pen, light);
    circle(pen, at, light->radius);
    circle(pen, at, light->min_radius);
    label(pen, at, number);
    line(pen, (wick_vector){at.x - arm, at.y}, (wick_vector){at.x + arm, at.y});
    line(pen, (wick_vector){at.x, at.y - arm}, (wick_vector){at.x, at.y + arm});
}

static bool is_open(wick_view walls, int x, int y)
{
    return x >= 0 && y >= 0 && x < walls.width && y < walls.height && !*view_at(walls, x, y);
}

void draw_guides(const struct frame_state *state, wick_view picture)
{
    const wick_view walls = frame_state_walls(state);
    struct pen pen = {picture, 1 + max_int(picture.width, picture.height) / PIXELS_PER_PEN,
                      wall_color};
    for (int y = 0; y < walls.height; y++)
        for (int x = 0; x < walls.width; x++)
            if (*view_at(walls, x, y) && (is_open(walls, x - 1, y) || is_open(walls, x + 1, y) ||
                                          is_open(walls, x, y - 1) || is_open(walls, x, y + 1)))
                dot(pen, x, y);
    for (int i = 0; i < state->light_count; i++) {
        pen.color = light_colors[(size_t)i % COUNT_OF(light_colors)];
        if (state->lights[i].radius > 0)
            draw_light(pen, &state->lights[i], i);
    }
}
