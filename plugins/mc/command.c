/* etwkit mc: loads a manifest, has it checked, and compiles it. */
#include "mc/command.h"

#include <etwkit/check.h>

#include "mc/messages.h"
#include "mc/outputs.h"
#include "support/declare.h"
#include "support/load.h"

static const etwkit_node *find_counters(const etwkit_document *document)
{
    const etwkit_node *root = etwkit_document_root(document);
    ETWKIT_EACH_CHILD(instrumentation, root, "instrumentation") {
        const etwkit_node *counters = etwkit_node_child(instrumentation, "counters");
        if (counters != NULL) {
            return counters;
        }
    }
    return NULL;
}

static void report_counters(mc_job *job)
{
    const etwkit_node *counters = find_counters(job->manifest->document);
    if (counters == NULL) {
        return;
    }
    if (job->manifest->provider_count == 0 && job->manifest->messages.count == 0) {
        mc_report(job, ETWKIT_SEVERITY_ERROR, counters,
                  "the manifest has only performance counters, and no event provider to compile; "
                  "counters are for ctrpp.exe");
    } else {
        mc_report(job, ETWKIT_SEVERITY_NOTE, counters,
                  "performance counters are left out; they are for ctrpp.exe");
    }
}

/* Where mc.exe stores these two is not known. */
static void report_template(mc_job *job, const etwkit_node *top)
{
    for (const etwkit_node *node = top; node != NULL; node = etwkit_node_walk(node, top)) {
        uint64_t tags = 0;
        if (etwkit_node_is(node, "binary")) {
            mc_report(job, ETWKIT_SEVERITY_ERROR, node,
                      "a template's binary element is not supported; "
                      "use a data element of the type win:Binary");
        } else if (etwkit_node_def(node) != NULL &&
                   etwkit_parse_number(etwkit_node_get(node, "tags"), &tags) && tags != 0) {
            mc_report(job, ETWKIT_SEVERITY_WARNING, node,
                      "tags are not supported, and are left out");
        }
    }
}

/* A valid manifest may still hold things that cannot be compiled here. */
static void report_unsupported(mc_job *job)
{
    const etwkit_manifest *manifest = job->manifest;
    report_counters(job);
    if (manifest->external_message != NULL) {
        mc_report(job, ETWKIT_SEVERITY_ERROR, manifest->external_message,
                  "a $(mc.SYMBOL) message lies in a message text (.mc) file, which is not "
                  "supported; move it to the string table");
    }
    for (size_t i = 0; i < manifest->provider_count; i++) {
        const etwkit_manifest_provider *provider = manifest->providers[i];
        for (size_t j = 0; j < provider->template_count; j++) {
            report_template(job, provider->templates[j]->node);
        }
    }
}

static etwkit_exit compile(const etwkit_host *host, const mc_options *options,
                           const etwkit_manifest *manifest)
{
    mc_job job = {host, options, manifest, .pool = etwkit_pool_new(host->context)};
    if (job.pool == NULL) {
        return host->fail(host, options->input->path);
    }
    report_unsupported(&job);
    mc_number_messages(&job);
    etwkit_exit status = mc_write_outputs(&job);
    etwkit_pool_free(job.pool);
    return status;
}

static etwkit_exit compile_document(const etwkit_host *host, const mc_options *options,
                                    const etwkit_document *document)
{
    etwkit_manifest *manifest = NULL;
    if (etwkit_manifest_load(host->context, document, &manifest) != ETWKIT_OK) {
        return host->fail(host, options->input->path);
    }
    etwkit_exit status = compile(host, options, manifest);
    etwkit_manifest_free(manifest);
    return status;
}

static etwkit_exit run(const etwkit_host *host)
{
    mc_options options;
    etwkit_exit status = mc_read_options(host, &options);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    const etwkit_validate_service *validate =
        host->service(host, ETWKIT_VALIDATE_SERVICE, ETWKIT_VALIDATE_VERSION);
    if (validate == NULL) {
        host->message(host, ETWKIT_SEVERITY_ERROR,
                      "mc needs the validate plugin, which is not loaded");
        return ETWKIT_EXIT_CANNOT_RUN;
    }
    etwkit_document *document = NULL;
    status = load_document(host, options.input, ETWKIT_DOCUMENT_MANIFEST, &document);
    if (status == ETWKIT_EXIT_DONE) {
        status = validate->check(host, options.input->path, document);
    }
    if (status == ETWKIT_EXIT_DONE) {
        status = compile_document(host, &options, document);
    }
    etwkit_document_free(document);
    return status;
}

const etwkit_command mc_command = {
    .size = sizeof(etwkit_command),
    .name = "mc",
    .summary = "Compile an instrumentation manifest, as mc.exe does",
    .description = "Writes NAME.h, NAME.rc, NAMETEMP.BIN and a message table for each culture.\n"
                   "The manifest is checked first, and nothing is written if it has an error.\n"
                   "Options may start with - or /, as for mc.exe.",
    .program_names = LIST(char, "mc.exe"),
    .operands = &mc_operands,
    .options = mc_option_list,
    .windows_options = true,
    .run = run,
};
