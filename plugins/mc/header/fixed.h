/* The text that every generated header starts with. The build makes these from the .h.in files. */
#ifndef ETWKIT_MC_FIXED_H
#define ETWKIT_MC_FIXED_H

extern const char mc_prelude_text[];
extern const char mc_runtime_text[];

#endif
