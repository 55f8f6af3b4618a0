/* An event as one line for people. */
#include "events/listing.h"

#include "support/escape.h"

#include <inttypes.h>

enum {
    TIME_WIDTH = 13,
    UTC_WIDTH = 28,
    CPU_WIDTH = 3,
    ID_WIDTH = 7,
    PROCESS_WIDTH = 15,
    FRACTION_DIGITS = 4, /* down to a FILETIME's 100 ns */
    NS_PER_STEP = 100,
    STEPS_PER_MS = 10000
};

void events_write_text_heading(listing *list)
{
    write_format(&list->job->out, "%*s %*s %*s %*s  %-*s  %s\n",
                 list->shows_utc ? -UTC_WIDTH : TIME_WIDTH, list->shows_utc ? "Time" : "Time (ms)",
                 CPU_WIDTH, "CPU", ID_WIDTH, "PID", ID_WIDTH, "TID", PROCESS_WIDTH, "Process",
                 "Event");
}

static size_t digit_count(uint64_t number)
{
    size_t count = 1;
    for (; number >= 10; number /= 10) {
        count++;
    }
    return count;
}

static void write_padding(writer *out, char filler, size_t width, size_t used)
{
    write_repeated(out, filler, used < width ? width - used : 0);
}

static void write_milliseconds(writer *out, int64_t time_ns)
{
    const bool is_negative = time_ns < 0;
    const uint64_t steps = (is_negative ? 0 - (uint64_t)time_ns : (uint64_t)time_ns) / NS_PER_STEP;
    const uint64_t whole = steps / STEPS_PER_MS;
    write_padding(out, ' ', TIME_WIDTH, is_negative + digit_count(whole) + 1 + FRACTION_DIGITS);
    write_repeated(out, '-', is_negative);
    write_unsigned(out, whole);
    write_char(out, '.');
    write_padding(out, '0', FRACTION_DIGITS, digit_count(steps % STEPS_PER_MS));
    write_unsigned(out, steps % STEPS_PER_MS);
}

static void write_id(writer *out, size_t width, bool is_known, uint64_t id)
{
    write_char(out, ' ');
    write_padding(out, ' ', width, is_known ? digit_count(id) : 1);
    if (is_known) {
        write_unsigned(out, id);
    } else {
        write_char(out, '-');
    }
}

static void write_columns(const listing *list, writer *out, const listed_event *listed)
{
    const etwkit_event *event = listed->event;
    const char *process = listed->process != NULL ? listed->process : "-";
    if (list->shows_utc) {
        write_text(out, listing_utc(list, event).text);
    } else {
        write_milliseconds(out, event->time_ns);
    }
    write_id(out, CPU_WIDTH, (event->flags & ETWKIT_EVENT_HAS_CPU) != 0, event->cpu);
    write_id(out, ID_WIDTH, (event->flags & ETWKIT_EVENT_HAS_PID) != 0, event->pid);
    write_id(out, ID_WIDTH, (event->flags & ETWKIT_EVENT_HAS_TID) != 0, event->tid);
    write_text(out, "  ");
    write_shown(out, process);
    write_padding(out, ' ', PROCESS_WIDTH, shown_width(process, strlen(process)));
    write_text(out, "  ");
}

static void prepare_kind(listing *list, event_kind *kind)
{
    writer *out = &list->draft.out;
    if (kind->provider_name != NULL) {
        write_shown(out, kind->provider_name);
    } else {
        write_guid(out, &kind->example.provider);
    }
    write_char(out, '/');
    write_shown(out, kind->label);
    if (kind->schema == NULL) {
        write_format(out, " v%" PRIu32, kind->example.version);
    }
    listing_keep_draft(list, kind);
}

static void write_field(listing *list, const etwkit_value *value)
{
    writer *out = &list->job->out;
    const bool is_quoted = value->kind == ETWKIT_VALUE_TEXT;
    const shown_text text = listing_show(list, value);
    write_char(out, ' ');
    write_shown(out, value->field->name);
    write_char(out, '=');
    write_repeated(out, '"', is_quoted);
    write_shown_bytes(out, text.bytes, text.length);
    write_repeated(out, '"', is_quoted);
}

/* In a .nettrace most events have a stack, which would drown their fields. */
static void write_item(listing *list, const etwkit_value *item)
{
    if (item->kind != ETWKIT_VALUE_ARRAY || list->shows_stacks) {
        write_field(list, item);
    } else {
        write_format(&list->job->out, " (%s)", counted(item->length, "stack frame").text);
    }
}

static void write_leftovers(writer *out, const listed_event *listed)
{
    const etwkit_payload *payload = listed->payload;
    if (payload->failed != NULL) {
        write_text(out, " (cannot read ");
        write_shown(out, payload->failed->name);
        write_format(out, ": %s)", payload->failure);
    }
    if (payload->unread > 0) {
        write_text(out, " raw=");
        write_hex_bytes(out, listed_unread(listed), payload->unread);
    }
}

void events_write_text(listing *list, const listed_event *listed)
{
    writer *out = &list->job->out;
    if (listed->kind->text == NULL) {
        prepare_kind(list, listed->kind);
    }
    write_columns(list, out, listed);
    write_bytes(out, listed->kind->text, listed->kind->text_length);
    for (const etwkit_value *value = listed->payload->first; value != NULL; value = value->next) {
        write_field(list, value);
    }
    write_leftovers(out, listed);
    const shown_text message = listing_message(list, listed);
    if (message.length > 0) {
        write_text(out, " message=\"");
        write_shown_bytes(out, message.bytes, message.length);
        write_char(out, '"');
    }
    if (listed_has_activity(listed)) {
        write_text(out, " activity=");
        write_guid(out, &listed->event->activity);
    }
    listing_visit_items(list, listed->event, write_item);
    write_char(out, '\n');
}
