/* A band is computed once its sources' rows are decoded, packed once it and the band above are
 * computed, and written once all those above are. Each thread takes whichever of those steps is
 * ready, so none waits for a thread that may never come, and one alone gets through the job. */
#include "job/runner.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/bands.h"
#include "job/source_rows.h"
#include "kernel/codec/filter.h"

enum stage {
    STAGE_FREE,
    STAGE_COMPUTING,
    STAGE_COMPUTED,
    STAGE_PACKING,
    STAGE_PACKED
};

/* A band under way. Band N has berth N % berth_count. */
struct berth {
    enum stage stage;
    uint8_t *memory;
    wick_view rows[JOB_MAX_OUTPUTS];
    struct piece pieces[JOB_MAX_OUTPUTS];
};

struct worker {
    void *scratch;
    struct packer *packer;
};

struct feed {
    struct source *source;
    int rows;   /* decoded, and safe to look at */
    bool whole; /* no band starts before it is */
    bool busy, helped;
};

struct run {
    wick_context *context;
    const struct job *job;
    const struct destination *destinations;
    struct bands bands;
    int rows_around;
    size_t packed_row_bytes; /* of the widest PNG; 0 if there is none */
    int worker_count, berth_count, feed_count;
    struct worker *workers;
    struct progress progress;

    pthread_mutex_t lock; /* guards the berths' stages, and all below */
    pthread_cond_t changed;
    struct berth *berths;
    struct feed feeds[JOB_MAX_SOURCES];
    int started, computed, written; /* all the bands before each have come that far */
    bool writing;
    wick_status status;
    int failed_rank;
    wick_report report;
};

struct step {
    enum {
        STEP_NONE,
        STEP_DECODE,
        STEP_INFLATE,
        STEP_COMPUTE,
        STEP_PACK,
        STEP_WRITE
    } kind;
    int index; /* of the feed or the band */
    int end;   /* the row to decode up to */
};

static struct berth *berth_of(const struct run *run, int band)
{
    return &run->berths[band % run->berth_count];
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
    /* The last band written stays, since the one below is packed with its help. */
    if (band == run->bands.count || band - max_int(run->written - 1, 0) >= run->berth_count)
        return false;
    for (int i = 0; i < run->feed_count; i++)
        if (run->feeds[i].rows < rows_needed(run, &run->feeds[i], band))
            return false;
    return true;
}

static struct step find_band_work(const struct run *run)
{
    for (int band = run->written; band < run->computed; band++) {
        const enum stage stage = berth_of(run, band)->stage;
        if (stage == STAGE_PACKED && band == run->written && !run->writing)
            return (struct step){STEP_WRITE, band};
        if (stage == STAGE_COMPUTED)
            return (struct step){STEP_PACK, band};
    }
    return (struct step){can_compute(run, run->started) ? STEP_COMPUTE : STEP_NONE, run->started};
}

static struct step find_inflating(const struct run *run)
{
    for (int i = 0; i < run->feed_count; i++) {
        struct inflater *inflater = source_inflater(run->feeds[i].source);
        if (inflater && !run->feeds[i].helped && inflater_has_room(inflater))
            return (struct step){STEP_INFLATE, i};
    }
    return (struct step){STEP_NONE};
}

/* A file's rows come one after another, so among threads decoding goes first and never lies idle,
 * and one with nothing else to do inflates for it. A lone thread finishes each band while it is in
 * the cache. */
static struct step find_step(const struct run *run)
{
    const struct step decoding = find_decoding(run), band_work = find_band_work(run);
    if (run->worker_count == 1)
        return band_work.kind != STEP_NONE ? band_work : decoding;
    if (decoding.kind != STEP_NONE)
        return decoding;
    return band_work.kind != STEP_NONE ? band_work : find_inflating(run);
}

static void claim_step(struct run *run, struct step step)
{
    if (step.kind == STEP_DECODE)
        run->feeds[step.index].busy = true;
    else if (step.kind == STEP_INFLATE)
        run->feeds[step.index].helped = true;
    else if (step.kind == STEP_COMPUTE)
        berth_of(run, run->started++)->stage = STAGE_COMPUTING;
    else if (step.kind == STEP_PACK)
        berth_of(run, step.index)->stage = STAGE_PACKING;
    else
        run->writing = true;
}

