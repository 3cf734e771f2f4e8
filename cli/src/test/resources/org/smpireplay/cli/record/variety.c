/* Calls whose trace varies from run to run, and odd corners, on three ranks. Whatever is written must replay. */
#include <mpi.h>

#define WORLD MPI_COMM_WORLD
#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

static int rank, next, previous, out[8192], in[8192], ones[] = {1, 1, 1}, steps[] = {0, 1, 2};

static void pass_on(MPI_Datatype type) {
  MPI_Sendrecv(out, 1, type, next, 0, in, 1, type, previous, 0, WORLD, MPI_STATUS_IGNORE);
}

static void datatypes(void) {
  MPI_Datatype named[] = {MPI_WCHAR,     MPI_C_BOOL,    MPI_C_COMPLEX,  MPI_LONG_DOUBLE,     MPI_UNSIGNED_LONG_LONG,
                          MPI_SHORT_INT, MPI_LONG_INT,  MPI_DOUBLE_INT, MPI_LONG_DOUBLE_INT, MPI_2DOUBLE_PRECISION,
                          MPI_AINT,      MPI_CHARACTER, MPI_REAL8,      MPI_DOUBLE_COMPLEX,  MPI_PACKED};
  MPI_Datatype made[7];
  MPI_Aint bytes[] = {16, 0, 64};
  static int scattered[3000];
  for (int i = 0; i < LENGTH(scattered); i++) scattered[i] = 2 * i;
  for (int i = 0; i < LENGTH(named); i++) pass_on(named[i]);
  MPI_Type_create_hindexed_block(3, 2, bytes, MPI_INT, &made[0]);
  MPI_Type_create_resized(made[0], -8, 200, &made[1]);
  MPI_Type_dup(made[1], &made[2]);
  MPI_Type_indexed(0, ones, steps, MPI_INT, &made[3]);
  MPI_Type_contiguous(0, MPI_INT, &made[4]);
  MPI_Type_create_indexed_block(LENGTH(scattered), 1, scattered, MPI_INT, &made[5]);
  MPI_Type_create_struct(3, ones, (MPI_Aint[]){0, 400, 800}, (MPI_Datatype[]){made[1], made[1], made[0]}, &made[6]);
  for (int i = 0; i < LENGTH(made); i++) {
    MPI_Type_commit(&made[i]);
    pass_on(made[i]);
  }
}

static void polls(void) {
  MPI_Request requests[2];
  MPI_Message message;
  int done = 0, count, indices[2];
  MPI_Isend(out, 5000, MPI_INT, next, 1, WORLD, &requests[0]);
  while (!done) MPI_Improbe(MPI_ANY_SOURCE, 1, WORLD, &done, &message, MPI_STATUS_IGNORE);
  MPI_Imrecv(in, 5000, MPI_INT, &message, &requests[1]);
  for (done = 0; !done;) MPI_Request_get_status(requests[1], &done, MPI_STATUS_IGNORE);
  do MPI_Testsome(2, requests, &count, indices, MPI_STATUSES_IGNORE);
  while (count != MPI_UNDEFINED);

  MPI_Irecv(in, 1, MPI_INT, MPI_ANY_SOURCE, 2, WORLD, &requests[0]);
  MPI_Issend(out, 1, MPI_INT, next, 2, WORLD, &requests[1]);
  MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE);
  for (done = 0; !done;) MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);

  MPI_Irecv(in, 1, MPI_INT, previous, 3, WORLD, &requests[0]);
  MPI_Isend(out, 1, MPI_INT, next, 3, WORLD, &requests[1]);
  MPI_Request_free(&requests[1]);
  for (done = 0; !done;) MPI_Request_get_status(requests[0], &done, MPI_STATUS_IGNORE);
  MPI_Cancel(&requests[0]);
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);

  MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(in, 1, MPI_INT, &message, MPI_STATUS_IGNORE);
}

static void communicators(void) {
  MPI_Comm made, part, inter;
  MPI_Group world, group;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &made);
  MPI_Scatterv(out, ones, steps, MPI_INT, in, 1, MPI_INT, 2, made);
  MPI_Comm_group(WORLD, &world);
  MPI_Group_incl(world, 3, (int[]){2, 0, 1}, &group);
  MPI_Comm_create_group(WORLD, group, 0, &made);
  MPI_Exscan(out, in, 2, MPI_INT, MPI_SUM, made);
  MPI_Comm_dup(MPI_COMM_SELF, &made);
  MPI_Barrier(made);
  MPI_Graph_create(WORLD, 2, (int[]){1, 2}, (int[]){1, 0}, 1, &made);
  if (made != MPI_COMM_NULL) MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, made);
  MPI_Dist_graph_create(WORLD, 1, &rank, ones, &next, ones, MPI_INFO_NULL, 1, &made);
  MPI_Neighbor_alltoallw(out, ones, (MPI_Aint[]){0}, (MPI_Datatype[]){MPI_INT}, in, ones, (MPI_Aint[]){0},
                         (MPI_Datatype[]){MPI_INT}, made);
  MPI_Cart_create(WORLD, 2, (int[]){2, 1}, (int[]){1, 0}, 1, &made);
  if (made != MPI_COMM_NULL) {
    MPI_Cart_sub(made, (int[]){0, 1}, &part);
    MPI_Barrier(part);
  }
  MPI_Comm_split(WORLD, rank == 1, 0, &part);
  MPI_Intercomm_create(part, 0, WORLD, rank != 1, 0, &inter);
  MPI_Comm_dup(inter, &made);
  if (rank == 1) {
    for (int i = 0; i < 2; i++) MPI_Recv(in, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, made, MPI_STATUS_IGNORE);
  } else {
    MPI_Ssend(out, 1, MPI_INT, 0, rank, made);
  }
  MPI_Comm_free(&made);
}

static void windows(void) {
  MPI_Win window;
  MPI_Request request;
  MPI_Group world;
  int *memory, done = 0;
  MPI_Comm_group(WORLD, &world);
  MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, WORLD, &memory, &window);
  MPI_Win_post(world, 0, window);
  MPI_Win_start(world, 0, window);
  MPI_Put(out, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, window);
  MPI_Win_complete(window);
  while (!done) MPI_Win_test(window, &done);
  MPI_Barrier(WORLD);
  MPI_Win_lock_all(0, window);
  MPI_Rget(in, 2, MPI_INT, next, 4, 2, MPI_INT, window, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Compare_and_swap(out, out + 1, in, MPI_INT, 0, 0, window);
  MPI_Win_flush_local(0, window);
  MPI_Win_flush_all(window);
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  next = (rank + 1) % 3;
  previous = (rank + 2) % 3;
  datatypes();
  polls();
  communicators();
  windows();
  return MPI_Finalize();
}
