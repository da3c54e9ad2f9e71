// A library that pawl must refuse: it has no entry point, and no version or one that is AHEAD of pawl's.

#include <pawl_plugin.h>

#ifdef AHEAD
uint32_t pawlPluginVersion(void) { return PAWL_PLUGIN_VERSION + AHEAD; }
#endif
