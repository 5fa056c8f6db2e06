/* A band is computed once its sources' rows are decoded, encoded once it and the band above are
 * computed, and written once all those above are. Each thread takes whichever of those steps is
 * ready, so none waits for a thread that may never come, and one alone gets through the job. */
#include "job/runner.h"

#include "base/context.h"
#include "base/first_failure.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/bands.h"
#include "job/source_rows.h"

enum band_state {
    BAND_FREE,
    BAND_COMPUTING,
    BAND_COMPUTED,
    BAND_ENCODING,
    BAND_ENCODED
};

/* A band under way. Band N has slot N % slot_count. */
struct band_slot {
    enum band_state state;
    wick_view rows[JOB_MAX_OUTPUTS];
    struct segment segments[JOB_MAX_OUTPUTS];
};

struct worker {
    void *scratch, *encoder_scratch;
};

/* How far a source has been decoded. */
struct feed {
    struct source *source;
    int rows;   /* decoded, and safe to look at */
    bool whole; /* it must be decoded in full before any band starts */
    bool busy;
};

struct run {
    wick_context *context;
    const struct job *job;
    const struct destination *destinations;
    struct bands bands;
    int rows_around;
    bool encodes;
    size_t encoder_scratch_bytes;
    int worker_count, slot_count, feed_count;
    struct worker *workers;
    uint8_t *memory; /* of the slots and the workers */
    struct progress progress;

    pthread_mutex_t lock; /* guards the slots' states, and all below */
    pthread_cond_t changed;
    struct band_slot *slots;
    struct feed feeds[JOB_MAX_SOURCES];
    int started, computed, written; /* all the bands before each have come that far */
    bool writing;
    struct first_failure failure;
};

struct step {
    enum {
        STEP_NONE,
        STEP_DECODE,
        STEP_COMPUTE,
        STEP_ENCODE,
        STEP_WRITE
    } kind;
    int index; /* of the feed or the band */
    int end;   /* the row to decode up to */
};

static struct band_slot *slot_of(const struct run *run, int band)
{
    return &run->slots[band % run->slot_count];
}

/* ---- Choosing a step, under the lock ---- */

static int rows_needed(const struct run *run, const struct feed *feed, int band)
{
    const int height = source_info(feed->source)->height;
    return feed->whole ? height : min_int(bands_end(run->bands, band) + run->rows_around, height);
}

/* For the source that is furthest behind. */
static struct step find_decoding(const struct run *run)
{
    const int first_needed = bands_top(run->bands, run->computed) - run->rows_around;
    struct step step = {STEP_NONE};
    for (int i = 0; i < run->feed_count; i++) {
        const struct feed *feed = &run->feeds[i];
        const int next_band = max_int(feed->rows - run->rows_around, 0) / run->bands.rows;
        const int end = rows_needed(run, feed, next_band);
        if (!feed->busy && end > feed->rows &&
            end <= source_row_limit(feed->source, first_needed) &&
            (step.kind == STEP_NONE || feed->rows < run->feeds[step.index].rows))
            step = (struct step){STEP_DECODE, i, end};
    }
    return step;
}

static bool can_compute(const struct run *run, int band)
{
    /* The last band written stays, since the one below is encoded with its help. */
    if (band == run->bands.count || band - max_int(run->written - 1, 0) >= run->slot_count)
        return false;
    for (int i = 0; i < run->feed_count; i++)
        if (run->feeds[i].rows < rows_needed(run, &run->feeds[i], band))
            return false;
    return true;
}

static struct step find_band_work(const struct run *run)
{
    for (int band = run->written; band < run->computed; band++) {
        const enum band_state state = slot_of(run, band)->state;
        if (state == BAND_ENCODED && band == run->written && !run->writing)
            return (struct step){STEP_WRITE, band};
        if (state == BAND_COMPUTED)
            return (struct step){STEP_ENCODE, band};
    }
    return (struct step){can_compute(run, run->started) ? STEP_COMPUTE : STEP_NONE, run->started};
}

/* A file can only be decoded in order, so with several threads decoding goes first, to keep it from
 * holding up the rest. A lone thread finishes each band while it is in the cache. */
static struct step find_step(const struct run *run)
{
    const struct step decoding = find_decoding(run), band_work = find_band_work(run);
    if (run->worker_count == 1)
        return band_work.kind != STEP_NONE ? band_work : decoding;
    return decoding.kind != STEP_NONE ? decoding : band_work;
}

static void claim_step(struct run *run, struct step step)
{
    if (step.kind == STEP_DECODE)
        run->feeds[step.index].busy = true;
    else if (step.kind == STEP_COMPUTE)
        slot_of(run, run->started++)->state = BAND_COMPUTING;
    else if (step.kind == STEP_ENCODE)
        slot_of(run, step.index)->state = BAND_ENCODING;
    else
        run->writing = true;
}

