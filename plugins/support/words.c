/* Wording that messages and reports share. */
#include "support/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

phrase grouped(uint64_t count)
{
    char digits[24];
    const size_t length = (size_t)snprintf(digits, sizeof digits, "%" PRIu64, count);
    phrase result = {""};
    for (size_t i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            result.text[used++] = ',';
        }
        result.text[used++] = digits[i];
    }
    return result;
}

phrase counted(uint64_t count, const char *noun)
{
    phrase result;
    snprintf(result.text, sizeof result.text, "%.26s %.60s%s", grouped(count).text, noun,
             count == 1 ? "" : "s");
    return result;
}

phrase milliseconds(uint64_t nanoseconds)
{
    const uint64_t microseconds = nanoseconds / 1000 + (nanoseconds % 1000 >= 500);
    phrase result;
    snprintf(result.text, sizeof result.text, "%.26s.%03" PRIu64 " ms",
             grouped(microseconds / 1000).text, microseconds % 1000);
    return result;
}

phrase byte_size(uint64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    if (bytes < 1024) {
        return counted(bytes, "byte");
    }
    size_t unit = 0;
    uint64_t scale = 1024;
    for (; unit + 1 < COUNT_OF(units) && bytes / scale >= 1024; unit++) {
        scale *= 1024;
    }
    const uint64_t tenths = bytes / scale * 10 + (bytes % scale * 10 + scale / 2) / scale;
    const char fraction[] = {(char)(tenths % 10 != 0 ? '.' : '\0'), (char)('0' + tenths % 10),
                             '\0'};
    phrase result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s %s", tenths / 10, fraction,
             units[unit]);
    return result;
}

phrase clipped(const char *text)
{
    phrase result;
    size_t length = strnlen(text, sizeof result.text);
    const bool is_long = length == sizeof result.text;
    if (is_long) {
        length -= sizeof "...";
        while (length > 0 && (text[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, text, is_long ? "..." : "");
    return result;
}

enum {
    LONGEST_WORD = 96
};

static char fold(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours; more than `most` if it is more. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t most)
{
    uint8_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (uint8_t)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        size_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t cost = smaller(above[j], row[j - 1]) + 1;
            cost = smaller(cost, (size_t)above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1])) {
                cost = smaller(cost, (size_t)rows[(i + 1) % 3][j - 2] + 1);
            }
            row[j] = (uint8_t)cost;
            least = smaller(least, cost);
        }
        if (least > most) {
            return least;
        }
    }
    return rows[a_length % 3][b_length];
}

suggestion suggestion_for(const char *typed)
{
    return (suggestion){typed, NULL, SIZE_MAX};
}

void suggestion_offer(suggestion *found, const char *candidate)
{
    if (candidate == NULL) {
        return;
    }
    const size_t typed_length = strnlen(found->typed, LONGEST_WORD + 1);
    const size_t length = strnlen(candidate, LONGEST_WORD + 1);
    const size_t most = smaller(typed_length / 3, 3);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD || length > typed_length + most ||
        typed_length > length + most) {
        return;
    }
    const size_t distance = edit_distance(found->typed, typed_length, candidate, length, most);
    if (distance <= most && distance < found->distance) {
        found->best = candidate;
        found->distance = distance;
    }
}
