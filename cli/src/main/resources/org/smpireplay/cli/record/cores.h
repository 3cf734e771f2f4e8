/* Whether this host runs more ranks than it has cores for. It is found out without communication, so that a rank that
 * lacks the library cannot hang the others. */
#pragma once

#include <stdbool.h>

bool ranks_outnumber_cores(void);
