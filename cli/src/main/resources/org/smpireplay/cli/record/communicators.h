/* Names communicators as they are made. The recorder calls a named communicator a team. */
#pragma once

#include <mpi.h>

#include "handles.h"

void communicators_start(void);

/* These two return NULL if the open call cannot be modelled, after writing it as unmodelled with its request. */
const struct handle *team_for_message(MPI_Comm comm, const MPI_Request *request);
const struct handle *team_for_collective(MPI_Comm comm, const MPI_Request *request);

/* Begins the line of a call that made a communicator from the parent, or MPI_COMM_NULL. It returns the parent, for
 * end_line; or NULL if it has written the whole line, as it does where intercommunicators are involved. */
const struct handle *begin_creation(const char *trace_call, MPI_Comm parent, MPI_Comm made);

int rank_in(MPI_Comm comm);
int size_of(MPI_Comm comm);
/* A group's members, as world ranks. */
void put_group(MPI_Group group);