static void complete_step(struct run *run, struct step step)
{
    if (step.kind == STEP_DECODE) {
        struct feed *feed = &run->feeds[step.index];
        feed->rows = source_rows_decoded(feed->source);
        feed->busy = false;
    } else if (step.kind == STEP_COMPUTE) {
        slot_of(run, step.index)->state = BAND_COMPUTED;
        while (run->computed < run->started && slot_of(run, run->computed)->state != BAND_COMPUTING)
            run->computed++;
        if (!run->encodes)
            run->written = run->computed;
    } else if (step.kind == STEP_ENCODE) {
        slot_of(run, step.index)->state = BAND_ENCODED;
    } else {
        run->written++;
        run->writing = false;
    }
}

/* Bands start in order, so the first one that would fail always runs, and its report is kept. A
 * source's failure ranks after any band's, since it can only be further down. */
static int failure_rank(const struct run *run, struct step step)
{
    return step.index + (step.kind == STEP_DECODE ? run->bands.count : 0);
}

/* ---- Taking a step ---- */

static wick_view output_rows(const struct run *run, int band, int output)
{
    const int top = bands_top(run->bands, band), rows = bands_end(run->bands, band) - top;
    const wick_view whole = run->destinations[output].view;
    const wick_view view = whole.pixels ? whole : slot_of(run, band)->rows[output];
    return wick_view_crop(view, (wick_rect){0, whole.pixels ? top : 0, view.width, rows});
}

static const struct band_writer *writer_of(const struct encoder *encoder)
{
    return encoder->codec->band_writer;
}

static void find_inputs(const struct run *run, int index, struct band *band)
{
    band->inputs_top = max_int(band->top - run->rows_around, 0);
    for (int i = 0; i < JOB_MAX_SOURCES; i++) {
        const struct source *source = run->job->sources[i];
        const int height = source ? source_info(source)->height : 0;
        const int end = min_int(bands_end(run->bands, index) + run->rows_around, height);
        if (end > band->inputs_top)
            band->inputs[i] = source_rows(source, band->inputs_top, end);
    }
}

static wick_status compute_band(struct run *run, int index, int thread, wick_report *report)
{
    const struct job *job = run->job;
    const struct worker *worker = &run->workers[thread];
    struct band band = {bands_top(run->bands, index), .scratch = worker->scratch, .slot = thread};
    find_inputs(run, index, &band);
    for (int i = 0; i < job->output_count; i++)
        band.outputs[i] = output_rows(run, index, i);
    const wick_status status = job->compute ? job->compute(job->data, &band, report) : WICK_OK;
    progress_step(&run->progress);
    return status;
}

static wick_status encode_band(const struct run *run, int index, int thread, wick_report *report)
{
    void *scratch = run->workers[thread].encoder_scratch;
    wick_status status = WICK_OK;
    for (int i = 0; i < run->job->output_count && status == WICK_OK; i++) {
        const struct encoder *encoder = run->destinations[i].encoder;
        struct encoder_band band = {output_rows(run, index, i), .top = bands_top(run->bands, index),
                                    .last = index == run->bands.count - 1};
        if (index)
            band.before = output_rows(run, index - 1, i);
        if (encoder)
            status = writer_of(encoder)->encode(encoder, &band, scratch,
                                                &slot_of(run, index)->segments[i], report);
    }
    return status;
}

static wick_status write_band(const struct run *run, int index, wick_report *report)
{
    wick_status status = WICK_OK;
    for (int i = 0; i < run->job->output_count && status == WICK_OK; i++) {
        struct encoder *encoder = run->destinations[i].encoder;
        if (encoder)
            status = writer_of(encoder)->write(encoder, &slot_of(run, index)->segments[i],
                                               index == run->bands.count - 1, report);
    }
    return status;
}

static wick_status take_step(struct run *run, struct step step, int thread, wick_report *report)
{
    if (wick_context_cancelled(run->context))
        return WICK_CANCELLED;
    switch (step.kind) {
    case STEP_DECODE:
        return source_decode(run->feeds[step.index].source, step.end, report);
    case STEP_COMPUTE:
        return compute_band(run, step.index, thread, report);
    case STEP_ENCODE:
        return encode_band(run, step.index, thread, report);
    default:
        return write_band(run, step.index, report);
    }
}

