#include "cli/help.h"

#include "cli/flags.h"
#include "cli/messages.h"

#include <string.h>

enum {
    PAGE_WIDTH = 80,
    HELP_COLUMN = 30
};

static void heading(FILE *stream, const char *text)
{
    fprintf(stream, colors_wanted(stream) ? "\n\033[1m%s\033[m\n" : "\n%s\n", text);
}

/* Prints words from `column` on, wrapping to `indent`. Returns the column after the last. */
static int print_wrapped(const char *text, int column, int indent)
{
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column > indent ? 1 : indent - column, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return column;
}

static int print_value(const struct flag *flag)
{
    const wick_field *field = flag->field;
    const char *name = flag_value_name(flag);
    if (name)
        return printf(" %s%s", name, field->allows_auto && !strstr(name, "auto") ? "|auto" : "");
    int width = 0;
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        if (**choice)
            width += printf("%c%s", width ? '|' : ' ', *choice);
    return width;
}

/* Zero and values out of range mean "not given", so they are not shown. */
static void describe_default(const wick_field *field, const void *value, char *text, size_t bytes)
{
    *text = '\0';
    if (field->type == WICK_FIELD_CHOICE) {
        const int index = *(const int *)value;
        if (index >= 0 && *field->choices[index])
            snprintf(text, bytes, "(default: %s)", field->choices[index]);
    } else if (field->type == WICK_FIELD_NUMBER || field->type == WICK_FIELD_INTEGER) {
        const double number =
            field->type == WICK_FIELD_NUMBER ? *(const double *)value : *(const int *)value;
        if (number != 0 && number >= field->min && number <= field->max)
            snprintf(text, bytes, "(default: %g)", number);
    }
}

static void print_flag(const struct flag *flag, const char *defaults)
{
    int column = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    column += printf("--%s", flag->name);
    column += print_value(flag);
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    char default_text[64] = "";
    if (!flag->shared)
        describe_default(flag->field, defaults + flag->offset + flag->field->offset, default_text,
                         sizeof default_text);
    print_wrapped(default_text, print_wrapped(flag->field->help, column, HELP_COLUMN), HELP_COLUMN);
    putchar('\n');
}

void help_command(const struct command *command, const void *defaults)
{
    printf("wick %s: %s\n", command->name, command->summary);
    heading(stdout, "Usage:");
    for (int i = 0; i < COMMAND_USAGES && (i == 0 || command->usage[i]); i++) {
        const char *usage = command->usage[i] ? command->usage[i] : "";
        printf("  wick %s%s%s\n", command->name, *usage ? " " : "", usage);
    }
    if (command->description) {
        putchar('\n');
        print_wrapped(command->description, 0, 0);
        putchar('\n');
    }
    struct flags flags;
    flags_list(command, &flags);
    heading(stdout, "Options:");
    for (size_t i = 0; i < flags.count; i++)
        print_flag(&flags.items[i], defaults);
    heading(stdout, "Examples:");
    for (int i = 0; i < COMMAND_EXAMPLES && command->examples[i].line; i++)
        printf("  # %s\n  %s\n\n", command->examples[i].purpose, command->examples[i].line);
    printf("`man wick-%s` has more.\n", command->name);
}

void help_overview(const struct command *const *commands, FILE *stream)
{
    fputs("wick: normal maps, channel packing and baked light for 2D games\n", stream);
    heading(stream, "Usage:");
    fputs("  wick COMMAND [OPTION...] FILE...\n"
          "  wick COMMAND --help\n"
          "  wick --version\n",
          stream);
    heading(stream, "Commands:");
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    heading(stream, "Examples:");
    fputs("  wick normal hero.png --auto -o hero_n.png\n"
          "  wick preview hero_n.png --color hero.png -o preview.png\n"
          "  wick bake cave.json -o cave_lit.png\n"
          "  wick check art/\n"
          "\n`man wick` has the rules that every command follows.\n",
          stream);
}
