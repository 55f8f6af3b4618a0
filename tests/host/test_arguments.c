/* Command lines, the help and the global options. */
#include "probe_shell.h"

SHELL_TEST(options_stand_anywhere)
{
    shell *sh = *state;
    assert_prints(sh, "format=text;", "echo");
    assert_prints(sh, "format=csv;tag=x;tag=y=z;quiet=;[a][b]", "echo", "--tag", "x", "a", "-q",
                  "--format=csv", "b", "--tag=y=z");
    assert_prints(sh, "format=json;", "echo", "-f", "json");
    assert_prints(sh, "format=json;", "echo", "-fjson");
    assert_prints(sh, "format=json;", "echo", "-f=json");
    assert_prints(sh, "format=text;tag=-5;tag=;tag=--x;", "echo", "--tag", "-5",
                  "--tag=", "--tag=--x");
    assert_prints(sh, "format=text;[-][--quiet][--]", "echo", "-", "--", "--quiet", "--");
}

SHELL_TEST(bad_usage_is_explained)
{
    shell *sh = *state;
    assert_refuses(sh, 2, "command 'ehco'; did you mean 'echo'?", "ehco");
    assert_refuses(sh, 2, "'etwkit --help' lists the commands", "zzzzzzzz");
    assert_refuses(sh, 2, "'--fromat'; did you mean '--format'?", "echo", "--fromat");
    assert_refuses(sh, 2, "'-format'; did you mean '--format'?", "echo", "-format", "csv");
    assert_refuses(sh, 2, "did you mean '--color'?", "--colour");
    assert_refuses(sh, 2, "see 'etwkit echo --help'", "echo", "--secrets");
    assert_refuses(sh, 2, "options go after its name", "--format", "json", "echo");
    assert_refuses(sh, 2, "unknown option '-qq'", "echo", "-qq");
    assert_refuses(sh, 2, "--format must be text, json or csv, not 'x'", "echo", "-fx");
    assert_refuses(sh, 2, "--format needs a value: FORMAT", "echo", "--format");
    assert_refuses(sh, 2, "--tag needs a value", "echo", "--tag", "--quiet");
    assert_refuses(sh, 2, "--quiet takes no value", "echo", "--quiet=1");
    assert_refuses(sh, 2, "one --format, but got 'csv' and 'json'", "echo", "-fcsv", "-fjson");
    assert_refuses(sh, 2, "windows takes one FILE", "windows", "a", "b");
    assert_refuses(sh, 2, "windows needs FILE", "windows");
    assert_refuses(sh, 2, "try needs --to", "try");
    assert_refuses(sh, 2, "greet takes only options, but got 'a'", "greet", "a");
    assert_refuses(sh, 2, "the path for --output is empty", "copy", "--output=");
    assert_refuses(sh, 2, "can stand for only one file", "echo", "-", "-");
    assert_refuses(sh, 2, "--plugin is not available", "--plugin", PROBE_PLUGIN);
}

SHELL_TEST(messages_cannot_steer_a_terminal)
{
    shell *sh = *state;
    assert_refuses(sh, 2, "'\\x1b[2J\\n\\xff'", "\033[2J\n\xff");
}

SHELL_TEST(windows_options_take_a_dash_or_a_slash)
{
    shell *sh = *state;
    assert_prints(sh, "um=;h=/out;p=a;P=b;sdk=8;[/home/a.man]", "windows", "/um", "-h", "/out",
                  "/home/a.man", "-p", "a", "/P", "b", "--sdk", "8");
    assert_prints(sh, "[/um/a]", "windows", "/um/a");
    assert_prints(sh, "[/]", "windows", "/");
    assert_prints(sh, "[/a.man]", "windows", "/a.man");
    assert_refuses(sh, 2, "unknown option '/nologo'", "windows", "/nologo", "a");
    assert_refuses(sh, 2, "-p needs a value", "windows", "-p", "-um", "a");
    assert_refuses(sh, 2, "/p needs a value", "windows", "/p", "/um", "a");
    assert_refuses(sh, 2, "did you mean '-um'?", "windows", "-UM");
    assert_int_equal(RUN(sh, "windows", "/?"), 0);
    assert_contains(sh->out.bytes, "\n  -h FOLDER");
    assert_lacks(sh->out.bytes, "-h, --help");
}

SHELL_TEST(a_program_name_chooses_the_command)
{
    shell *sh = *state;
    assert_int_equal(shell_run(sh, (const char *const[]){"/x/PROBE.exe", "/um", "a", NULL}), 0);
    assert_string_equal(sh->out.bytes, "um=;[a]");
}

SHELL_TEST(a_selector_follows_the_file)
{
    shell *sh = *state;
    shell_put(sh, "odd!name", "");
    assert_prints(sh, "format=text;[a|B.Light][a|][a|b!c][!a]", "echo", "a!B.Light", "a!", "a!b!c",
                  "!a");
    assert_prints(sh, "format=text;[odd!name][odd!name|B][x!y/a]", "echo", "odd!name", "odd!name!B",
                  "x!y/a");
    assert_prints(sh, "format=text;[-|B]", "echo", "-!B");
    assert_prints(sh, "[a!b]", "windows", "a!b");
}

