/* Registering plugins, and the four ways in which they extend the command. */
#include <etwkit/check.h>
#include <etwkit/export.h>

#include "probe_shell.h"
#include "scratch.h"
#include "support/declare.h"

#include <string.h>
#include <unistd.h>

#define PLUGIN(...) (&(const etwkit_plugin){ETWKIT_PLUGIN_ABI, sizeof(etwkit_plugin), __VA_ARGS__})
#define ONE(type, ...) LIST(type, &(const type){sizeof(type), __VA_ARGS__})

static etwkit_exit run_nothing(const etwkit_host *host)
{
    return host->count(host, "absent") == 0 && host->value(host, NULL, 0) == NULL &&
                   host->input(host, "absent", 0) == NULL
               ? ETWKIT_EXIT_DONE
               : ETWKIT_EXIT_BAD_INPUT;
}

static etwkit_status check_nothing(const etwkit_check *check)
{
    (void)check;
    return ETWKIT_OK;
}

static etwkit_exit export_nothing(const etwkit_export *job)
{
    (void)job;
    return ETWKIT_EXIT_DONE;
}

static void assert_not_added(shell *sh, const etwkit_plugin *plugin, const char *reason)
{
    assert_int_equal(RUN(sh, "--version"), 0);
    assert_int_equal(etwkit_loader_add(sh->loader, plugin), ETWKIT_EXIT_CANNOT_RUN);
    assert_contains(sh->err.bytes, reason);
}

SHELL_TEST(an_outside_plugin_uses_every_extension_point)
{
    shell *sh = *state;
    shell_put_sample(sh, "corpus/samples/gc.regions.xml");
    assert_prints(sh, "hello, no later version, no other", "greet");
    assert_prints(sh, "InstrumentationManifest", "export", "--to", "root",
                  "corpus/samples/gc.regions.xml");
    assert_int_equal(RUN(sh, "check", "corpus/samples/gc.regions.xml"), 0);
    assert_contains(sh->out.bytes, "probe-was-here");
}

SHELL_TEST(plugins_are_listed)
{
    shell *sh = *state;
    assert_int_equal(etwkit_loader_load(sh->loader, PROBE_PLUGIN), 0); /* again: harmless */
    assert_int_equal(RUN(sh, "plugins"), 0);
    assert_contains(sh->out.bytes, "\nprobe 7\n  file  ");
    assert_contains(sh->out.bytes, "  program names   probe.exe\n"
                                   "  check rules     1\n"
                                   "  export formats  root\n"
                                   "  services        probe.greeter\n");
    assert_int_equal(RUN(sh, "plugins", "--format=json"), 0);
    const json_t *plugins = shell_json(sh, "plugins");
    const json_t *last = json_array_get(plugins, json_array_size(plugins) - 1);
    assert_string_equal(json_string_value(json_array_get(json_object_get(last, "rules"), 0)),
                        "probe-was-here");
    assert_true(json_is_null(shell_json(sh, "plugins.0.file")));
}

SHELL_TEST(a_name_has_one_owner)
{
    shell *sh = *state;
    assert_not_added(sh, PLUGIN(.name = "probe"), "a plugin named 'probe' is loaded already");
    assert_not_added(sh, PLUGIN("x", .commands = ONE(etwkit_command, "help", .run = run_nothing)),
                     "the command 'help' belongs to the plugin 'host'");
    assert_not_added(
        sh,
        PLUGIN("x", .commands = ONE(etwkit_command, "fresh",
                                    .program_names = LIST(char, "probe.exe"), .run = run_nothing)),
        "the program name 'probe.exe'");
    assert_not_added(sh,
                     PLUGIN("x", .checkers = ONE(etwkit_checker,
                                                 .rules = ONE(etwkit_rule, .id = "probe-was-here"),
                                                 .run = check_nothing)),
                     "the rule 'probe-was-here'");
    assert_not_added(
        sh,
        PLUGIN("x", .exporters = ONE(etwkit_exporter, "root", .kind = ETWKIT_DOCUMENT_REGIONS,
                                     .write = export_nothing)),
        "the export format 'root'");
    assert_not_added(sh, PLUGIN("x", .services = ONE(etwkit_service, "probe.greeter", 9, "")),
                     "the service 'probe.greeter'");
    const etwkit_command twin = {sizeof twin, "fresh", .run = run_nothing};
    assert_not_added(sh, PLUGIN("x", .commands = LIST(etwkit_command, &twin, &twin)),
                     "it has the command 'fresh' twice");
    assert_refuses(sh, 2, "no loaded plugin has a command 'fresh'", "fresh");
}

