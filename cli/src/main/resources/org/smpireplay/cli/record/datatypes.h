/* Names datatypes. A derived type is decoded and declared when it is first used, so no constructor needs a wrapper. */
#pragma once

#include <mpi.h>

/* It may write lines of its own, so call it before begin_line. After that, the same type may be asked for mid-line. */
const char *datatype_name(MPI_Datatype type);