static void complete_step(struct run *run, struct step step)
{
    if (step.kind == STEP_DECODE) {
        struct feed *feed = &run->feeds[step.index];
        feed->rows = source_rows_decoded(feed->source);
        feed->busy = false;
    } else if (step.kind == STEP_INFLATE) {
        run->feeds[step.index].helped = false;
    } else if (step.kind == STEP_COMPUTE) {
        berth_of(run, step.index)->stage = STAGE_COMPUTED;
        while (run->computed < run->started &&
               berth_of(run, run->computed)->stage != STAGE_COMPUTING)
            run->computed++;
        if (!run->packed_row_bytes)
            run->written = run->computed;
    } else if (step.kind == STEP_PACK) {
        berth_of(run, step.index)->stage = STAGE_PACKED;
    } else {
        run->written++;
        run->writing = false;
    }
}

/* Bands start in order, so the topmost to fail always gets to. It outranks a source, which can
 * only have failed further down. */
static void note_failure(struct run *run, struct step step, wick_status status, wick_report *report)
{
    const int rank = step.index + (step.kind == STEP_DECODE ? run->bands.count : 0);
    if (run->status != WICK_OK && rank >= run->failed_rank)
        return;
    run->status = status;
    run->failed_rank = rank;
    wick_report_clear(&run->report);
    report_move(&run->report, report);
}

/* ---- Taking a step ---- */

static wick_view output_rows(const struct run *run, int band, int output)
{
    const int top = bands_top(run->bands, band), rows = bands_end(run->bands, band) - top;
    const wick_view whole = run->destinations[output].view;
    const wick_view view = whole.pixels ? whole : berth_of(run, band)->rows[output];
    return wick_view_crop(view, (wick_rect){0, whole.pixels ? top : 0, view.width, rows});
}

