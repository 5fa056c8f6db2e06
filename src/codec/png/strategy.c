#include "codec/png/strategy.h"

#include "base/rect.h"
#include "base/text.h"

#include <stdbool.h>
#include <string.h>

enum {
    /* The sample is slices spread over the rows. Each ends after so many symbols, so flat art,
     * where a few places make up the whole size, is seen in full. */
    SLICES = 16,
    MIN_SLICE_SYMBOLS = 24,
    MAX_SLICE_SYMBOLS = 256,
    /* Between slices only some places are noted. No pixel's size divides this. */
    NOTE_STEP = 7,
    HASH_BITS = 12,
    LONG_KEY = 32,
    LENGTH_CLASSES = 10,
    /* As in zlib. */
    MIN_RUN = 3,
    MIN_MATCH = 6,
    MAX_MATCH = 258,
    MAX_DISTANCE = 32768 - 262
};

/* Found by setting the estimates beside zlib's results, on photos, maps, gradients and sprites. */
static const double long_key_below = 1.5;  /* bits a byte, where short keys are mostly zeros */
static const double any_match_below = 0.8; /* and where a literal's price says little */
static const double flat_below = 0.25;
static const double noisy_with_long_matches = 1.6, noisy_with_short_matches = 2.2;
static const double least_share_saved = 0.035;
static const double least_bits_saved = 0.13; /* a byte, unless any match counts */

/* What a compressor would have to code. */
struct cost {
    uint32_t symbols[256 + LENGTH_CLASSES];
    uint32_t extra_bits;
};

struct sampler {
    const uint8_t *bytes;
    size_t count, stride;
    size_t ends[SLICES], sampled;
    struct cost literals, runs, matches;
    bool long_keys, any_match;
    float prices[256]; /* the bits of each literal */
    size_t last_distance, match_count, matched_bytes;
    uint16_t places[2][1 << HASH_BITS]; /* for short and long keys: where each was last seen */
};

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint32_t whole_log2(size_t value)
{
    return 31 - (uint32_t)__builtin_clz((uint32_t)value);
}

/* Within 0.01, and exact at powers of two. */
static double rough_log2(uint32_t value)
{
    const uint32_t whole = whole_log2(value);
    const double part = (double)value / (double)(1u << whole) - 1;
    return whole + part + 0.345 * part * (1 - part);
}

static double bits_of(const struct cost *cost)
{
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(cost->symbols); i++)
        total += cost->symbols[i];
    const double all = rough_log2(total | !total);
    double bits = cost->extra_bits;
    for (size_t i = 0; i < COUNT_OF(cost->symbols); i++) {
        if (!cost->symbols[i])
            continue;
        const double code = all - rough_log2(cost->symbols[i]);
        bits += cost->symbols[i] * (code > 1 ? code : 1);
    }
    return bits;
}

static void count_copy(struct cost *cost, size_t length, size_t distance)
{
    const uint32_t class = length == MAX_MATCH ? LENGTH_CLASSES - 1 : whole_log2(length);
    cost->symbols[256 + class]++;
    cost->extra_bits += (length == MAX_MATCH ? 0 : class) + whole_log2(distance) + 1;
}

static inline size_t match_length(const struct sampler *sampler, size_t at, size_t distance)
{
    if (distance - 1 >= at || distance > MAX_DISTANCE)
        return 0;
    const uint8_t *here = sampler->bytes + at;
    const size_t limit = sampler->count - at < MAX_MATCH ? sampler->count - at : MAX_MATCH;
    if (word_at(here) == word_at(here - distance) && memcmp(here, here - distance, limit) == 0)
        return limit;
    size_t length = 0;
    for (; length < limit; length += 8) {
        const uint64_t difference = word_at(here + length) ^ word_at(here + length - distance);
        if (difference) {
            length += (size_t)__builtin_ctzll(difference) / 8;
            break;
        }
    }
    return length < limit ? length : limit;
}

/* Returns where the slice ends. */
static size_t parse_runs(struct sampler *sampler, size_t at, size_t limit)
{
    const int symbols =
        clamp_int((int)(sampler->count / SLICES / 10), MIN_SLICE_SYMBOLS, MAX_SLICE_SYMBOLS);
    for (int i = 0; i < symbols && at < limit; i++) {
        const size_t run = match_length(sampler, at, 1), length = run < MIN_RUN ? 1 : run;
        sampler->literals.symbols[sampler->bytes[at]] += (uint32_t)length;
        if (length == 1)
            sampler->runs.symbols[sampler->bytes[at]]++;
        else
            count_copy(&sampler->runs, length, 1);
        at += length;
    }
    return at;
}

