/* The channels, levels, tasks, opcodes and keywords that Windows predefines. */
#include <string.h>

#include "base/text.h"
#include "manifest/view.h"

#define ITEM(item_kind, item_name, number)                                                         \
    .kind = ETWKIT_ITEM_##item_kind, .name = (item_name), .value = (number), .has_value = true,    \
    .is_predefined = true

#define SHOWN_AS(string_id, shown)                                                                 \
    .message = (&(const etwkit_manifest_string){.id = (string_id), .text = (shown)})

#define CHANNEL(name, value, type)                                                                 \
    {                                                                                              \
        ITEM(CHANNEL, name, value), SHOWN_AS("channel." name, name),                               \
            .is_imported = true, .channel_type = ETWKIT_CHANNEL_##type                             \
    }
#define LEVEL(name, value, shown)                                                                  \
    {                                                                                              \
        ITEM(LEVEL, "win:" name, value), SHOWN_AS("level." name, shown)                            \
    }
#define OPCODE(name, value, shown)                                                                 \
    {                                                                                              \
        ITEM(OPCODE, "win:" name, value), SHOWN_AS("opcode." name, shown)                          \
    }
#define KEYWORD(name, mask, shown)                                                                 \
    {                                                                                              \
        ITEM(KEYWORD, "win:" name, mask), SHOWN_AS("keyword." name, shown)                         \
    }

#define BIT(number) (UINT64_C(1) << (number))
#define RESERVED_LEVEL(value)                                                                      \
    {                                                                                              \
        ITEM(LEVEL, "win:ReservedLevel" #value, value)                                             \
    }
#define RESERVED_OPCODE(value)                                                                     \
    {                                                                                              \
        ITEM(OPCODE, "win:ReservedOpcode" #value, value)                                           \
    }
#define RESERVED_KEYWORD(bit)                                                                      \
    {                                                                                              \
        ITEM(KEYWORD, "win:ReservedKeyword" #bit, BIT(bit))                                        \
    }

static const etwkit_manifest_item channels[] = {
    CHANNEL("TraceClassic", 0, DEBUG),  CHANNEL("System", 8, ADMIN),
    CHANNEL("Application", 9, ADMIN),   CHANNEL("Security", 10, ADMIN),
    CHANNEL("TraceLogging", 11, DEBUG), CHANNEL("ProviderMetadata", 12, DEBUG),
};

static const etwkit_manifest_item levels[] = {
    LEVEL("LogAlways", 0, "Log Always"),
    LEVEL("Critical", 1, "Critical"),
    LEVEL("Error", 2, "Error"),
    LEVEL("Warning", 3, "Warning"),
    LEVEL("Informational", 4, "Information"),
    LEVEL("Verbose", 5, "Verbose"),
    RESERVED_LEVEL(6),
    RESERVED_LEVEL(7),
    RESERVED_LEVEL(8),
    RESERVED_LEVEL(9),
    RESERVED_LEVEL(10),
    RESERVED_LEVEL(11),
    RESERVED_LEVEL(12),
    RESERVED_LEVEL(13),
    RESERVED_LEVEL(14),
    RESERVED_LEVEL(15),
};

static const etwkit_manifest_item tasks[] = {
    {ITEM(TASK, "win:None", 0), SHOWN_AS("task.None", "None")},
};

static const etwkit_manifest_item opcodes[] = {
    OPCODE("Info", 0, "Info"),
    OPCODE("Start", 1, "Start"),
    OPCODE("Stop", 2, "Stop"),
    OPCODE("DC_Start", 3, "DCStart"),
    OPCODE("DC_Stop", 4, "DCStop"),
    OPCODE("Extension", 5, "Extension"),
    OPCODE("Reply", 6, "Reply"),
    OPCODE("Resume", 7, "Resume"),
    OPCODE("Suspend", 8, "Suspend"),
    OPCODE("Send", 9, "Send"),
    OPCODE("Receive", 240, "Receive"),
    RESERVED_OPCODE(241),
    RESERVED_OPCODE(242),
    RESERVED_OPCODE(243),
    RESERVED_OPCODE(244),
    RESERVED_OPCODE(245),
    RESERVED_OPCODE(246),
    RESERVED_OPCODE(247),
    RESERVED_OPCODE(248),
    RESERVED_OPCODE(249),
    RESERVED_OPCODE(250),
    RESERVED_OPCODE(251),
    RESERVED_OPCODE(252),
    RESERVED_OPCODE(253),
    RESERVED_OPCODE(254),
    RESERVED_OPCODE(255),
};

static const etwkit_manifest_item keywords[] = {
    KEYWORD("AnyKeyword", 0, "AnyKeyword"),
    KEYWORD("ResponseTime", BIT(48), "Response Time"),
    RESERVED_KEYWORD(49),
    KEYWORD("WDIDiag", BIT(50), "WDI Diag"),
    KEYWORD("SQM", BIT(51), "SQM"),
    KEYWORD("AuditFailure", BIT(52), "Audit Failure"),
    KEYWORD("AuditSuccess", BIT(53), "Audit Success"),
    KEYWORD("CorrelationHint", BIT(54), "Correlation Hint"),
    KEYWORD("EventlogClassic", BIT(55), "Classic"),
    RESERVED_KEYWORD(56),
    RESERVED_KEYWORD(57),
    RESERVED_KEYWORD(58),
    RESERVED_KEYWORD(59),
    RESERVED_KEYWORD(60),
    RESERVED_KEYWORD(61),
    RESERVED_KEYWORD(62),
    RESERVED_KEYWORD(63),
};

static const struct {
    const etwkit_manifest_item *items;
    size_t count;
} tables[] = {
    [ETWKIT_ITEM_CHANNEL] = {channels, EK_COUNT(channels)},
    [ETWKIT_ITEM_LEVEL] = {levels, EK_COUNT(levels)},
    [ETWKIT_ITEM_TASK] = {tasks, EK_COUNT(tasks)},
    [ETWKIT_ITEM_OPCODE] = {opcodes, EK_COUNT(opcodes)},
    [ETWKIT_ITEM_KEYWORD] = {keywords, EK_COUNT(keywords)},
};

const etwkit_manifest_item *etwkit_manifest_predefined(etwkit_item_kind kind, size_t index)
{
    bool exists = (size_t)kind < EK_COUNT(tables) && index < tables[kind].count;
    return exists ? &tables[kind].items[index] : NULL;
}

const etwkit_manifest_item *ek_find_predefined(etwkit_item_kind kind, const char *name)
{
    const char *local = ek_local_name(name);
    bool has_prefix = local != name;
    if (has_prefix == (kind == ETWKIT_ITEM_CHANNEL)) {
        return NULL;
    }
    for (size_t i = 0; i < tables[kind].count; i++) {
        if (strcmp(ek_local_name(tables[kind].items[i].name), local) == 0) {
            return &tables[kind].items[i];
        }
    }
    return NULL;
}
