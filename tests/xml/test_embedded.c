/* Loading on several threads, in a process that has set libxml2 up its own way. */
#include "testing.h"

#include <libxml/globals.h>
#include <libxml/parser.h>

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* The process-wide settings are deprecated, which is why embedders must not be affected by them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    THREADS = 4,
    ROUNDS = 50
};

static atomic_int calls_to_the_embedder;

static xmlParserInput *count_load(const char *url, const char *id, xmlParserCtxt *parser)
{
    (void)url;
    (void)id;
    (void)parser;
    calls_to_the_embedder++;
    return NULL;
}

#if LIBXML_VERSION >= 21200
static void count_error(void *user, const xmlError *error)
#else
static void count_error(void *user, xmlError *error)
#endif
{
    (void)user;
    (void)error;
    calls_to_the_embedder++;
}

/* These are kept for each thread. */
static void change_defaults(void)
{
    xmlSubstituteEntitiesDefault(1);
    xmlKeepBlanksDefault(0);
    xmlPedanticParserDefault(1);
    xmlLoadExtDtdDefaultValue = XML_DETECT_IDS | XML_COMPLETE_ATTRS;
    xmlDoValidityCheckingDefaultValue = 1;
    xmlSetStructuredErrorFunc(NULL, count_error);
}

static bool loads_as(etwkit_context *context, const char *xml, etwkit_status wanted)
{
    const etwkit_source source = source_of(xml, strlen(xml));
    etwkit_document *document = NULL;
    bool right = etwkit_document_load(context, &source, 0, &document) == wanted;
    if (document != NULL) {
        const etwkit_node *root = etwkit_document_root(document);
        right = right && strcmp(etwkit_node_get(root, "a"), "&#38;") == 0 &&
                strcmp(etwkit_node_text(root), " ") == 0;
    }
    etwkit_document_free(document);
    return right;
}

static void *load_many(void *all_right)
{
    change_defaults();
    etwkit_context *context = etwkit_context_new(NULL);
    bool right = true;
    for (int round = 0; round < ROUNDS && right; round++) {
        right =
            loads_as(context, "<InstrumentationManifest a='&amp;#38;'> </InstrumentationManifest>",
                     ETWKIT_OK) &&
            loads_as(context, "<!DOCTYPE a SYSTEM 'a.dtd'><InstrumentationManifest/>",
                     ETWKIT_ERROR_DOCTYPE) &&
            loads_as(context, "<InstrumentationManifest><a>", ETWKIT_ERROR_SYNTAX);
    }
    etwkit_context_free(context);
    *(bool *)all_right =
        right && xmlSubstituteEntitiesDefault(1) == 1 && xmlKeepBlanksDefault(0) == 0;
    return NULL;
}

TEST(neither_side_affects_the_other)
{
    xmlInitParser();
    xmlSetExternalEntityLoader(count_load);
    pthread_t threads[THREADS];
    bool right[THREADS + 1] = {false};
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_many, &right[i]), 0);
    }
    load_many(&right[THREADS]);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_true(right[i]);
    }
    assert_true(right[THREADS]);
    assert_int_equal(calls_to_the_embedder, 0);

    assert_true(xmlGetExternalEntityLoader() == count_load);
    assert_null(xmlReadMemory("<a>", 3, NULL, NULL, 0));
    assert_int_not_equal(calls_to_the_embedder, 0);
    xmlResetLastError();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_side_affects_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