SHELL_TEST(a_format_may_be_shared_between_kinds)
{
    shell *sh = *state;
    const etwkit_plugin *a =
        PLUGIN("a", .exporters = ONE(etwkit_exporter, "f", .kind = ETWKIT_DOCUMENT_REGIONS,
                                     .write = export_nothing));
    const etwkit_plugin *b =
        PLUGIN("b", .exporters = ONE(etwkit_exporter, "f", .kind = ETWKIT_DOCUMENT_MANIFEST,
                                     .write = export_nothing));
    assert_int_equal(etwkit_loader_add(sh->loader, a), 0);
    assert_int_equal(etwkit_loader_add(sh->loader, b), 0);
}

SHELL_TEST(incomplete_descriptors_are_refused)
{
    shell *sh = *state;
    assert_not_added(sh, &(const etwkit_plugin){ETWKIT_PLUGIN_ABI, .name = "x"},
                     "lacks its size or name");
    assert_not_added(sh, PLUGIN("x", .commands = ONE(etwkit_command, .name = "c")),
                     "a command lacks");
    assert_not_added(sh,
                     PLUGIN("x", .commands = ONE(etwkit_command, "c",
                                                 .options = ONE(etwkit_option, .letter = 'x'),
                                                 .run = run_nothing)),
                     "an option lacks");
    assert_not_added(sh,
                     PLUGIN("x", .commands = ONE(etwkit_command, "c",
                                                 .operands = OPTION(.role = (etwkit_path_role)99),
                                                 .run = run_nothing)),
                     "a role that is not known");
    assert_not_added(sh,
                     PLUGIN("x", .commands = ONE(etwkit_command, "c",
                                                 .operands = OPTION(.role = ETWKIT_PATH_OUTPUT,
                                                                    .flags = ETWKIT_OPTION_REPEATS),
                                                 .run = run_nothing)),
                     "an output cannot repeat");
    assert_not_added(
        sh,
        PLUGIN("x", .commands = ONE(etwkit_command, "c", .operands = OPTION(.flags = 1U << 31),
                                    .run = run_nothing)),
        "a flag that is not known");
    assert_not_added(sh, PLUGIN("x", .checkers = ONE(etwkit_checker, .run = NULL)),
                     "a checker lacks");
    assert_not_added(
        sh,
        PLUGIN("x", .checkers = ONE(etwkit_checker, .rules = ONE(etwkit_rule, .id = NULL),
                                    .run = check_nothing)),
        "a rule lacks");
    assert_not_added(sh, PLUGIN("x", .exporters = ONE(etwkit_exporter, .name = "f")),
                     "an export format lacks");
    assert_not_added(sh, PLUGIN("x", .services = ONE(etwkit_service, .id = "s")),
                     "a service lacks");
}

static etwkit_exit misbehave(const etwkit_host *host)
{
    const etwkit_file *file = NULL;
    const etwkit_sink *sink = NULL;
    if (host->count(host, "create") > 0) {
        return host->create(host, "into", "a", &sink);
    }
    const etwkit_input *input = host->input(host, NULL, 0);
    return input != NULL ? host->open(host, input, 1U << 31, &file) : (etwkit_exit)42;
}

SHELL_TEST(a_command_that_breaks_the_contract_is_named)
{
    shell *sh = *state;
    const etwkit_command command = {
        sizeof command, "odd", .operands = OPTION(.role = ETWKIT_PATH_INPUT),
        .options =
            LIST(etwkit_option, OPTION(.name = "create"),
                 OPTION(.name = "into", .value_name = "FOLDER", .role = ETWKIT_PATH_OUTPUT_FOLDER)),
        .run = misbehave};
    assert_int_equal(
        etwkit_loader_add(sh->loader, PLUGIN("x", .commands = LIST(etwkit_command, &command))), 0);
    assert_refuses(sh, 3, "odd gave 42, which is no exit status", "odd");
    assert_refuses(sh, 3, "odd opened a file with a flag that is not known", "odd", "a");
    assert_refuses(sh, 2, "odd needs --into", "odd", "--create");
}

/* What lies past a descriptor's size is garbage here, and would crash the host if it were used. */
SHELL_TEST(descriptors_are_read_by_their_size)
{
    shell *sh = *state;
    etwkit_option old_option;
    memset(&old_option, 0xAB, sizeof old_option);
    old_option.size = offsetof(etwkit_option, help);
    old_option.name = "flag";
    old_option.value_name = NULL;
    const struct {
        etwkit_command known;
        char later[64];
    } new_command = {{sizeof new_command, "mixed", .options = LIST(etwkit_option, &old_option),
                      .run = run_nothing},
                     "later"};
    etwkit_plugin old = *PLUGIN("old", .commands = LIST(etwkit_command, &new_command.known));
    old.size = offsetof(etwkit_plugin, checkers);
    memset((char *)&old + old.size, 0xAB, sizeof old - old.size);

    assert_int_equal(etwkit_loader_add(sh->loader, &old), 0);
    assert_prints(sh, "", "mixed", "--flag");
    assert_int_equal(RUN(sh, "mixed", "--help"), 0);
    assert_int_equal(RUN(sh, "plugins"), 0);
}

