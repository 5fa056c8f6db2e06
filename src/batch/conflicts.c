#include "batch/conflicts.h"

#include "base/folder.h"
#include "base/report.h"
#include "base/stamp.h"

enum {
    /* A mistake in a pattern affects every file alike, and a few of them show it. */
    MAX_REFUSALS = 10
};

/* All the uses of one file, in the order of their roles and then of their tasks. */
struct uses {
    struct planned_file *first, *end;
};

/* Moves `uses`, which starts zeroed, on to the next file. */
static bool next_file(const wick_plan *plan, struct uses *uses)
{
    const struct planned_file *last = plan->files + plan->file_count;
    uses->first = uses->end = uses->end ? uses->end : plan->files;
    while (uses->end != last && !identity_compare(&uses->first->identity, &uses->end->identity))
        uses->end++;
    return uses->first != uses->end;
}

/* An input that is also its own output is not skipped, so that it is refused: nothing in
 * `a.png b.png -o b.png` says that b.png is left from an earlier run. */
static void skip_derived_inputs(struct uses uses, size_t file)
{
    bool is_map = false, is_output = false;
    for (const struct planned_file *use = uses.first; use != uses.end; use++) {
        if (use->role == ROLE_INPUT) {
            use->task->input_file = file;
        } else if (use->task->input_file != file) {
            is_map |= use->role == ROLE_READ;
            is_output |= use->role >= ROLE_OUTPUT;
        } else {
            use->task->replaces_input |= use->role == ROLE_OUTPUT;
        }
    }
    for (struct planned_file *use = uses.first; use != uses.end && use->role == ROLE_INPUT; use++)
        use->task->skipped |= is_map || (is_output && !use->task->replaces_input);
}

/* Hard links count only in place. Any other output replaces just one of a file's names. */
static bool is_named_twice(const wick_plan *plan, const struct planned_task *a,
                           const struct planned_task *b)
{
    char a_real[SYSTEM_PATH_BYTES], b_real[SYSTEM_PATH_BYTES];
    if (a == b || a->input_file != b->input_file)
        return false;
    return plan->batch->in_place || strcmp(a->task.input, b->task.input) == 0 ||
           (system_real_path(a->task.input, a_real) && system_real_path(b->task.input, b_real) &&
            strcmp(a_real, b_real) == 0);
}

static const char *advice_on_sharing(const wick_task *a, const wick_task *b)
{
    if (!a->pattern.text || !strstr(a->pattern.text, "{name}"))
        return a->pattern.name ? "name one level after the #, or write to a FOLDER/"
                               : "write to a FOLDER/, or put {name} in the output";
    if (a->pattern.subfolder && b->pattern.subfolder &&
        !strcmp(folder_name_of(a->input).text, folder_name_of(b->input).text))
        return "rename one, or name the files to use instead of their folder";
    const bool folders_differ = strcmp(path_name(a->input), path_name(b->input)) == 0;
    return folders_differ && !strstr(a->pattern.text, "{dir}")
               ? "put {dir} in the output, or rename one"
               : "rename one, or run the command on each";
}

static void refuse_sharing(const struct planned_file *first, const struct planned_file *second,
                           wick_report *report)
{
    const char *name = path_is_stream(first->path) ? "standard output" : first->path;
    const wick_task *a = &first->task->task, *b = &second->task->task;
    if (a == b)
        report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, name,
                   "is named for two outputs; give each its own name");
    else
        report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, name,
                   "would be the output of both %s and %s; %s", a->input, b->input,
                   advice_on_sharing(a, b));
}

static void refuse_replacing(const wick_plan *plan, const struct planned_file *reader,
                             const struct planned_file *writer, wick_report *report)
{
    const bool own = reader->role == ROLE_INPUT && writer->task->replaces_input;
    report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER,
               path_is_stream(reader->path) ? writer->path : reader->path,
               own && plan->batch->offers_in_place
                   ? "is %s, and the output would replace it; name another output, or give "
                     "`in_place` instead of `output`"
                   : "is %s, and the output would replace it; name another output",
               reader->role == ROLE_PROTECTED ? "one of the scene's maps" : "an input");
}

/* `input` is skipped only because of its name, so it may be a user's art. */
static bool may_replace_skipped(const wick_plan *plan, const struct planned_file *input,
                                const struct planned_file *writer, wick_report *report)
{
    const struct file_facts facts = system_file_facts(input->path);
    if (plan->batch->no_clobber || writer->role == ROLE_SIDECAR || path_is_stream(input->path) ||
        facts.kind != FILE_REGULAR || facts.bytes == 0 || stamp_is_intact(input->path))
        return true;
    report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, input->path,
               "is an input that wick did not write, or that was edited since, and the output of "
               "%s would replace it; name another output, keep this file with `no_clobber`, or "
               "remove it",
               writer->task->task.input);
    return false;
}

static bool is_safe(const wick_plan *plan, struct uses uses, wick_report *report)
{
    const struct planned_file *reader = NULL, *writer = NULL;
    for (struct planned_file *use = uses.first; use != uses.end; use++) {
        if (use->task->skipped)
            continue;
        if (use->role < ROLE_OUTPUT) {
            reader = reader ? reader : use;
        } else if (use->role == ROLE_STALE) {
            use->role = reader || writer ? ROLE_PROTECTED : ROLE_STALE;
        } else if (reader && !(plan->batch->in_place && use->task->replaces_input)) {
            refuse_replacing(plan, reader, use, report);
            return false;
        } else if (!writer) {
            writer = use;
        } else if (is_named_twice(plan, writer->task, use->task)) {
            use->task->skipped = true;
        } else {
            refuse_sharing(writer, use, report);
            return false;
        }
    }
    return !writer || reader || uses.first->role != ROLE_INPUT ||
           may_replace_skipped(plan, uses.first, writer, report);
}

static wick_status check_inputs(const wick_plan *plan, wick_report *report)
{
    size_t streams = 0, tasks = 0;
    for (const struct planned_file *use = plan->files; use < plan->files + plan->file_count; use++)
        streams += use->role < ROLE_OUTPUT && path_is_stream(use->path) && !use->task->skipped;
    for (size_t i = 0; i < plan->task_count; i++)
        tasks += !plan->tasks[i].skipped;
    if (streams > 1)
        return report_misuse(report, "standard input can be read only once; save it to a file");
    return report_misuse(
        report, tasks ? NULL : "every input is a map or an output of another, so none is left");
}

wick_status conflicts_resolve(wick_plan *plan, wick_report *report)
{
    if (!plan->file_count)
        return WICK_OK;
    size_t file = 0, refusals = 0;
    for (struct uses uses = {0}; next_file(plan, &uses);)
        skip_derived_inputs(uses, ++file);
    for (struct uses uses = {0}; refusals < MAX_REFUSALS && next_file(plan, &uses);)
        refusals += !is_safe(plan, uses, report);
    return refusals ? WICK_ERROR_USAGE : check_inputs(plan, report);
}
