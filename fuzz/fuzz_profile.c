/*
 * Profile resolution. The input is a document, then optionally a selector. Every profile is
 * resolved, and the result must lie in the document, agree with itself and come out the same twice.
 */
#include <etwkit/profile.h>

#include <stdio.h>
#include <string.h>

#include "harness.h"

enum {
    MOST_PROFILES = 16,
    DEEPEST_SETTING = 7 /* Profile to ProfileSource, by way of a hardware counter */
};

static void require_node(const etwkit_node *node, const etwkit_node *root)
{
    REQUIRE(node != NULL && etwkit_node_span(node).begin > etwkit_node_span(root).begin);
    REQUIRE(etwkit_node_span(node).end < etwkit_node_span(root).end);
}

static bool is_same_text(const char *a, const char *b)
{
    return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

static void require_attributes(const etwkit_setting *setting, const etwkit_setting *twin,
                               const etwkit_node *root)
{
    static const char *const names[] = {"Id", "Name", "Value", "Level"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = etwkit_setting_get(setting, names[i]);
        REQUIRE(is_same_text(value, etwkit_setting_get(twin, names[i])));
        if (value != NULL) {
            require_node(etwkit_setting_source(setting, names[i]), root);
        }
    }
    REQUIRE(etwkit_setting_source(setting, "Base") == NULL);
    REQUIRE(etwkit_setting_get(setting, "Operation") == NULL);
}

/* Walks a setting and the siblings after it, beside those of a second resolution. */
/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_SETTING */
static void require_twins(const etwkit_setting *setting, const etwkit_setting *twin,
                          const etwkit_node *root, unsigned depth)
{
    for (; setting != NULL; setting = etwkit_setting_next(setting, NULL)) {
        REQUIRE(twin != NULL && depth <= DEEPEST_SETTING);
        REQUIRE(strcmp(etwkit_setting_name(setting), etwkit_setting_name(twin)) == 0);
        REQUIRE(etwkit_setting_definition(setting) == etwkit_setting_definition(twin));
        require_node(etwkit_setting_node(setting), root);
        require_attributes(setting, twin, root);
        const char *builtin = etwkit_setting_builtin(setting);
        REQUIRE(builtin == NULL ||
                strcmp(etwkit_builtin_find(builtin)->element, etwkit_setting_name(setting)) == 0);
        REQUIRE(etwkit_setting_removed(setting) == NULL ||
                etwkit_setting_operation(setting) == ETWKIT_OPERATION_ADD);
        require_twins(etwkit_setting_removed(setting), etwkit_setting_removed(twin), root,
                      depth + 1);
        require_twins(etwkit_setting_child(setting, NULL), etwkit_setting_child(twin, NULL), root,
                      depth + 1);
        twin = etwkit_setting_next(twin, NULL);
    }
    REQUIRE(twin == NULL && etwkit_setting_next(twin, NULL) == NULL);
}

static void require_providers(const etwkit_profile_collector *collector)
{
    const etwkit_profile_provider *const *provider = collector->providers;
    const etwkit_setting *list = etwkit_setting_child(collector->settings, "EventProviders");
    ETWKIT_EACH_SETTING(member, list, "EventProvider") {
        REQUIRE(*provider != NULL && (*provider)->id != NULL);
        etwkit_guid guid = {{0}};
        REQUIRE(etwkit_provider_name_to_guid((*provider)->name, &guid) == (*provider)->naming);
        REQUIRE(etwkit_guid_equal(&guid, &(*provider)->guid));
        REQUIRE((*provider)->level_is_known || etwkit_setting_builtin((*provider)->settings));
        provider++;
    }
    REQUIRE(*provider == NULL);
}

/* The tables of facts have just the names that the grammar has. */
static void require_known(const etwkit_setting *const *members)
{
    for (; *members != NULL; members++) {
        const etwkit_attribute *value =
            etwkit_node_attribute(etwkit_setting_source(*members, "Value"), "Value");
        const char *name = etwkit_attribute_value(value);
        bool fits = etwkit_value_fits(etwkit_attribute_def_of(value)->value, name);
        if (strcmp(etwkit_setting_name(*members), "Keyword") == 0) {
            REQUIRE(fits || etwkit_system_keyword_find(name) == NULL);
        } else if (strcmp(etwkit_setting_name(*members), "Stack") == 0) {
            REQUIRE(fits || etwkit_system_stack_find(name) == NULL);
        }
    }
}

static void require_view(const etwkit_profile *profile, const etwkit_node *root)
{
    etwkit_collector_kind kind = ETWKIT_COLLECTOR_SYSTEM;
    const etwkit_profile_collector *collector = NULL;
    for (size_t i = 0; (collector = etwkit_profile_collector_at(profile, i)) != NULL; i++) {
        REQUIRE(collector->kind >= kind && collector->id != NULL);
        REQUIRE(!collector->buffers_are_known ||
                (collector->buffers >= 0 && collector->buffers <= UINT32_MAX));
        kind = collector->kind;
        require_providers(collector);
        require_known(collector->keywords);
        require_known(collector->stacks);
    }
    const etwkit_remark *remark = NULL;
    for (size_t i = 0; (remark = etwkit_profile_remark_at(profile, i)) != NULL; i++) {
        require_node(remark->node, root);
        REQUIRE(remark->kind != ETWKIT_REMARK_REPLACED || (remark->setting && remark->earlier));
    }
}

static void resolve(fuzz_case *run, etwkit_profiles *profiles, const etwkit_node *node,
                    const etwkit_node *root)
{
    etwkit_profile *profile = NULL;
    etwkit_profile *twin = NULL;
    etwkit_status status = etwkit_profile_resolve(profiles, node, &profile);
    REQUIRE((status == ETWKIT_OK) == (profile != NULL));
    if (status == ETWKIT_ERROR_DAMAGED || status == ETWKIT_ERROR_NOT_FOUND) {
        uint64_t offset = etwkit_context_error(run->context)->offset;
        REQUIRE(offset > etwkit_node_span(root).begin && offset < etwkit_node_span(root).end);
    }
    if (fuzz_ok(run, status) && fuzz_ok(run, etwkit_profile_resolve(profiles, node, &twin))) {
        require_view(profile, root);
        require_twins(etwkit_profile_settings(profile), etwkit_profile_settings(twin), root, 0);
    }
    REQUIRE(run->stressed || (profile == NULL) == (twin == NULL));
    etwkit_profile_free(twin);
    etwkit_profile_free(profile);
}

static void follow_all(const etwkit_profiles *profiles, const etwkit_node *root)
{
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        const etwkit_node *definition = NULL;
        etwkit_profile_target target = etwkit_profiles_follow(profiles, node, &definition);
        REQUIRE((target == ETWKIT_TARGET_LOCAL) == (definition != NULL));
        if (definition != NULL) {
            const char *id = etwkit_node_get(definition, "Id");
            REQUIRE(is_same_text(id, etwkit_node_get(node, "Base")) ||
                    is_same_text(id, etwkit_node_get(node, "Value")));
        }
    }
}

