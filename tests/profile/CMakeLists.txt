etwkit_add_tests(INTERNAL builtins)
