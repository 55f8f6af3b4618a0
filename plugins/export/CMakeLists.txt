etwkit_add_plugin(export)
