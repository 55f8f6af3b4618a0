/* Text that is put together in memory. */
#include "events/draft.h"

static bool append(void *user, const void *bytes, size_t count)
{
    draft *to = user;
    if (!ETWKIT_RESERVE(to->pool, &to->text, to->text.count + count + 1)) {
        return false;
    }
    memcpy(to->text.items + to->text.count, bytes, count);
    to->text.count += count;
    return true;
}

void draft_start(draft *text, etwkit_pool *pool)
{
    *text =
        (draft){.sink = {.size = sizeof text->sink, .write = append, .user = text}, .pool = pool};
    writer_init(&text->out, &text->sink);
}

shown_text draft_take(draft *text)
{
    const size_t length = writer_flush(&text->out) ? text->text.count : 0;
    text->text.count = 0;
    return (shown_text){length > 0 ? text->text.items : "", length};
}
