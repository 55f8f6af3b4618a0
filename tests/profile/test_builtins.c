/* The table of built-in Ids, whose look-up is a binary search. */
#include <string.h>

#include "profile/builtins.h"
#include "testing.h"

TEST(the_ids_are_sorted_and_each_is_found)
{
    assert_true(ek_builtin_count > 1);
    for (size_t i = 0; i < ek_builtin_count; i++) {
        if (i > 0 && strcmp(ek_builtins[i - 1].id, ek_builtins[i].id) >= 0) {
            fail_msg("%s is out of order", ek_builtins[i].id);
        }
        assert_ptr_equal(etwkit_builtin_find(ek_builtins[i].id), &ek_builtins[i]);
    }
    assert_null(etwkit_builtin_find("cpu.verbose.file"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ids_are_sorted_and_each_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
