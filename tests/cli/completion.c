/* The completion scripts, in the real shells. zsh and fish are tried where they are installed. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAKE_FILES "mkdir -p archive; touch art.png art.png.import armour.ASEPRITE; "

static const struct {
    const char *line, *offered, *not_offered;
} cases[] = {
    {"wick norm", "normal", "completion"},
    {"wick normal --bevel-s", "--bevel-shape", "--blur"},
    {"wick normal a.png --kernel s", "scharr", "central"},
    {"wick normal --strength a", "auto", "art.png"},
    {"wick bake s.json --normal a", "auto", "--atlas"},
    {"wick bake s.json --normal a", "art.png", "--atlas"},
    {"wick normal ar", "armour.ASEPRITE", "art.png.import"},
    {"wick normal --invert ar", "archive", "art.png.import"},
    {"wick normal a.png -o ar", "art.png.import", "auto"},
    {"wick completion f", "fish", "zsh"},
};

static void assert_offers(int index, const char *offers)
{
    ck_assert_msg(strstr(offers, cases[index].offered) && !strstr(offers, cases[index].not_offered),
                  "\"%s\" offers: %.1000s", cases[index].line, offers);
}

static bool installed(const char *shell)
{
    char command[64];
    snprintf(command, sizeof command, "command -v %s >/dev/null", shell);
    return system(command) == 0;
}

START_TEST(bash_completes)
{
    write_text("try", "eval \"$(wick completion bash)\"\n"
                      "COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                      "_wick; echo \"${COMPREPLY[@]}\"\n");
    assert_offers(_i, run_ok(MAKE_FILES "bash try '%s'", cases[_i].line));
}

START_TEST(zsh_completes)
{
    write_text("setup", "autoload -U compinit; compinit -uD; eval \"$(wick completion zsh)\"\n"
                        "compadd() {\n"
                        "    [[ $* == (|* )-[ADO]\\ * ]] && { builtin compadd \"$@\"; return }\n"
                        "    local -a found; builtin compadd -O found \"$@\"\n"
                        "    print -l -- $found >> offers; builtin compadd \"$@\"\n"
                        "}\n"
                        "finish() { zle complete-word; print FINISHED; }\n"
                        "zle -N finish; bindkey '^I' finish; print READY\n");
    write_text("try", "zmodload zsh/zpty; zpty shell zsh -fi\n"
                      "zpty -w shell 'source ./setup'; zpty -r shell seen '*READY*'\n"
                      "zpty -wn shell \"$1\"$'\\t'; zpty -r shell seen '*FINISHED*'\n"
                      "zpty -d shell; cat offers\n");
    assert_offers(_i, run_ok(MAKE_FILES "TERM=xterm zsh -f try '%s'", cases[_i].line));
}

START_TEST(fish_completes)
{
    assert_offers(_i,
                  run_ok(MAKE_FILES "HOME=$PWD/home fish --no-config -c "
                                    "'wick completion fish | source; complete -C \"%s\"' | cut -f1",
                         cases[_i].line));
}

START_TEST(files_are_offered_only_where_one_can_go)
{
    static const char complete[] =
        MAKE_FILES "HOME=$PWD/home fish --no-config -c "
                   "'wick completion fish | source; complete -C \"%s\"' | cut -f1";
    ck_assert_ptr_nonnull(strstr(run_ok(complete, "wick pack --specular a"), "art.png"));
    ck_assert_ptr_null(strstr(run_ok(complete, "wick bake --range a"), "art.png"));
}

START_TEST(an_unknown_shell_is_refused)
{
    run_fails(2, "did you mean \"bash\"?", "wick completion bsh");
    run_fails(2, "name one shell", "wick completion");
}

void add_tests(TCase *tests)
{
    const int count = sizeof cases / sizeof *cases;
    tcase_add_loop_test(tests, bash_completes, 0, count);
    if (installed("zsh"))
        tcase_add_loop_test(tests, zsh_completes, 0, count);
    if (installed("fish")) {
        tcase_add_loop_test(tests, fish_completes, 0, count);
        tcase_add_test(tests, files_are_offered_only_where_one_can_go);
    }
    tcase_add_test(tests, an_unknown_shell_is_refused);
}