static void work(void *data, int index, int thread)
{
    struct run *run = data;
    (void)index;
    pthread_mutex_lock(&run->lock);
    while (!first_failure_precedes(&run->failure, INT_MAX) && run->written < run->bands.count) {
        const struct step step = find_step(run);
        if (step.kind == STEP_NONE) {
            pthread_cond_wait(&run->changed, &run->lock);
            continue;
        }
        claim_step(run, step);
        pthread_cond_signal(&run->changed); /* there may be another step, for another thread */
        pthread_mutex_unlock(&run->lock);
        wick_report report = {0};
        const wick_status status = take_step(run, step, thread, &report);
        pthread_mutex_lock(&run->lock);
        if (first_failure_note(&run->failure, failure_rank(run, step), status, &report))
            complete_step(run, step);
    }
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

/* ---- Setting up ---- */

static void plan_encoding(struct run *run, const struct encoder *encoder)
{
    const size_t scratch_bytes = writer_of(encoder)->memory(encoder, run->bands.rows).scratch_bytes;
    if (scratch_bytes > run->encoder_scratch_bytes)
        run->encoder_scratch_bytes = scratch_bytes;
    run->encodes = true;
    run->bands.upward = writer_of(encoder)->bottom_up;
}

static void plan(struct run *run)
{
    const struct job *job = run->job;
    run->bands = bands_of_job(job);
    run->rows_around = min_int(job->rows_around, run->bands.height);
    for (int i = 0; i < job->output_count; i++)
        if (run->destinations[i].encoder)
            plan_encoding(run, run->destinations[i].encoder);
    int decoders = 0;
    for (int i = 0; i < JOB_MAX_SOURCES; i++) {
        struct source *source = job->sources[i];
        if (!sources_first_mention(job->sources, i))
            continue;
        const bool whole = run->bands.upward || source_info(source)->height != run->bands.height;
        run->feeds[run->feed_count++] = (struct feed){source, source_rows_decoded(source), whole};
        decoders += source_useful_threads(source);
    }
    run->worker_count = parallel_slots(run->context, max_int(run->bands.most_at_once, decoders));
    const int useful_slots = run->worker_count == 1 ? 2 : 2 * run->worker_count + 2;
    run->slot_count = min_int(useful_slots, run->bands.most_at_once);
}

/* Takes the next part of `memory`, on cache lines of its own. Without `memory`, it only counts. */
static void *take_part(uint8_t *memory, size_t *used, size_t bytes)
{
    const size_t start = *used;
    *used += (bytes + 63) / 64 * 64;
    return memory && bytes ? memory + start : NULL;
}

/* Shares out `run->memory`, and returns how much of it is needed. */
static size_t lay_out_memory(const struct run *run)
{
    const int rows = run->bands.rows;
    size_t used = 0;
    for (struct band_slot *slot = run->slots; slot < run->slots + run->slot_count; slot++) {
        for (int i = 0; i < run->job->output_count; i++) {
            const struct image_info *info = &run->job->outputs[i].info;
            const struct encoder *encoder = run->destinations[i].encoder;
            slot->rows[i] = view_packed(NULL, info->width, rows, info->format);
            if (!run->destinations[i].view.pixels)
                slot->rows[i].pixels =
                    take_part(run->memory, &used, view_row_bytes(slot->rows[i]) * (size_t)rows);
            if (encoder)
                slot->segments[i].bytes = take_part(
                    run->memory, &used, writer_of(encoder)->memory(encoder, rows).segment_bytes);
        }
    }
    for (int i = 0; i < run->worker_count; i++) {
        run->workers[i].scratch = take_part(run->memory, &used, run->job->scratch_bytes);
        run->workers[i].encoder_scratch = take_part(run->memory, &used, run->encoder_scratch_bytes);
    }
    return used;
}

static wick_status prepare(struct run *run, wick_report *report)
{
    run->workers = memory_zeroed(run->context, (size_t)run->worker_count, sizeof *run->workers);
    run->slots = memory_zeroed(run->context, (size_t)run->slot_count, sizeof *run->slots);
    /* One block is large enough for huge pages, which save a tenth of the time of a small job. */
    run->memory =
        run->workers && run->slots ? memory_get(run->context, lay_out_memory(run), 1) : NULL;
    if (!run->memory)
        return report_no_memory(report, NULL);
    lay_out_memory(run);
    wick_status status = WICK_OK;
    for (int i = 0; i < run->feed_count && status == WICK_OK; i++) {
        struct source *source = run->feeds[i].source;
        wick_view whole;
        status = run->feeds[i].whole ? source_keep(source, &whole, report)
                                     : source_stream(source, run->bands.rows, run->slot_count,
                                                     run->rows_around, report);
    }
    return status;
}

static wick_status work_through(struct run *run, wick_report *report)
{
    pthread_mutex_init(&run->lock, NULL);
    pthread_cond_init(&run->changed, NULL);
    progress_begin(&run->progress, run->context, (size_t)run->bands.count);
    parallel_for(run->context, run->worker_count, work, run);
    progress_end(&run->progress);
    pthread_cond_destroy(&run->changed);
    pthread_mutex_destroy(&run->lock);
    return first_failure_finish(&run->failure, report);
}

wick_status runner_run(wick_context *context, const struct job *job,
                       const struct destination *destinations, wick_report *report)
{
    struct run run = {context, job, destinations, .failure = FIRST_FAILURE_NONE};
    plan(&run);
    wick_status status = prepare(&run, report);
    if (status == WICK_OK)
        status = work_through(&run, report);
    memory_free(context, run.memory);
    memory_free(context, run.workers);
    memory_free(context, run.slots);
    return status;
}
