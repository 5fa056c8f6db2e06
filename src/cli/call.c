#include "cli/messages.h"

#include <string.h>

bool call_given(const struct call *call, const char *name)
{
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].field->name, name) == 0)
            return true;
    return false;
}

wick_status call_misuse(struct call *call, const char *format, ...)
{
    call_show_report(call);
    va_list arguments;
    va_start(arguments, format);
    complain_with(format, arguments);
    va_end(arguments);
    call->complained = true;
    return WICK_ERROR_USAGE;
}

void call_show_report(struct call *call)
{
    hide_progress();
    show_faults(call->report);
    for (size_t i = 0; i < call->report->count; i++)
        call->complained |= call->report->faults[i].severity == WICK_SEVERITY_ERROR;
    wick_report_clear(call->report);
}

wick_batch call_batch(struct call *call)
{
    return (wick_batch){
        .inputs = call->files,
        .input_count = call->file_count,
        .output = call->shared.output,
        .in_place = call->shared.in_place,
        .offers_in_place = call->command->shared & TAKES_IN_PLACE,
        .no_clobber = call->shared.no_clobber,
        .compress = call->shared.compress,
        .user = call,
        .folders = call->command->folders,
        .depfile = call->shared.depfile,
        .source = call->shared.source,
        .output_options = call->shared.output_options,
        .writes_frames = call->command->shared & TAKES_FRAMES,
    };
}

wick_source task_map(const wick_task *task, int index)
{
    wick_source source = task->source;
    source.path = task->maps[index];
    return source;
}

wick_status call_need_output(struct call *call)
{
    if (call->shared.output || call->shared.in_place)
        return WICK_OK;
    return call_misuse(call, "no output is named; give -o FILE or -o FOLDER/%s",
                       call->command->shared & TAKES_IN_PLACE ? ", or --in-place" : "");
}

void call_show_round(void *user, wick_status status)
{
    struct call *call = user;
    call_show_report(call);
    if (call->failing && status == WICK_OK)
        say("%s is up to date again", call->shared.output);
    call->failing = status != WICK_OK;
}

wick_status call_run_batch(struct call *call, const wick_batch *batch)
{
    if (!batch->input_count && !(call->command->shared & NEEDS_NO_INPUT))
        return call_misuse(call, "no input is named; the usage is `wick %s %s`",
                           call->command->name, call->command->usage[0]);
    const wick_status status = call_need_output(call);
    if (status != WICK_OK)
        return status;
    return call->shared.watch
               ? wick_batch_watch(call->context, batch, call_show_round, call, call->report)
               : wick_batch_run(call->context, batch, call->report);
}
