#include "codec/png/inflater.h"

#include "base/memory.h"
#include "codec/png/idat.h"

#include <pthread.h>
#include <string.h>

enum {
    MAX_PARCELS = 4
};

/* Parcel N lies at N % parcel_count, from when it is made until it is read. */
struct inflater {
    wick_context *context;
    struct idat idat; /* belongs to the thread that has set `busy` */
    uint8_t *memory;  /* of the parcels */
    struct idat_parcel parcels[MAX_PARCELS];
    size_t parcel_count;
    size_t read_bytes; /* of the oldest parcel; this and `drained` are the reader's */
    bool drained;

    pthread_mutex_t lock; /* guards the four below */
    pthread_cond_t changed;
    size_t made, read;
    bool busy, ended;
};

/* Buffers that are larger than a sprite needs would spread it over many fresh pages. */
static bool furnish(struct inflater *inflater, const uint8_t *head, size_t picture_bytes)
{
    const uint32_t room = picture_bytes < IDAT_LEAST_ROOM ? IDAT_LEAST_ROOM : IDAT_MOST_ROOM;
    const size_t wanted = picture_bytes / room + 1;
    inflater->parcel_count = wanted < MAX_PARCELS ? wanted : MAX_PARCELS;
    inflater->memory = memory_get(inflater->context, inflater->parcel_count, room);
    if (!inflater->memory)
        return false;
    for (size_t i = 0; i < inflater->parcel_count; i++)
        inflater->parcels[i].bytes = inflater->memory + i * room;
    return idat_begin(&inflater->idat, inflater->idat.input, head, room, inflater->parcels);
}

struct inflater *inflater_create(struct input *input, const uint8_t *head, size_t picture_bytes)
{
    struct inflater *inflater = memory_get(input->context, 1, sizeof *inflater);
    if (!inflater)
        return NULL;
    *inflater = (struct inflater){input->context, {input}, .made = 1};
    pthread_mutex_init(&inflater->lock, NULL);
    pthread_cond_init(&inflater->changed, NULL);
    if (furnish(inflater, head, picture_bytes))
        return inflater;
    inflater_free(inflater);
    return NULL;
}

void inflater_stop(struct inflater *inflater)
{
    if (!inflater)
        return;
    pthread_mutex_lock(&inflater->lock);
    inflater->ended = true;
    pthread_cond_broadcast(&inflater->changed);
    while (inflater->busy)
        pthread_cond_wait(&inflater->changed, &inflater->lock);
    pthread_mutex_unlock(&inflater->lock);
    idat_end(&inflater->idat);
    memory_free(inflater->context, inflater->memory);
    inflater->memory = NULL;
}

void inflater_free(struct inflater *inflater)
{
    if (!inflater)
        return;
    inflater_stop(inflater);
    pthread_cond_destroy(&inflater->changed);
    pthread_mutex_destroy(&inflater->lock);
    memory_free(inflater->context, inflater);
}

/* ---- Under the lock ---- */

static bool has_room(const struct inflater *inflater)
{
    return !inflater->ended && inflater->made - inflater->read < inflater->parcel_count;
}

/* Makes the next parcel if it can, and else waits for a change. */
static void make_or_wait(struct inflater *inflater)
{
    if (inflater->busy || !has_room(inflater)) {
        pthread_cond_wait(&inflater->changed, &inflater->lock);
        return;
    }
    struct idat_parcel *parcel = &inflater->parcels[inflater->made % inflater->parcel_count];
    inflater->busy = true;
    pthread_mutex_unlock(&inflater->lock);
    const bool made = idat_next(&inflater->idat, parcel);
    pthread_mutex_lock(&inflater->lock);
    inflater->busy = false;
    inflater->made += made;
    inflater->ended |= !made || parcel->last;
    pthread_cond_broadcast(&inflater->changed);
}

/* ---- The reader ---- */

static bool take_next_parcel(struct inflater *inflater)
{
    pthread_mutex_lock(&inflater->lock);
    inflater->read++;
    pthread_cond_broadcast(&inflater->changed);
    while (inflater->read == inflater->made && !inflater->ended)
        make_or_wait(inflater);
    const bool found = inflater->read < inflater->made;
    pthread_mutex_unlock(&inflater->lock);
    inflater->read_bytes = 0;
    return found;
}

static const struct idat_parcel *oldest_parcel(const struct inflater *inflater)
{
    return &inflater->parcels[inflater->read % inflater->parcel_count];
}

bool inflater_read(struct inflater *inflater, uint8_t *to, size_t count)
{
    if (inflater->read_bytes == oldest_parcel(inflater)->count && !take_next_parcel(inflater))
        return false;
    const struct idat_parcel *parcel = oldest_parcel(inflater);
    memcpy(to, parcel->bytes + inflater->read_bytes, count);
    inflater->read_bytes += count;
    inflater->drained = parcel->last && inflater->read_bytes == parcel->count;
    return true;
}

const char *inflater_damage(const struct inflater *inflater)
{
    return inflater->idat.damage;
}

bool inflater_is_drained(const struct inflater *inflater)
{
    return inflater->drained;
}

/* ---- The other thread ---- */

bool inflater_has_room(struct inflater *inflater)
{
    pthread_mutex_lock(&inflater->lock);
    const bool room = has_room(inflater);
    pthread_mutex_unlock(&inflater->lock);
    return room;
}

void inflater_run_ahead(struct inflater *inflater)
{
    pthread_mutex_lock(&inflater->lock);
    const size_t enough = inflater->made + inflater->parcel_count;
    while (has_room(inflater) && inflater->made < enough)
        make_or_wait(inflater);
    pthread_mutex_unlock(&inflater->lock);
}

void inflater_run_to_end(struct inflater *inflater)
{
    pthread_mutex_lock(&inflater->lock);
    while (!inflater->ended)
        make_or_wait(inflater);
    pthread_mutex_unlock(&inflater->lock);
}
