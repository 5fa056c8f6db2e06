/* The samples are split into groups, always where the squared error is largest, and the groups'
 * means are then refined by k-means. All sums are whole numbers, so threads change no result. */
#include "codec/gif/clusters.h"

#include "base/pool.h"
#include "base/rect.h"

enum {
    REFINEMENTS = 4,
    /* Threads take the samples in parts. A sprite has one part, and so starts no thread. */
    MAX_PARTS = 8,
    PART_SAMPLES = 4096
};

struct color_sum {
    uint32_t count, channels[3];
};

struct group {
    uint32_t *samples;
    struct color_sum sum;
    double error;
    int widest; /* the channel with the most variance */
};

static uint32_t channel_of(uint32_t color, int channel)
{
    return color >> 8 * channel & 255;
}

static void add_color(struct color_sum *sum, uint32_t color)
{
    sum->count++;
    for (int channel = 0; channel < 3; channel++)
        sum->channels[channel] += channel_of(color, channel);
}

static void set_to_mean(struct palette_planes *palette, int index, struct color_sum sum)
{
    for (int channel = 0; channel < 3 && sum.count; channel++) {
        const uint32_t mean = (sum.channels[channel] + sum.count / 2) / sum.count;
        palette->samples[channel][index] = (float)mean;
    }
}

static struct group measure_group(uint32_t *samples, uint32_t count)
{
    struct group group = {samples, {count}};
    double largest = 0;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t sum = 0, squares = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t value = channel_of(samples[i], channel);
            sum += value;
            squares += value * value;
        }
        const double error = (double)(squares * count - sum * sum) / count;
        group.sum.channels[channel] = (uint32_t)sum;
        group.error += error;
        if (error > largest)
            largest = error, group.widest = channel;
    }
    return group;
}

/* Splits at the mean of the widest channel, and returns the upper part. */
static struct group split_group(struct group *group)
{
    uint32_t *samples = group->samples, lower = 0;
    const uint32_t count = group->sum.count, total = group->sum.channels[group->widest];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t color = samples[i];
        samples[i] = samples[lower];
        samples[lower] = color;
        lower += channel_of(color, group->widest) * count <= total;
    }
    *group = measure_group(samples, lower);
    return measure_group(samples + lower, count - lower);
}

static int split_samples(uint32_t *samples, int count, int most, struct palette_planes *palette)
{
    struct group groups[INDEX_MAX_COLORS] = {measure_group(samples, (uint32_t)count)};
    int used = 1;
    for (; used < most; used++) {
        struct group *worst = groups;
        for (int i = 1; i < used; i++)
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        if (worst->error <= 0)
            break;
        groups[used] = split_group(worst);
    }
    for (int i = 0; i < used; i++)
        set_to_mean(palette, i, groups[i].sum);
    return used;
}

static void fill_spare_entries(struct palette_planes *palette, int used)
{
    for (int channel = 0; channel < 3; channel++)
        for (int i = used; i < INDEX_MAX_COLORS; i++)
            palette->samples[channel][i] = palette->samples[channel][0];
}

struct refinement {
    const struct quantize_kernels *kernels;
    const struct palette_planes *palette;
    const uint32_t *samples;
    int count, parts;
    struct color_sum sums[MAX_PARTS][INDEX_MAX_COLORS];
};

static void assign_part(void *data, int part, int slot)
{
    (void)slot;
    struct refinement *work = data;
    for (int i = work->count * part / work->parts; i < work->count * (part + 1) / work->parts;
         i++) {
        const uint32_t color = work->samples[i];
        add_color(&work->sums[part][work->kernels->nearest(work->palette, color)], color);
    }
}

/* Moves each entry to the mean of the samples that are nearest to it. */
static void refine(wick_context *context, const uint32_t *samples, int count, int used,
                   struct palette_planes *palette)
{
    struct refinement work = {KERNELS(context, quantize), palette, samples, count,
                              clamp_int(count / PART_SAMPLES, 1, MAX_PARTS)};
    parallel_for(context, work.parts, assign_part, &work);
    for (int i = 0; i < used; i++) {
        struct color_sum total = {0};
        for (int part = 0; part < work.parts; part++) {
            total.count += work.sums[part][i].count;
            for (int channel = 0; channel < 3; channel++)
                total.channels[channel] += work.sums[part][i].channels[channel];
        }
        set_to_mean(palette, i, total);
    }
    fill_spare_entries(palette, used);
}

int cluster_colors(wick_context *context, uint32_t *samples, int count, int most,
                   struct palette_planes *palette)
{
    const int used = split_samples(samples, count, most, palette);
    fill_spare_entries(palette, used);
    for (int round = 0; round < REFINEMENTS; round++)
        refine(context, samples, count, used, palette);
    return used;
}
