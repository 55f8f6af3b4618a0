/* Hints to the compiler for the code that runs for every record. They change no result. */
#ifndef ETWKIT_CORE_TRACE_HINTS_H
#define ETWKIT_CORE_TRACE_HINTS_H

/*
 * EK_INLINE marks what must become part of its caller's loop.
 * EK_OUT_OF_LINE marks what runs seldom, so that it takes no registers from its caller.
 */
#if defined(__GNUC__)
#define EK_INLINE inline __attribute__((always_inline))
#define EK_OUT_OF_LINE __attribute__((noinline))
#else
#define EK_INLINE inline
#define EK_OUT_OF_LINE
#endif

#endif
