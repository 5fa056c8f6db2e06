/* Shell completion, written from the same tables that parse the options. */
#include "cli/flags.h"

#include <stdio.h>
#include <string.h>

static const char shells[] = "bash zsh fish";

static bool takes_value(const struct flag *flag)
{
    return flag->field->type != WICK_FIELD_FLAG;
}

/* Free text may hold a file's name, as a source for `pack` does. */
static bool takes_file(const struct flag *flag)
{
    return flag->field->type == WICK_FIELD_PATH || flag->field->type == WICK_FIELD_TEXT;
}

static void print_choices(const wick_field *field)
{
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        if (**choice)
            printf("%s ", *choice);
    if (field->allows_auto)
        fputs("auto", stdout);
}

static void print_extension(void *user, const char *extension)
{
    (void)user;
    printf("|%s", extension + 1);
}

/* The extensions of the files that a command may take, as "(json|pfm|png)". */
static void print_input_extensions(void)
{
    fputs("(json|pfm", stdout);
    wick_image_extensions(print_extension, NULL);
    putchar(')');
}

/* For the inside of single quotes, with a backslash before each of `special`. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_bash_command(const struct command *command, const struct flags *flags)
{
    printf("    %s)\n        options='", command->name);
    for (size_t i = 0; i < flags->count; i++)
        printf("--%s ", flags->items[i].name);
    puts("'\n        case $previous in");
    for (const struct flag *flag = flags->items; flag < flags->items + flags->count; flag++) {
        if (!takes_value(flag))
            continue;
        fputs("        ", stdout);
        if (flag->letter)
            printf("-%c|", flag->letter);
        printf("--%s) files=%s words=' ", flag->name, takes_file(flag) ? "." : "");
        print_choices(flag->field);
        puts("' ;;");
    }
    if (command == &completion_command)
        printf("        completion) files= words='%s' ;;\n", shells);
    puts("        esac ;;");
}

static void print_bash(const struct command *const *commands)
{
    fputs("_wick()\n{\n    local words= options= name files='\\.", stdout);
    print_input_extensions();
    puts("$'\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    [[ $current == = ]] && current=\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    case ${COMP_WORDS[1]} in");
    struct flags flags;
    for (size_t i = 0; commands[i]; i++) {
        flags_list(commands[i], &flags);
        print_bash_command(commands[i], &flags);
    }
    fputs("    esac\n    ((COMP_CWORD == 1)) && files= words='--help --version", stdout);
    for (size_t i = 0; commands[i]; i++)
        printf(" %s", commands[i]->name);
    puts("'\n"
         "    [[ ! $words && $current == -* ]] && files= words=$options\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
         "    [[ $files ]] || return 0\n"
         "    compopt -o filenames 2> /dev/null\n"
         "    while IFS= read -r name; do COMPREPLY+=(\"$name\"); done < <(\n"
         "        compgen -d -- \"$current\"; compgen -f -- \"$current\" | grep -iE \"$files\")\n"
         "}\n"
         "complete -o default -F _wick wick");
}

static void print_zsh_flag(const struct flag *flag)
{
    const bool value = takes_value(flag);
    if (flag->letter)
        printf("            {-%c%s,--%s%s}'[", flag->letter, value ? "+" : "", flag->name,
               value ? "=" : "");
    else
        printf("            '*--%s%s[", flag->name, value ? "=" : "");
    print_quoted(flag->field->help, "[]\\");
    putchar(']');
    if (value && takes_file(flag)) {
        fputs(flag->field->allows_auto ? ":file:{compadd auto; _files}" : ":file:_files", stdout);
    } else if (value) {
        fputs(":value:(", stdout);
        print_choices(flag->field);
        putchar(')');
    }
    puts("' \\");
}

static void print_zsh(const struct command *const *commands)
{
    fputs("#compdef wick\n_wick()\n{\n    local inputs='(#i)*.", stdout);
    print_input_extensions();
    puts("(-.)'\n    if ((CURRENT == 2)); then\n        local -a names=(");
    for (size_t i = 0; commands[i]; i++) {
        printf("            '%s:", commands[i]->name);
        print_quoted(commands[i]->summary, "");
        puts("'");
    }
    puts("        )\n        _describe command names\n        return\n    fi\n"
         "    shift words\n    ((CURRENT--))\n    case $words[1] in");
    struct flags flags;
    for (size_t i = 0; commands[i]; i++) {
        flags_list(commands[i], &flags);
        printf("    %s)\n        _arguments -S \\\n", commands[i]->name);
        for (size_t j = 0; j < flags.count; j++)
            print_zsh_flag(&flags.items[j]);
        if (commands[i] == &completion_command)
            printf("            ':shell:(%s)' ;;\n", shells);
        else
            puts("            \"*:file:_files -g '$inputs'\" ;;");
    }
    puts("    esac\n}\n"
         "if [[ $funcstack[1] == _wick ]]; then _wick \"$@\"; else compdef _wick wick; fi");
}

static void print_fish_flag(const struct command *command, const struct flag *flag)
{
    printf("complete -c wick -n '__wick_runs %s' -l %s", command->name, flag->name);
    if (flag->letter)
        printf(" -s %c", flag->letter);
    if (takes_value(flag) && takes_file(flag)) {
        fputs(flag->field->allows_auto ? " -rFa auto" : " -rF", stdout);
    } else if (takes_value(flag)) {
        fputs(" -xa '", stdout);
        print_choices(flag->field);
        putchar('\'');
    }
    fputs(" -d '", stdout);
    print_quoted(flag->field->help, "\\");
    puts("'");
}

static void print_fish(const struct command *const *commands)
{
    fputs("function __wick_inputs\n    set -l typed (commandline -ct)\n"
          "    complete -C \"__wick_no_command $typed\" | string match -eir '(/|\\.",
          stdout);
    print_input_extensions();
    puts(")(\\t|$)'\nend\n"
         "function __wick_runs\n"
         "    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = \"$argv[1]\"\n"
         "end");
    struct flags flags;
    for (size_t i = 0; commands[i]; i++) {
        printf("complete -c wick -n __wick_runs -fa %s -d '", commands[i]->name);
        print_quoted(commands[i]->summary, "\\");
        puts("'");
        flags_list(commands[i], &flags);
        for (size_t j = 0; j < flags.count; j++)
            print_fish_flag(commands[i], &flags.items[j]);
        if (commands[i] != &completion_command)
            printf("complete -c wick -n '__wick_runs %s' -fa '(__wick_inputs)'\n",
                   commands[i]->name);
    }
    printf("complete -c wick -n '__wick_runs completion' -fa '%s'\n", shells);
}

static wick_status run(struct call *call)
{
    static const char *const names[] = {"bash", "zsh", "fish", NULL};
    static void (*const printers[])(const struct command *const *) = {print_bash, print_zsh,
                                                                      print_fish};
    static const wick_field shell_field = {"shell", WICK_FIELD_CHOICE, .choices = names};
    int shell = 0;
    if (call->file_count != 1)
        return call_misuse(call, "name one shell: bash, zsh or fish");
    const wick_status status = wick_field_parse(&shell_field, call->files[0], &shell, call->report);
    if (status == WICK_OK)
        printers[shell](call->commands);
    return status;
}

const struct command completion_command = {
    .name = "completion",
    .summary = "print a script that makes a shell complete wick's options",
    .usage = {"bash|zsh|fish"},
    .examples = {{"Turn it on in this bash", "eval \"$(wick completion bash)\""},
                 {"Keep it for fish", "wick completion fish > wick.fish"}},
    .run = run,
};
