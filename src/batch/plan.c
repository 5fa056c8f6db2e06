#include "batch/plan.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/report.h"
#include "base/stamp.h"
#include "batch/identity.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* One slip in a pattern spoils every file alike, and a few of them show it. */
    MOST_REFUSALS = 10,
    CLAIMS_A_TURN = 64
};

struct claim {
    struct identity file;
    enum claim_role role;
    struct planned_task *owner;
    const char *path;
};

/* One thread's share of finding the claims' files. */
struct finder {
    struct arena arena;
    bool out_of_memory;
};

/* The claims on one file: in the order of their roles, and then of their tasks. */
struct claims {
    const struct claim *first, *end;
};

static bool identify(struct arena *arena, struct claim *claim)
{
    if (!path_is_stream(claim->path))
        return identity_find(arena, claim->path, &claim->file);
    const bool written = claim->role == CLAIM_OUTPUT;
    const struct file_facts facts = system_stream_facts(written ? stdout : stdin);
    /* One socket or terminal can be both streams, and then writing replaces nothing. */
    claim->file = (struct identity){facts, written || facts.kind == FILE_REGULAR ? "" : "-"};
    return true;
}

static void identify_some(void *data, int turn, int slot)
{
    const wick_plan *plan = data;
    const size_t first = (size_t)turn * CLAIMS_A_TURN;
    struct finder *finder = &plan->finders[slot];
    for (size_t i = first; i < first + CLAIMS_A_TURN && i < plan->claim_count; i++)
        finder->out_of_memory |= !identify(&finder->arena, &plan->claims[i]);
}

/* Each claim takes several system calls, which one thread would spend a tenth of a batch of
 * sprites on. */
static bool identify_all(wick_plan *plan)
{
    wick_context *context = plan->arena.context;
    const int turns = (int)(plan->claim_count / CLAIMS_A_TURN + 1);
    const int slots = parallel_slots(context, turns);
    plan->finders = arena_get(&plan->arena, (size_t)slots, sizeof *plan->finders);
    if (!plan->finders)
        return false;
    for (; plan->finder_count < slots; plan->finder_count++)
        plan->finders[plan->finder_count].arena.context = context;
    parallel_for(context, turns, identify_some, plan);
    for (int slot = 0; slot < slots; slot++)
        if (plan->finders[slot].out_of_memory)
            return false;
    return true;
}

const char *plan_claim(wick_plan *plan, enum claim_role role, const char *path)
{
    if (role == CLAIM_OUTPUT && strcmp(path, "/dev/null") == 0)
        return "/dev/null";
    struct claim *claims = memory_grow(plan->arena.context, plan->claims, &plan->claim_capacity,
                                       plan->claim_count + 1, sizeof *claims);
    if (claims)
        plan->claims = claims;
    struct claim claim = {.role = role, plan->current, arena_format(&plan->arena, "%s", path)};
    if (!claims || !claim.path) {
        plan->out_of_memory = true;
        return NULL;
    }
    claims[plan->claim_count++] = claim;
    return claim.path;
}

void wick_plan_reads(wick_plan *plan, const char *path)
{
    plan_claim(plan, CLAIM_MAP, path);
}

void wick_plan_writes(wick_plan *plan, const char *path)
{
    plan_claim(plan, CLAIM_OUTPUT, path);
}

static int compare_claims(const void *first, const void *second)
{
    const struct claim *a = first, *b = second;
    const int order = identity_compare(&a->file, &b->file);
    if (order)
        return order;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    return a->owner != b->owner ? (a->owner < b->owner ? -1 : 1) : strcmp(a->path, b->path);
}

/* Moves `claims`, which starts zeroed, on to the next file. */
static bool next_file(const wick_plan *plan, struct claims *claims)
{
    const struct claim *last = plan->claims + plan->claim_count;
    claims->first = claims->end = claims->end ? claims->end : plan->claims;
    while (claims->end != last && !identity_compare(&claims->first->file, &claims->end->file))
        claims->end++;
    return claims->first != claims->end;
}

/* An input that is its own output as well stays, to be refused: in `a.png b.png -o b.png`, nothing
 * says that b.png is left from an earlier run. */
static void pass_over_products(struct claims claims, size_t file)
{
    bool others_map = false, others_output = false;
    for (const struct claim *claim = claims.first; claim != claims.end; claim++) {
        if (claim->role == CLAIM_SPARED)
            continue;
        if (claim->role == CLAIM_INPUT)
            claim->owner->input_file = file;
        else if (claim->owner->input_file != file)
            *(claim->role == CLAIM_MAP ? &others_map : &others_output) = true;
        else if (claim->role == CLAIM_OUTPUT)
            claim->owner->replaces_input = true;
    }
    for (const struct claim *claim = claims.first; claim != claims.end; claim++)
        if (claim->role == CLAIM_INPUT)
            claim->owner->passed_over =
                others_map || (others_output && !claim->owner->replaces_input);
}

