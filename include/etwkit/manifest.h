/*
 * An instrumentation manifest with its references resolved: providers, what they declare, and the
 * schema of each event.
 *
 * The view is lenient. A value that cannot be read counts as 0, and a reference that leads nowhere
 * as NULL; the node still tells what was written. An empty attribute counts as absent. Where a name
 * is declared twice, references lead to the first. Lists are in document order unless they say
 * otherwise, and `index` is a place in such a list. base.h has the conventions.
 */
#ifndef ETWKIT_MANIFEST_H
#define ETWKIT_MANIFEST_H

#include <etwkit/document.h>
#include <etwkit/schema.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ETWKIT_EVENTS_NAMESPACE "http://schemas.microsoft.com/win/2004/08/events"
#define ETWKIT_WIN_NAMESPACE "http://manifests.microsoft.com/win/2004/08/windows/events"
#define ETWKIT_XS_NAMESPACE "http://www.w3.org/2001/XMLSchema"

/* Strings. */

typedef struct etwkit_manifest_string etwkit_manifest_string;

/* All references to one id lead to one struct, so its address identifies the string. */
struct etwkit_manifest_string {
    const etwkit_node *node; /* NULL for the display text of a predefined item */
    const char *id;          /* for a predefined item, the id that Windows uses: "level.Error" */
    const char *text;
    const etwkit_manifest_string *earlier; /* the first with this id in its culture, if another */
    size_t id_index; /* below the manifest's `id_count`, and the same in every culture; 0 if
                        predefined */
};

typedef struct etwkit_manifest_culture {
    const etwkit_node *node; /* the first `resources` element for it */
    const char *name;        /* "en-US" */
    const etwkit_manifest_string *const *strings;
    size_t string_count;
} etwkit_manifest_culture;

/* NULL if the culture has no such string. */
ETWKIT_API const etwkit_manifest_string *
etwkit_manifest_find_string(const etwkit_manifest_culture *culture, const char *id);

/* Items: the things that are little more than a name, a number and a text. */

typedef enum etwkit_item_kind {
    ETWKIT_ITEM_CHANNEL,
    ETWKIT_ITEM_LEVEL,
    ETWKIT_ITEM_TASK,
    ETWKIT_ITEM_OPCODE,
    ETWKIT_ITEM_KEYWORD,
    ETWKIT_ITEM_FILTER,
    ETWKIT_ITEM_MAP_ENTRY,
    ETWKIT_ITEM_MESSAGE /* of a messageTable */
} etwkit_item_kind;

typedef enum etwkit_channel_type {
    ETWKIT_CHANNEL_UNKNOWN, /* a bad type, or an import from another provider */
    ETWKIT_CHANNEL_ADMIN,
    ETWKIT_CHANNEL_OPERATIONAL,
    ETWKIT_CHANNEL_ANALYTIC,
    ETWKIT_CHANNEL_DEBUG
} etwkit_channel_type;

typedef struct etwkit_manifest_item etwkit_manifest_item;
typedef struct etwkit_manifest_template etwkit_manifest_template;

struct etwkit_manifest_item {
    const etwkit_node *node;               /* NULL if it is predefined and not imported */
    const char *name;                      /* as written, with its prefix; "" if it has none */
    const char *symbol;                    /* or NULL */
    const etwkit_manifest_string *message; /* or NULL */
    const etwkit_manifest_item *earlier;   /* the first with this name in its scope, if another */
    uint64_t value; /* a keyword's mask; for a channel without one, the value it is assigned */
    size_t index;
    etwkit_item_kind kind;
    bool has_value;     /* the value is predefined, or was written and could be read */
    bool is_predefined; /* an import of a predefined channel too */

    /* Of a channel. */
    const char *chid;     /* or NULL */
    uint64_t keyword_bit; /* the mask that it adds to its events; 0 if it is not declared */
    etwkit_channel_type channel_type;
    bool is_imported; /* by importChannel, or by being used without one */

    /* Of a filter. */
    uint8_t version;
    const etwkit_manifest_template *payload; /* or NULL */

    const etwkit_manifest_item *task; /* of an opcode that is a task's own; else NULL */
    etwkit_guid guid;                 /* a task's eventGUID, or zeros */
};

/* Never grows. */
typedef struct etwkit_manifest_items {
    const etwkit_manifest_item *const *items;
    size_t count;
} etwkit_manifest_items;

