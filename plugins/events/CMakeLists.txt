etwkit_add_plugin(events)