/* Hard links are not: replacing one leaves the other as it was. */
static bool is_named_twice(const struct planned_task *a, const struct planned_task *b)
{
    char a_real[SYSTEM_PATH_BYTES], b_real[SYSTEM_PATH_BYTES];
    if (a == b || a->input_file != b->input_file)
        return false;
    return strcmp(a->task.input, b->task.input) == 0 ||
           (system_real_path(a->task.input, a_real) && system_real_path(b->task.input, b_real) &&
            strcmp(a_real, b_real) == 0);
}

static const char *remedy_for_sharing(const wick_task *a, const wick_task *b)
{
    if (!a->pattern.text)
        return "they are one file, so name it once";
    if (!strstr(a->pattern.text, "{name}"))
        return "use -o FOLDER/, or put {name} in the output";
    const bool folders_differ = strcmp(path_name(a->input), path_name(b->input)) == 0;
    return folders_differ && !strstr(a->pattern.text, "{dir}")
               ? "put {dir} in the output, or rename one"
               : "rename one, or run them apart";
}

static void refuse_sharing(const struct claim *first, const struct claim *second,
                           wick_report *report)
{
    const char *name = path_is_stream(first->path) ? "standard output" : first->path;
    const wick_task *a = &first->owner->task, *b = &second->owner->task;
    if (a == b)
        report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, name,
                   "is named for two outputs; give each its own");
    else
        report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, name,
                   "would be the output of both %s and %s; %s", a->input, b->input,
                   remedy_for_sharing(a, b));
}

static void refuse_replacing(const wick_plan *plan, const struct claim *reader,
                             const struct claim *writer, wick_report *report)
{
    const bool own = reader->role == CLAIM_INPUT && writer->owner->replaces_input;
    report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER,
               path_is_stream(reader->path) ? writer->path : reader->path,
               own && plan->batch->offers_in_place
                   ? "is %s, and the output would replace it; name another output, or give "
                     "`in_place` instead of `output`"
                   : "is %s, and the output would replace it; name another output",
               reader->role == CLAIM_SPARED ? "one of the scene's maps" : "an input");
}

/* `input` is passed over, which its name alone has brought about. */
static bool spares_art(const wick_plan *plan, const struct claim *input, const struct claim *writer,
                       wick_report *report)
{
    const struct file_facts facts = system_file_facts(input->path);
    if (plan->batch->no_clobber || path_is_stream(input->path) || facts.kind != FILE_REGULAR ||
        facts.bytes == 0 || stamp_is_intact(input->path))
        return true;
    report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, input->path,
               "is an input that wick did not write, or that was edited since, and the output of "
               "%s would replace it; name another output, or remove this file if it is not needed",
               writer->owner->task.input);
    return false;
}

static bool is_safe(const wick_plan *plan, struct claims claims, wick_report *report)
{
    const struct claim *reader = NULL, *writer = NULL;
    for (const struct claim *claim = claims.first; claim != claims.end; claim++) {
        if (claim->owner->passed_over)
            continue;
        if (claim->role != CLAIM_OUTPUT) {
            reader = reader ? reader : claim;
        } else if (reader && !(plan->batch->in_place && claim->owner->replaces_input)) {
            refuse_replacing(plan, reader, claim, report);
            return false;
        } else if (!writer) {
            writer = claim;
        } else if (is_named_twice(writer->owner, claim->owner)) {
            claim->owner->passed_over = true;
        } else {
            refuse_sharing(writer, claim, report);
            return false;
        }
    }
    return !writer || reader || claims.first->role != CLAIM_INPUT ||
           spares_art(plan, claims.first, writer, report);
}

static wick_status check_reading(const wick_plan *plan, wick_report *report)
{
    size_t streams = 0, tasks = 0;
    for (const struct claim *claim = plan->claims; claim < plan->claims + plan->claim_count;
         claim++)
        streams += claim->role != CLAIM_OUTPUT && path_is_stream(claim->path) &&
                   !claim->owner->passed_over;
    for (size_t i = 0; i < plan->task_count; i++)
        tasks += !plan->tasks[i].passed_over;
    if (streams > 1)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "standard input can be read only once; save it to a file first");
    if (!tasks)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "every input is a map or an output of another, so none is left to do");
    return WICK_OK;
}

wick_status plan_settle(wick_plan *plan, wick_report *report)
{
    if (plan->out_of_memory || !identify_all(plan))
        return report_no_memory(report, NULL);
    if (!plan->claim_count)
        return WICK_OK;
    qsort(plan->claims, plan->claim_count, sizeof *plan->claims, compare_claims);
    size_t file = 0, refusals = 0;
    for (struct claims claims = {0}; next_file(plan, &claims);)
        pass_over_products(claims, ++file);
    for (struct claims claims = {0}; refusals < MOST_REFUSALS && next_file(plan, &claims);)
        refusals += !is_safe(plan, claims, report);
    return refusals ? WICK_ERROR_USAGE : check_reading(plan, report);
}

void plan_free(wick_plan *plan)
{
    for (size_t i = 0; i < plan->task_count; i++)
        wick_report_clear(&plan->tasks[i].report);
    for (int i = 0; i < plan->finder_count; i++)
        arena_free(&plan->finders[i].arena);
    memory_free(plan->arena.context, plan->tasks);
    memory_free(plan->arena.context, plan->claims);
    arena_free(&plan->arena);
}
