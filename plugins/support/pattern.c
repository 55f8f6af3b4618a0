/* The one file that calls PCRE2. */
#include "support/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    DEPTH_LIMIT = 100000,
    HEAP_LIMIT_KIB = 16 * 1024,
    BYTES_PER_STEP = 32 /* a repeat such as \w+ scans this many in about the time of one step */
};

struct pattern_engine {
    etwkit_context *context;
    etwkit_pool *pool;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *result;
    uint64_t step_limit;
    uint64_t steps; /* of the search under way */
    size_t position;
};

struct pattern {
    pcre2_code *code;
};

static void *take_block(size_t size, void *pool)
{
    size_t capacity = 0;
    return etwkit_pool_grow(pool, NULL, &capacity, size, 1);
}

static void release_block(void *block, void *pool)
{
    etwkit_pool_release(pool, block);
}

/* PCRE2's own match limit starts afresh at each place in the text. This one spans the search. */
static int count_step(pcre2_callout_block *block, void *user)
{
    pattern_engine *engine = user;
    size_t from = engine->position;
    size_t to = block->current_position;
    engine->steps += 1 + (to > from ? to - from : from - to) / BYTES_PER_STEP;
    engine->position = to;
    return engine->steps > engine->step_limit ? PCRE2_ERROR_MATCHLIMIT : 0;
}

pattern_engine *pattern_engine_new(etwkit_context *context, etwkit_pool *pool)
{
    pattern_engine *engine = etwkit_pool_alloc(pool, 1, sizeof *engine);
    pcre2_general_context *memory = pcre2_general_context_create(take_block, release_block, pool);
    if (engine == NULL || memory == NULL) {
        return NULL;
    }
    *engine = (pattern_engine){
        .context = context,
        .pool = pool,
        .compiling = pcre2_compile_context_create(memory),
        .matching = pcre2_match_context_create(memory),
        .result = pcre2_match_data_create(2, memory),
        .step_limit = etwkit_context_limit(context, ETWKIT_LIMIT_REGEX_STEPS),
    };
    if (etwkit_pool_status(pool) != ETWKIT_OK) {
        return NULL;
    }
    uint32_t steps = engine->step_limit < UINT32_MAX ? (uint32_t)engine->step_limit : UINT32_MAX;
    pcre2_set_match_limit(engine->matching, steps);
    pcre2_set_depth_limit(engine->matching, DEPTH_LIMIT);
    pcre2_set_heap_limit(engine->matching, HEAP_LIMIT_KIB);
    pcre2_set_callout(engine->matching, count_step, engine);
    return engine;
}

const pattern *pattern_compile(pattern_engine *engine, const char *text, pattern_use use,
                               pattern_fault *fault)
{
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT;
    options |= use == PATTERN_TEST ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : PCRE2_CASELESS;
    *fault = (pattern_fault){0};
    pattern *compiled = etwkit_pool_alloc(engine->pool, 1, sizeof *compiled);
    if (compiled == NULL) {
        return NULL;
    }
    int error = 0;
    compiled->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, options, &error,
                                   &fault->offset, engine->compiling);
    if (compiled->code == NULL) {
        pcre2_get_error_message(error, (PCRE2_UCHAR *)fault->reason.text,
                                sizeof fault->reason.text);
        return NULL;
    }
    return compiled;
}

uint32_t pattern_group_count(const pattern *compiled)
{
    uint32_t count = 0;
    pcre2_pattern_info(compiled->code, PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}

static pattern_match captured(pattern_engine *engine, const pattern *compiled, const char *text)
{
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(engine->result);
    if (pattern_group_count(compiled) > 0) {
        span += 2;
    }
    /* A group may have taken no part in the match. */
    bool is_set = span[0] != PCRE2_UNSET && span[0] <= span[1];
    return (pattern_match){true, is_set ? text + span[0] : text, is_set ? span[1] - span[0] : 0};
}

etwkit_status pattern_search(pattern_engine *engine, const pattern *compiled, const char *text,
                             size_t length, pattern_match *match)
{
    *match = (pattern_match){0};
    /* Some versions of PCRE2 cannot reuse match data once an allocation for it has failed. */
    if (etwkit_pool_status(engine->pool) != ETWKIT_OK) {
        return etwkit_pool_status(engine->pool);
    }
    engine->steps = 0;
    engine->position = 0;
    int result = pcre2_match(compiled->code, (PCRE2_SPTR)text, length, 0, 0, engine->result,
                             engine->matching);
    etwkit_context_add_work(engine->context, engine->steps);
    if (result >= 0) {
        *match = captured(engine, compiled, text);
        return ETWKIT_OK;
    }
    bool is_bad_text = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    if (result == PCRE2_ERROR_NOMATCH || is_bad_text || result == PCRE2_ERROR_NOMEMORY) {
        return etwkit_pool_status(engine->pool);
    }
    return etwkit_context_fail_limit(engine->context, ETWKIT_LIMIT_REGEX_STEPS);
}