/* On first use, since few threads may never need them all. */
static bool furnish_berth(const struct run *run, struct berth *berth)
{
    size_t rows_at[JOB_MAX_OUTPUTS], piece_at[JOB_MAX_OUTPUTS], bytes = 0;
    const int count = run->job->output_count, rows = run->bands.rows;
    if (berth->memory)
        return true;
    for (int i = 0; i < count; i++) {
        const struct image_info *info = &run->job->outputs[i].info;
        berth->rows[i] = view_packed(NULL, info->width, rows, info->format);
        const size_t row_bytes =
            run->destinations[i].view.pixels ? 0 : view_row_bytes(berth->rows[i]);
        rows_at[i] = (bytes / FILTER_SLACK + 2) * FILTER_SLACK;
        piece_at[i] = rows_at[i] + row_bytes * (size_t)rows + FILTER_SLACK;
        bytes = piece_at[i] + (run->destinations[i].writer ? piece_capacity(row_bytes, rows) : 0);
    }
    berth->memory = memory_get(run->context, bytes, 1);
    for (int i = 0; i < count && berth->memory; i++) {
        berth->rows[i].pixels = berth->memory + rows_at[i];
        berth->pieces[i].bytes = berth->memory + piece_at[i];
    }
    return berth->memory != NULL;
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

static wick_status compute_band(struct run *run, int index, int slot, wick_report *report)
{
    const struct job *job = run->job;
    struct worker *worker = &run->workers[slot];
    if (job->scratch_bytes && !worker->scratch)
        worker->scratch = memory_get(run->context, job->scratch_bytes, 1);
    if ((job->scratch_bytes && !worker->scratch) || !furnish_berth(run, berth_of(run, index)))
        return report_no_memory(report, NULL);

    struct band band = {bands_top(run->bands, index), .scratch = worker->scratch, .slot = slot};
    find_inputs(run, index, &band);
    for (int i = 0; i < job->output_count; i++)
        band.outputs[i] = output_rows(run, index, i);
    const wick_status status = job->compute(job->data, &band, report);
    for (int i = 0; i < job->output_count && status == WICK_OK; i++) {
        const wick_view rows = band.outputs[i];
        if (run->destinations[i].writer)
            KERNELS(run->context, filter)
                ->to_file_order(rows.format, rows.pixels,
                                view_row_bytes(rows) * (size_t)rows.height);
    }
    progress_step(&run->progress);
    return status;
}

static wick_status pack_band(const struct run *run, int index, int slot, wick_report *report)
{
    struct worker *worker = &run->workers[slot];
    if (!worker->packer)
        worker->packer = packer_create(run->context, run->packed_row_bytes, run->bands.rows);
    for (int i = 0; i < run->job->output_count; i++) {
        const struct png_writer *writer = run->destinations[i].writer;
        if (!writer)
            continue;
        const struct packer_band band = {.rows = output_rows(run, index, i),
                                         .above = index ? output_rows(run, index - 1, i)
                                                        : (wick_view){0},
                                         .last = index == run->bands.count - 1,
                                         .indexed = writer->index != NULL,
                                         .compress = writer->compress};
        if (!worker->packer ||
            !packer_pack(worker->packer, &band, &berth_of(run, index)->pieces[i]))
            return report_no_memory(report, output_path(writer->output));
    }
    return WICK_OK;
}

static wick_status write_band(const struct run *run, int index, wick_report *report)
{
    wick_status status = WICK_OK;
    for (int i = 0; i < run->job->output_count && status == WICK_OK; i++)
        if (run->destinations[i].writer)
            status = png_writer_piece(run->destinations[i].writer, &berth_of(run, index)->pieces[i],
                                      index == run->bands.count - 1, report);
    return status;
}

static wick_status take_step(struct run *run, struct step step, int slot, wick_report *report)
{
    if (wick_context_cancelled(run->context))
        return WICK_CANCELLED;
    switch (step.kind) {
    case STEP_DECODE:
        return source_decode(run->feeds[step.index].source, step.end, report);
    case STEP_INFLATE:
        inflater_run_ahead(source_inflater(run->feeds[step.index].source));
        return WICK_OK;
    case STEP_COMPUTE:
        return compute_band(run, step.index, slot, report);
    case STEP_PACK:
        return pack_band(run, step.index, slot, report);
    default:
        return write_band(run, step.index, report);
    }
}

static void work(void *data, int index, int slot)
{
    struct run *run = data;
    (void)index;
    pthread_mutex_lock(&run->lock);
    while (run->status == WICK_OK && run->written < run->bands.count) {
        const struct step step = find_step(run);
        if (step.kind == STEP_NONE) {
            pthread_cond_wait(&run->changed, &run->lock);
            continue;
        }
        claim_step(run, step);
        pthread_cond_signal(&run->changed); /* there may be another step, for another thread */
        pthread_mutex_unlock(&run->lock);
        wick_report report = {0};
        const wick_status status = take_step(run, step, slot, &report);
        pthread_mutex_lock(&run->lock);
        if (status == WICK_OK)
            complete_step(run, step);
        else
            note_failure(run, step, status, &report);
        wick_report_clear(&report);
    }
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

/* ---- Setting up ---- */

static void plan(struct run *run)
{
    const struct job *job = run->job;
    run->bands = bands_of_job(job);
    run->rows_around = min_int(job->rows_around, run->bands.height);
    int decoders = 0;
    for (int i = 0; i < JOB_MAX_SOURCES; i++) {
        struct source *source = job->sources[i];
        if (!sources_first_mention(job->sources, i))
            continue;
        const bool whole = source_info(source)->height != run->bands.height;
        run->feeds[run->feed_count++] = (struct feed){source, source_rows_decoded(source), whole};
        decoders += source_useful_threads(source);
    }
    for (int i = 0; i < job->output_count; i++) {
        const struct image_info *info = &job->outputs[i].info;
        const size_t row_bytes = (size_t)info->width * (size_t)format_bytes(info->format);
        if (run->destinations[i].writer && row_bytes > run->packed_row_bytes)
            run->packed_row_bytes = row_bytes;
    }
    run->worker_count = parallel_slots(run->context, max_int(run->bands.most_at_once, decoders));
    const int useful_berths = run->worker_count == 1 ? 2 : 2 * run->worker_count + 2;
    run->berth_count = min_int(useful_berths, run->bands.most_at_once);
}

static wick_status prepare(struct run *run, wick_report *report)
{
    run->workers = memory_zeroed(run->context, (size_t)run->worker_count, sizeof *run->workers);
    run->berths = memory_zeroed(run->context, (size_t)run->berth_count, sizeof *run->berths);
    wick_status status = run->workers && run->berths ? WICK_OK : report_no_memory(report, NULL);
    for (int i = 0; i < run->feed_count && status == WICK_OK; i++) {
        struct source *source = run->feeds[i].source;
        wick_view whole;
        status = run->feeds[i].whole ? source_keep(source, &whole, report)
                                     : source_stream(source, run->bands.rows, run->berth_count,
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
    report_move(report, &run->report);
    return run->status;
}

wick_status runner_run(wick_context *context, const struct job *job,
                       const struct destination *destinations, wick_report *report)
{
    struct run run = {context, job, destinations};
    plan(&run);
    wick_status status = prepare(&run, report);
    if (status == WICK_OK)
        status = work_through(&run, report);
    for (int i = 0; run.workers && i < run.worker_count; i++) {
        memory_free(context, run.workers[i].scratch);
        memory_free(context, run.workers[i].packer);
    }
    for (int i = 0; run.berths && i < run.berth_count; i++)
        memory_free(context, run.berths[i].memory);
    memory_free(context, run.workers);
    memory_free(context, run.berths);
    return status;
}
