etwkit_add_plugin(validate)