/*
 * What Windows predefines, as static data: NULL past the last of a kind, so count up from 0. Names
 * have the prefix win:, except those of channels.
 */
ETWKIT_API const etwkit_manifest_item *etwkit_manifest_predefined(etwkit_item_kind kind,
                                                                  size_t index);

/* Maps and templates. */

typedef enum etwkit_manifest_map_kind {
    ETWKIT_MANIFEST_MAP_VALUES,
    ETWKIT_MANIFEST_MAP_BITS,
    ETWKIT_MANIFEST_MAP_PATTERNS
} etwkit_manifest_map_kind;

typedef struct etwkit_manifest_map etwkit_manifest_map;

struct etwkit_manifest_map {
    const etwkit_node *node;
    const char *name;
    const char *symbol;                 /* or NULL */
    const etwkit_manifest_map *earlier; /* the first with this name in its list, if another */
    size_t index;
    etwkit_manifest_map_kind kind;
    etwkit_manifest_items entries; /* a pattern is text: read it from the entry's node */
};

/*
 * A field's type is found by its name, whatever the prefix and letter case. Its `out_type` is
 * ETWKIT_OUT_DEFAULT if none is written. A count or length of 0 is ETWKIT_EXTENT_NONE. If a count
 * or length names no earlier field, or is above 65535, the field cannot be decoded: that extent is
 * ETWKIT_EXTENT_NONE and `in_type` is ETWKIT_IN_UNKNOWN. Of two earlier fields with one name, it
 * means the later.
 */
struct etwkit_manifest_template {
    const etwkit_node *node;
    const char *tid;
    const etwkit_manifest_template *earlier; /* the first with this tid, if another */
    size_t index;
    const etwkit_field *const *fields; /* its data and struct elements */
    size_t field_count;
    const etwkit_node *user_data; /* the UserData element, or NULL */
};

/* These two take only a field of a template, or a member of one. */
ETWKIT_API const etwkit_node *etwkit_manifest_field_node(const etwkit_field *field);

/* NULL if the field has no map. */
ETWKIT_API const etwkit_manifest_map *etwkit_manifest_field_map(const etwkit_field *field);

/* Events and providers. */

/* What an event is logged with. Never grows. */
typedef struct etwkit_event_descriptor {
    uint16_t id;
    uint8_t version;
    uint8_t channel; /* 0 without one */
    uint8_t level;
    uint8_t opcode;
    uint16_t task;
    uint64_t keywords; /* with the channel's bit */
} etwkit_event_descriptor;

typedef struct etwkit_manifest_event etwkit_manifest_event;

/* Pointers other than `node` and `schema` may be NULL. */
struct etwkit_manifest_event {
    const etwkit_node *node;
    const etwkit_manifest_event *earlier; /* the first with this id and version, if another */
    const etwkit_schema *schema;          /* its origin is ETWKIT_ORIGIN_MANIFEST */
    etwkit_event_descriptor descriptor;
    const char *symbol;
    const char *name;
    const etwkit_manifest_string *message;
    const etwkit_manifest_template *payload;
    const etwkit_manifest_item *channel;
    const etwkit_manifest_item *level;
    const etwkit_manifest_item *task;
    const etwkit_manifest_item *opcode;
    etwkit_manifest_items keywords;      /* as written, each once */
    const char *const *unknown_keywords; /* the names that lead nowhere; ends in NULL */
    const char *const *attributes;       /* its key=value pieces as written; ends in NULL */
    bool has_id;                         /* its value and version could be read, and fit */
    bool not_logged;
};

typedef struct etwkit_manifest_provider {
    const etwkit_node *node;
    const char *name;                      /* "" if it has none */
    const char *symbol;                    /* or NULL */
    const etwkit_manifest_string *message; /* or NULL */
    size_t index;
    etwkit_guid guid;
    bool has_guid;
    const etwkit_guid *control_guid; /* or NULL */
    const etwkit_node *traits;       /* the element, or NULL */
    const etwkit_guid *group_guid;   /* of the traits, or NULL */
    bool includes_name;              /* in the traits */

    /* Each holds what is declared, and then the predefined items that events name, by first use. */
    etwkit_manifest_items channels;
    etwkit_manifest_items levels;
    etwkit_manifest_items tasks;
    etwkit_manifest_items opcodes; /* the tasks' own come first */
    etwkit_manifest_items keywords;

    etwkit_manifest_items filters;
    const etwkit_manifest_map *const *maps; /* value maps and bit maps */
    size_t map_count;
    const etwkit_manifest_map *const *pattern_maps;
    size_t pattern_map_count;
    const etwkit_manifest_template *const *templates;
    size_t template_count;
    const etwkit_manifest_event *const *events;
    size_t event_count;
} etwkit_manifest_provider;

