#include "cli/arguments.h"

#include "cli/flags.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FOUND_FILE = 1,
    FOUND_LONG = 256 /* plus the flag's index */
};

static const struct flag *find_flag(const struct flags *flags, int found, const wick_field *field)
{
    for (size_t i = 0; i < flags->count; i++) {
        const struct flag *flag = &flags->items[i];
        if (field ? flag->field == field : found == FOUND_LONG + (int)i || found == flag->letter)
            return flag;
    }
    return NULL;
}

/* getopt_long accepts any prefix of a name, whose meaning would change when an option is added. It
 * also reads -output as -o utput, and -o=x as -o =x. All three are refused. */
static bool is_spelt_out(const struct flag *flag, const char *word)
{
    const size_t dashes = word[1] == '-' ? 2 : 1, length = strlen(flag->name);
    const bool whole =
        strcspn(word + dashes, "=") == length && strncmp(word + dashes, flag->name, length) == 0;
    return dashes == 2 ? whole : !whole && word[2] != '=';
}

static wick_status refuse_option(struct call *call, const struct flags *flags, const char *word)
{
    const char *names[MAX_FLAGS + 1] = {0}, *typed = word + strspn(word, "-"), *meant = NULL;
    char bare[FLAG_NAME_BYTES];
    snprintf(bare, sizeof bare, "%.*s", (int)strcspn(typed, "="), typed);
    for (size_t i = flags->count; i-- > 0;) {
        names[i] = flags->items[i].name;
        if (*bare && strncmp(names[i], bare, strlen(bare)) == 0)
            meant = names[i];
    }
    if (wick_closest_name(bare, names))
        meant = wick_closest_name(bare, names);
    if (strncmp(word, "-o=", 3) == 0 && (call->command->shared & TAKES_OUTPUT))
        return call_misuse(call, "%s: -o takes no \"=\"; did you mean -o %s?", word, word + 3);
    if (meant)
        return call_misuse(call, "unknown option %s; did you mean --%s?", word, meant);
    return call_misuse(call, "unknown option %s; `wick %s --help` lists them", word,
                       call->command->name);
}

static void describe_for_getopt(const struct flags *flags, struct option *options)
{
    for (size_t i = 0; i < flags->count; i++) {
        const bool is_switch = flags->items[i].field->type == WICK_FIELD_FLAG;
        options[i] =
            (struct option){flags->items[i].name, is_switch ? optional_argument : required_argument,
                            NULL, FOUND_LONG + (int)i};
    }
}

/* The "-" keeps the words in order whatever POSIXLY_CORRECT says, and the ":" keeps getopt quiet.
 */
static wick_status split(struct call *call, const struct flags *flags, int count, char **words,
                         const char **files, struct given_option *given)
{
    struct option options[MAX_FLAGS + 1] = {0};
    describe_for_getopt(flags, options);
    for (int at = 1, found; (found = getopt_long(count, words, "-:ho:", options, NULL)) != -1;
         at = optind) {
        if (found == FOUND_FILE) {
            files[call->file_count++] = optarg;
            continue;
        }
        const struct flag *flag = find_flag(flags, found == ':' ? optopt : found, NULL);
        if (!flag || !is_spelt_out(flag, words[at]) || (found == 'h' && words[at][2]))
            return refuse_option(call, flags, words[at]);
        if (found == ':' || (optarg && optarg == words[at + 1] && strncmp(optarg, "--", 2) == 0))
            return call_misuse(call, "%s needs a value: %s", words[at], flag->field->help);
        given[call->given_count++] = (struct given_option){flag->field, optarg};
    }
    while (optind < count)
        files[call->file_count++] = words[optind++];
    return WICK_OK;
}

/* Finds the flag that the user may have meant: its name starts like the one typed, and `text` is
 * one of its choices, as with --to-green for "--to opengl". */
static const struct flag *find_longer(const struct flags *flags, const struct flag *typed,
                                      const char *text)
{
    for (const struct flag *flag = flags->items; flag < flags->items + flags->count; flag++) {
        const wick_field field = {flag->name, WICK_FIELD_CHOICE, .choices = flag->field->choices};
        if (field.choices && strncmp(flag->name, typed->name, strlen(typed->name)) == 0 &&
            wick_field_parse(&field, text, &(int){0}, NULL) == WICK_OK)
            return flag;
    }
    return NULL;
}

static wick_status apply(struct call *call, const struct flags *flags, struct given_option given)
{
    const struct flag *flag = find_flag(flags, 0, given.field);
    const char *text = given.text ? given.text : "true";
    void *settings = (char *)(flag->shared ? &call->shared : call->settings) + flag->offset;
    wick_report report = {0};
    const wick_status status = wick_field_parse(flag->field, text, settings, &report);
    const struct flag *meant = status == WICK_OK ? NULL : find_longer(flags, flag, text);
    if (meant)
        call_misuse(call, "--%s does not take %s; did you mean --%s %s?", flag->name, text,
                    meant->name, text);
    for (size_t i = 0; i < report.count && !meant; i++)
        call_misuse(call, "--%s: %s", flag->name, report.faults[i].message);
    wick_report_clear(&report);
    return status == WICK_OK ? WICK_OK : WICK_ERROR_USAGE;
}

wick_status arguments_parse(struct call *call, int count, char **words)
{
    const char **files = calloc((size_t)count, sizeof *files);
    struct given_option *given = calloc((size_t)count, sizeof *given);
    call->files = files;
    call->given = given;
    call->settings = calloc(1, call->command->settings_bytes + 1);
    if (!files || !given || !call->settings)
        return WICK_ERROR_MEMORY;
    if (call->command->set_defaults)
        call->command->set_defaults(call->settings);

    struct flags flags;
    flags_list(call->command, &flags);
    wick_status status = split(call, &flags, count, words, files, given);
    call->shared.help = call_given(call, "help");
    if (status != WICK_OK || call->shared.help)
        return status;
    for (size_t i = 0; i < call->given_count; i++)
        if (apply(call, &flags, given[i]) != WICK_OK)
            status = WICK_ERROR_USAGE;
    call->shared.output_options.has_background = call_given(call, "background");
    call->shared.output_options.has_frame =
        (call->command->shared & TAKES_FRAMES) && call_given(call, "frame");
    call->shared.source.has_key = call_given(call, "key");
    return status;
}

void arguments_free(struct call *call)
{
    free((void *)call->files);
    free((void *)call->given);
    free(call->settings);
}