TEST(a_struct_without_its_size_is_refused)
{
    assert_null(etwkit_loader_new(&(etwkit_loader_options){.files_in_memory = true}));
    etwkit_loader_options options = {sizeof options, .out = &(const etwkit_sink){0}};
    assert_null(etwkit_loader_new(&options));
    options =
        (etwkit_loader_options){sizeof options, .context = &(const etwkit_context_options){0}};
    assert_null(etwkit_loader_new(&options));
}

TEST(files_that_are_no_plugins_are_named)
{
    assert_script(
        "cp \"$BUILD/tests/host/future.so\" \"$BUILD/lib/libetwkit.so\" .\n"
        "head -c 5000 future.so >short.so; echo text >text.so\n"
        "{ etwkit --plugin . help; echo $?; etwkit --plugin no.so; } 2>&1 |\n"
        "sed \"s|.*cannot load the plugin ||; s|$HERE/||\"",
        0,
        "future.so: it was built for ABI version 2, and etwkit " ETWKIT_VERSION
        " has version 1; rebuild it\n"
        "libetwkit.so: it is not an etwkit plugin, since it does not export etwkit_plugin_entry\n"
        "short.so: the file is cut short\n"
        "text.so: file too short\n"
        "3\n"
        "no.so: No such file or directory\n");
}

TEST(a_folder_without_plugins_is_refused)
{
    assert_script("mkdir none; etwkit --plugin none plugins 2>&1; echo $?", 0,
                  "etwkit: error: the plugin folder none holds no .so file\n3\n");
}

TEST(a_plugin_that_others_can_change_is_refused)
{
    assert_script("mkdir open; cp \"$BUILD/tests/host/probe.so\" .; cp probe.so open\n"
                  "chmod o+w probe.so open\n"
                  "for p in probe.so open/probe.so; do etwkit --plugin $p greet; echo $?; done "
                  "2>&1 | sed 's/.*so: //'",
                  0,
                  "it is writable by other users; mend that with chmod go-w\n3\n"
                  "its folder is writable by other users; mend that with chmod o-w\n3\n");
}

TEST(only_a_private_group_may_write_to_a_plugin)
{
    if (geteuid() != 0) {
        skip(); /* only root can hand a file to any user and group */
    }
    assert_script("cp \"$BUILD/tests/host/probe.so\" .; chmod 775 probe.so\n"
                  "for owner in 0:0 0:1 54321:0; do\n"
                  "    chown $owner probe.so; etwkit --plugin probe.so --version\n"
                  "done 2>&1 | sed 's/.*so: //'",
                  0,
                  "etwkit " ETWKIT_VERSION "\n"
                  "it is writable by other users; mend that with chmod go-w\n"
                  "it belongs to another user, who could change it\n");
}

TEST(plugins_are_found_beside_the_command_and_never_here)
{
    assert_script("mkdir -p lib/etwkit; cp \"$BUILD/tests/host/probe.so\" lib/etwkit\n"
                  "cp lib/etwkit/probe.so .; echo text >libetwkit.so.1; echo text >libzip.so.4\n"
                  "ln -s \"$BUILD/etwkit\" link; ./link plugins | grep -c -e ^probe -e ^validate",
                  0, "1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(an_outside_plugin_uses_every_extension_point),
        WITH_SHELL(plugins_are_listed),
        WITH_SHELL(a_name_has_one_owner),
        WITH_SHELL(a_format_may_be_shared_between_kinds),
        WITH_SHELL(incomplete_descriptors_are_refused),
        WITH_SHELL(a_command_that_breaks_the_contract_is_named),
        WITH_SHELL(descriptors_are_read_by_their_size),
        cmocka_unit_test(a_struct_without_its_size_is_refused),
        cmocka_unit_test(files_that_are_no_plugins_are_named),
        cmocka_unit_test(a_folder_without_plugins_is_refused),
        cmocka_unit_test(a_plugin_that_others_can_change_is_refused),
        cmocka_unit_test(only_a_private_group_may_write_to_a_plugin),
        cmocka_unit_test(plugins_are_found_beside_the_command_and_never_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
