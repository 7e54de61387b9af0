/* How an edition's thin library calls libpixmill. Both are built and installed together. */
#ifndef PIXMILL_CORE_EDITION_H
#define PIXMILL_CORE_EDITION_H

#include "nppdefs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In libpixmill, which also has each entry point under the prefix pixmill_. */
#pragma GCC visibility push(default)
/* For this thread's calls: the edition's place in spec/editions.yaml from 1, or 0 for none. */
void pixmill_set_edition(int index);
NppStreamContext pixmill_default_context(void);
/* Hands a size query's answer to a caller that takes an int. */
NppStatus pixmill_narrow_size(const char* function, NppStatus status, size_t size, int* answer);
#pragma GCC visibility pop

/* In each edition. */
#pragma GCC visibility push(hidden)
void pixmill_edition_begin(void);
/* Returns the edition's number for one of libpixmill's statuses. The next does the reverse. */
NppStatus pixmill_edition_end(NppStatus status);
NppStatus pixmill_own_status(NppStatus status);
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