SHELL_TEST(help_comes_from_the_declaration)
{
    shell *sh = *state;
    static const char expected[] =
        "Usage: etwkit echo [OPTION]... [FILE]...\n\n"
        "Show the arguments\n\n"
        "Options:\n"
        "  -f, --format FORMAT     The format: text, json, csv (default: text)\n"
        "  --tag TAG               Has so much to say for itself that it cannot possibly\n"
        "                          fit on a single line (repeatable)\n"
        "  -q, --quiet\n\n"
        "Options for every command:\n";
    assert_int_equal(RUN(sh, "echo", "-h"), 0);
    assert_contains(sh->out.bytes, expected);
    assert_int_equal(RUN(sh, "help", "echo"), 0);
    assert_contains(sh->out.bytes, expected);
    assert_int_equal(RUN(sh, "--help", "try"), 0);
    assert_contains(sh->out.bytes, "Usage: etwkit try [OPTION]... --to ACTION [FILE]...\n");
    assert_refuses(sh, 2, "did you mean 'echo'?", "help", "eco");
}

SHELL_TEST(the_overview_lists_commands_and_limits)
{
    shell *sh = *state;
    assert_int_equal(RUN(sh, "--help"), 0);
    assert_contains(sh->out.bytes, "\n  echo      Show the arguments\n");
    assert_contains(sh->out.bytes, "\n  document-size=64MiB ");
    assert_int_equal(shell_run(sh, (const char *const[]){"etwkit", NULL}), 2);
    assert_contains(sh->err.bytes, "Usage: etwkit COMMAND");
    assert_int_equal(shell_run(sh, (const char *const[]){NULL}), 2);
    assert_prints(sh, "etwkit " ETWKIT_VERSION "\n", "--version");
}

SHELL_TEST(limits_are_set_by_name)
{
    shell *sh = *state;
    assert_int_equal(RUN(sh, "--limit", "memory=2048mib", "help", "--limit=names=1024"), 0);
    assert_contains(sh->out.bytes, " memory=2GiB ");
    assert_contains(sh->out.bytes, " names=1024 ");
    assert_int_equal(RUN(sh, "help"), 0);
    assert_contains(sh->out.bytes, " memory=1GiB ");
    assert_int_equal(RUN(sh, "help", "--limit=document-size=1GiB"), 0);
    assert_refuses(sh, 2, "can be at most 1GiB", "help", "--limit=document-size=1073741825");
    assert_refuses(sh, 2, "can be at most", "help", "--limit=spool=18446744073709551617");
    assert_refuses(sh, 2, "can be at most", "help", "--limit=spool=16777216TiB");
    assert_refuses(sh, 2, "did you mean 'memory'?", "help", "--limit=memroy=1");
    assert_refuses(sh, 2, "lists the limits", "help", "--limit==1");
    assert_refuses(sh, 2, "must be like", "help", "--limit=memory");
    assert_refuses(sh, 2, "must be like", "help", "--limit=memory=-1");
    assert_refuses(sh, 2, "must be like", "help", "--limit=memory=1GB");
    assert_refuses(sh, 1, "raise it with --limit memory=VALUE", "--limit=memory=0", "echo", "a");
}

SHELL_TEST(colour_is_for_terminals_unless_asked)
{
    shell *sh = *state;
    assert_prints(sh, "format=text;(colour)", "echo", "--color=always");
    assert_prints(sh, "format=text;", "--color=always", "echo", "--color=never");
    assert_refuses(sh, 2, "\033[1;31merror:\033[0m", "--color=always", "zzz");
}

SHELL_TEST(the_sandbox_needs_the_programs_consent)
{
    shell *sh = *state;
    assert_refuses(sh, 3, "does not allow it", "greet", "--sandbox=require");
}

SHELL_TEST(failed_allocations_are_reported)
{
    shell *sh = *state;
    shell_put(sh, "folder/a", "");
    SWEEP(sh, "echo", "--tag", "x", "folder", "b!c", "-q");
    SWEEP(sh, "plugins", "--format", "json");
    SWEEP(sh, "help", "echo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(options_stand_anywhere),
        WITH_SHELL(bad_usage_is_explained),
        WITH_SHELL(messages_cannot_steer_a_terminal),
        WITH_SHELL(windows_options_take_a_dash_or_a_slash),
        WITH_SHELL(a_program_name_chooses_the_command),
        WITH_SHELL(a_selector_follows_the_file),
        WITH_SHELL(help_comes_from_the_declaration),
        WITH_SHELL(the_overview_lists_commands_and_limits),
        WITH_SHELL(limits_are_set_by_name),
        WITH_SHELL(colour_is_for_terminals_unless_asked),
        WITH_SHELL(the_sandbox_needs_the_programs_consent),
        WITH_SHELL(failed_allocations_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