static void select_all(const etwkit_profiles *profiles, fuzz_bytes given, bool file_mode)
{
    char selector[64];
    snprintf(selector, sizeof selector, "%.*s", (int)(given.size < 63 ? given.size : 63),
             given.size > 0 ? (const char *)given.data : "");
    const etwkit_node *chosen = etwkit_profiles_select(profiles, selector, file_mode);
    REQUIRE((chosen == NULL) == (etwkit_profiles_select(profiles, selector, !file_mode) == NULL));
    REQUIRE((etwkit_profiles_select(profiles, NULL, file_mode) == NULL) ==
            (etwkit_profiles_runnable(profiles, 0) == NULL));
}

static void use_profiles(fuzz_case *run, etwkit_profiles *profiles, const etwkit_node *root)
{
    etwkit_profile *none = NULL;
    REQUIRE(etwkit_profile_resolve(profiles, root, &none) == ETWKIT_ERROR_ARGUMENT);
    REQUIRE(etwkit_builtin_find(NULL) == NULL && etwkit_system_stack_find(NULL) == NULL);
    REQUIRE(etwkit_system_keyword_find(NULL) == NULL);
    follow_all(profiles, root);
    size_t count = 0;
    ETWKIT_EACH_CHILD(node, etwkit_node_child(root, "Profiles"), "Profile") {
        if (count++ < MOST_PROFILES) {
            resolve(run, profiles, node, root);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_begin(&run, data, size);
    fuzz_bytes rest = run.input;
    etwkit_document *document = fuzz_document(&run, fuzz_take_part(&rest));
    etwkit_profiles *profiles = NULL;
    if (document != NULL && etwkit_document_kind_of(document) != ETWKIT_DOCUMENT_PROFILES) {
        REQUIRE(etwkit_profiles_load(run.context, document, &profiles) == ETWKIT_ERROR_ARGUMENT);
    } else if (document != NULL &&
               fuzz_ok(&run, etwkit_profiles_load(run.context, document, &profiles))) {
        select_all(profiles, rest, (run.choice & 1) != 0);
        use_profiles(&run, profiles, etwkit_document_root(document));
    }
    etwkit_profiles_free(profiles);
    etwkit_document_free(document);
    fuzz_end(&run);
    return 0;
}
