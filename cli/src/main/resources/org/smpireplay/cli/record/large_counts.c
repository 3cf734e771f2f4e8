/* MPI 4 gives each call that takes a count a second form, such as MPI_Send_c. They come from the same tables. */
#include <mpi.h>

#if MPI_VERSION >= 4
#define LARGE_COUNTS
#include "collectives.c"
#include "messages.c"
#include "unmodelled.c"
#include "windows.c"
#endif
