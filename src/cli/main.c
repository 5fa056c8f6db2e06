#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_MISUSE = 2
};

/* In the order of --help. */
static const struct command *const commands[] = {
    &normal_command,   &height_command,     &occlusion_command,
    &specular_command, &bake_command,       &preview_command,
    &convert_command,  &blend_command,      &pack_command,
    &unpack_command,   &export_command,     &encode_command,
    &decode_command,   &check_command,      &compare_command,
    &schema_command,   &completion_command, NULL};

static wick_status read_cpu_cap(struct call *call, wick_context_options *options)
{
    static const wick_field field =
        WICK_FIELD(CHOICE, wick_context_options, cpu, "", .choices = wick_cpu_names);
    const char *cap = getenv("WICK_CPU");
    if (!cap || !*cap || wick_field_parse(&field, cap, options, NULL) == WICK_OK)
        return WICK_OK;
    return call_misuse(call, "WICK_CPU is \"%s\"; set it to baseline, avx2 or avx512", cap);
}

static wick_status run_in_context(struct call *call, wick_status (*run)(struct call *call))
{
    wick_context_options options = wick_context_defaults();
    options.threads = call->shared.threads;
    options.progress = process_can_draw_on(stderr) ? show_progress : NULL;
    wick_status status = read_cpu_cap(call, &options);
    if (status == WICK_OK)
        status = wick_context_create(&options, &call->context);
    if (status != WICK_OK)
        return status;
    process_cancel_on_signal(call->context);
    status = run(call);
    call_show_report(call);
    process_cancel_on_signal(NULL);
    process_end_if_signalled();
    wick_context_free(call->context);
    return status;
}

static wick_status print_version(struct call *call)
{
    printf("wick %s (%s)\n", WICK_VERSION, wick_cpu_names[wick_context_cpu(call->context)]);
    return WICK_OK;
}

static wick_status find_command(struct call *call, const char *word)
{
    const char *names[2 + sizeof commands / sizeof(void *)] = {"--help", "--version"};
    for (size_t i = 0; (call->command = commands[i]); i++) {
        names[i + 2] = call->command->name;
        if (strcmp(word, call->command->name) == 0)
            return WICK_OK;
    }
    const char *meant = wick_closest_name(word, names);
    if (meant)
        return call_misuse(call, "unknown %s \"%s\"; did you mean \"%s\"?",
                           *word == '-' ? "option" : "command", word, meant);
    return call_misuse(
        call, "\"%s\" is not a command, and the command must come first; `wick --help` lists them",
        word);
}

static wick_status run_command(struct call *call, int count, char **words, bool help)
{
    wick_status status = find_command(call, words[0]);
    if (status != WICK_OK)
        return status;
    status = arguments_parse(call, help ? 1 : count, words);
    if (status == WICK_OK && (help || call->shared.help))
        help_command(call->command, call->settings);
    else if (status == WICK_OK)
        status = run_in_context(call, call->command->run);
    arguments_free(call);
    return status;
}

static wick_status dispatch(struct call *call, int count, char **words)
{
    if (count < 1) {
        help_overview(commands, stderr);
        call->complained = true;
        return WICK_ERROR_USAGE;
    }
    if (strcmp(words[0], "--version") == 0)
        return run_in_context(call, print_version);
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
        strcmp(words[0], "help") != 0)
        return run_command(call, count, words, false);
    if (count > 1 && words[1][0] != '-')
        return run_command(call, count - 1, words + 1, true);
    help_overview(commands, stdout);
    return WICK_OK;
}

int main(int argc, char **argv)
{
    wick_report report = {0};
    struct call call = {.commands = commands, .report = &report};
    process_begin();
    messages_begin();
    const wick_status status = dispatch(&call, argc - 1, argv + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !call.complained) {
        complain("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    if (status != WICK_OK && !call.complained)
        complain("%s", wick_status_text(status));
    return status == WICK_OK            ? EXIT_SUCCESS
           : status == WICK_ERROR_USAGE ? EXIT_MISUSE
                                        : EXIT_FAILURE;
}