typedef struct etwkit_manifest {
    const etwkit_document *document;
    const etwkit_manifest_provider *const *providers; /* of events; counters are only in the tree */
    size_t provider_count;
    /* References lead to the string of en-US, or else of the first culture that has the id. */
    const etwkit_manifest_culture *const *cultures;
    size_t culture_count;
    size_t id_count; /* how many different ids their strings have */
    etwkit_manifest_items messages;
    /* The first element whose message is $(mc.SYMBOL), and so lies in another file; or NULL. */
    const etwkit_node *external_message;
} etwkit_manifest;

/*
 * Keeps `document`, which must outlive the manifest. Fails with ETWKIT_ERROR_ARGUMENT if it is
 * no manifest, and otherwise only for lack of memory.
 */
ETWKIT_API etwkit_status etwkit_manifest_load(etwkit_context *context,
                                              const etwkit_document *document,
                                              etwkit_manifest **manifest);
ETWKIT_API void etwkit_manifest_free(etwkit_manifest *manifest);

/* The first that fits, or NULL. Neither searches the whole list. */
ETWKIT_API const etwkit_manifest_provider *
etwkit_manifest_find_provider(const etwkit_manifest *manifest, const etwkit_guid *guid);
ETWKIT_API const etwkit_manifest_event *
etwkit_manifest_find_event(const etwkit_manifest_provider *provider, uint32_t id, uint32_t version);

/* The types that a manifest can name, as static data. */

typedef struct etwkit_in_type_info {
    const char *name;                 /* "win:UInt32" */
    uint32_t bytes;                   /* 0 if that depends on the value or on the machine */
    const etwkit_out_type *out_types; /* the default first; ends in ETWKIT_OUT_DEFAULT */
} etwkit_in_type_info;

/* NULL if manifests have no such type. All that they have lie up to ETWKIT_IN_COUNTED_BINARY. */
ETWKIT_API const etwkit_in_type_info *etwkit_in_type_describe(etwkit_in_type type);

/* "xs:string", "win:HexInt32". NULL for ETWKIT_OUT_DEFAULT and past the last type. */
ETWKIT_API const char *etwkit_out_type_name(etwkit_out_type type);

/*
 * The type of this name, whatever its prefix and letter case; 0 if there is none or `name` is NULL.
 * A few input types also have the names that manifests dumped from Windows give them.
 */
ETWKIT_API etwkit_in_type etwkit_in_type_find(const char *name);
ETWKIT_API etwkit_out_type etwkit_out_type_find(const char *name);

/* Messages, and the text in UserData. */

typedef enum etwkit_piece_kind {
    ETWKIT_PIECE_TEXT,      /* plain text, or an escape such as %n, %t or %% */
    ETWKIT_PIECE_INSERT,    /* %1 to %99, perhaps with a !format!: the top-level field `number` */
    ETWKIT_PIECE_PARAMETER, /* %%N: the message `number` of the parameter file */
    ETWKIT_PIECE_STRAY,     /* a percent sign that starts nothing, and that Windows drops */
    ETWKIT_PIECE_UNCLOSED,  /* an insert followed by a !format that never ends */
    ETWKIT_PIECE_END        /* %0, and all that follows it */
} etwkit_piece_kind;

/* Never grows. */
typedef struct etwkit_message_piece {
    etwkit_piece_kind kind;
    uint32_t number;
    /* What to show: for %n a line feed; for an insert or parameter its source. Not NUL-ended. */
    const char *text;
    size_t length;
    const char *format; /* between an insert's exclamation marks, or NULL. Not NUL-ended. */
    size_t format_length;
} etwkit_message_piece;

/* Reads the piece at `*cursor` and moves past it. False at the end of the text. */
ETWKIT_API bool etwkit_message_next(const char **cursor, etwkit_message_piece *piece);

/*
 * Whether a channel's `access` has the form of a security descriptor (SDDL). If not, `*fault` is
 * the offset at which it stops having it. Rights, flags and aliases are not looked up.
 */
ETWKIT_API bool etwkit_access_is_sddl(const char *text, size_t *fault);

#ifdef __cplusplus
}
#endif

#endif