/* Returns how far back the same `key_bytes` may have been. */
static inline size_t note_place(struct sampler *sampler, size_t at, size_t key_bytes)
{
    if (at + key_bytes > sampler->count)
        return 0;
    const uint8_t *here = sampler->bytes + at;
    uint64_t key = key_bytes < 8 ? word_at(here) << (64 - 8 * key_bytes) : word_at(here);
#pragma GCC unroll 4
    for (size_t i = 8; i < key_bytes; i += 8)
        key = (key << 11 | key >> 53) + word_at(here + i);
    uint16_t *place =
        &sampler->places[key_bytes == LONG_KEY][key * 0x9e3779b97f4a7c15u >> (64 - HASH_BITS)];
    const uint16_t distance = (uint16_t)(at - *place);
    *place = (uint16_t)at;
    return distance;
}

/* In noise, short matches turn up by chance and cost more than the bytes that they stand for. */
static bool match_pays(const struct sampler *sampler, size_t at, size_t length, size_t distance)
{
    if (sampler->any_match || distance == 1)
        return true;
    float bits = (float)(whole_log2(distance) + whole_log2(length) + 5);
    for (size_t i = 0; i < length && bits > 0; i++)
        bits -= sampler->prices[sampler->bytes[at + i]];
    return bits <= 0;
}

/* Returns how many bytes the symbol covers. */
static size_t parse_symbol(struct sampler *sampler, size_t at)
{
    const size_t distances[] = {1, sampler->last_distance, sampler->stride,
                                note_place(sampler, at, MIN_MATCH),
                                sampler->long_keys ? note_place(sampler, at, LONG_KEY) : 0};
    size_t longest = 0, distance = 0;
#pragma GCC unroll 5
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const size_t length = match_length(sampler, at, distances[i]);
        if (length > longest && length >= (i ? MIN_MATCH : MIN_RUN)) {
            longest = length;
            distance = distances[i];
        }
    }
    if (!longest || !match_pays(sampler, at, longest, distance)) {
        sampler->matches.symbols[sampler->bytes[at]]++;
        return 1;
    }
    count_copy(&sampler->matches, longest, distance);
    if (distance > 1) {
        sampler->last_distance = distance;
        sampler->match_count++;
        sampler->matched_bytes += longest;
    }
    return longest;
}

/* Off the even spacing, which would put every slice at the start of a row. */
static size_t slice_start(const struct sampler *sampler, size_t slice)
{
    const size_t sixteenths = slice * 16 + slice * 7 % 16;
    return sampler->count * sixteenths / SLICES / 16;
}

static void sample_runs(struct sampler *sampler)
{
    for (size_t i = 0; i < SLICES; i++) {
        const size_t start = slice_start(sampler, i);
        sampler->ends[i] = parse_runs(sampler, start, slice_start(sampler, i + 1));
        sampler->sampled += sampler->ends[i] - start;
    }
}

static void sample_matches(struct sampler *sampler)
{
    const double all = rough_log2((uint32_t)sampler->sampled);
    for (size_t i = 0; i < COUNT_OF(sampler->prices); i++)
        sampler->prices[i] = (float)(all - rough_log2(sampler->literals.symbols[i] + 1));
    for (size_t i = 0, noted = 0, at = 0; i < SLICES; i++) {
        const size_t start = slice_start(sampler, i);
        for (; noted < start; noted += NOTE_STEP) {
            note_place(sampler, noted, MIN_MATCH);
            if (sampler->long_keys)
                note_place(sampler, noted, LONG_KEY);
        }
        for (at = at > start ? at : start; at < sampler->ends[i];)
            at += parse_symbol(sampler, at);
    }
}

static enum strategy kind_of_matches(const struct sampler *sampler, double bits)
{
    const double bits_a_byte = bits / (double)sampler->sampled;
    if (sampler->matched_bytes > LONG_KEY * sampler->match_count)
        return bits_a_byte > noisy_with_long_matches ? STRATEGY_LONG_MATCHES : STRATEGY_MATCHES;
    return bits_a_byte > noisy_with_short_matches ? STRATEGY_SHORT_MATCHES : STRATEGY_MATCHES;
}

enum strategy strategy_for_rows(const uint8_t *bytes, size_t count, size_t stride)
{
    struct sampler sampler = {bytes, count, stride};
    sample_runs(&sampler);
    const double literals = bits_of(&sampler.literals), runs = bits_of(&sampler.runs);
    const double sampled = (double)sampler.sampled, plain = literals < runs ? literals : runs;
    sampler.long_keys = runs < long_key_below * sampled;
    sampler.any_match = runs < any_match_below * sampled;
    sample_matches(&sampler);
    const double matches = bits_of(&sampler.matches), saved = plain - matches;
    if (saved > least_share_saved * plain &&
        (sampler.any_match || saved > least_bits_saved * sampled))
        return kind_of_matches(&sampler, matches);
    if (literals < runs)
        return STRATEGY_LITERALS;
    return runs < flat_below * sampled ? STRATEGY_FLAT : STRATEGY_RUNS;
}
