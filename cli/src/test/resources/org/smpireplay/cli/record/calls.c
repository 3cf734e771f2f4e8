/* Makes every kind of call on two ranks, in an order that leaves nothing to chance. calls.expected is rank 0's trace. */
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

static int rank, other, out[4096], in[4096], ones[] = {1, 1}, steps[] = {0, 1};

static void messages(void) {
  MPI_Request requests[3], persistent;
  MPI_Message message;
  int flag = 0, index;
  MPI_Sendrecv(out, 2, MPI_INT, other, 5 + rank, in, 9, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) {
    for (int tag = 1; tag <= 7; tag++) MPI_Send(out, 1, MPI_INT, 0, tag, WORLD);
    for (int i = 0; i < 2; i++) MPI_Recv(in, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    return;
  }
  MPI_Recv(in, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(in, 1, MPI_INT, MPI_PROC_NULL, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Probe(MPI_ANY_SOURCE, 2, WORLD, MPI_STATUS_IGNORE);
  MPI_Mprobe(1, 2, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(in, 1, MPI_INT, &message, MPI_STATUS_IGNORE);

  MPI_Irecv(in, 1, MPI_INT, 1, 99, WORLD, &requests[0]);
  MPI_Irecv(in + 1, 1, MPI_INT, MPI_ANY_SOURCE, 3, WORLD, &requests[1]);
  MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
  for (int i = 0; i < 1000; i++) MPI_Testany(2, requests, &index, &flag, MPI_STATUS_IGNORE);
  MPI_Cancel(&requests[0]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);

  MPI_Recv_init(in, 1, MPI_INT, 1, MPI_ANY_TAG, WORLD, &persistent);
  for (int i = 0; i < 2; i++) {
    MPI_Start(&persistent);
    MPI_Wait(&persistent, MPI_STATUS_IGNORE);
  }
  MPI_Wait(&persistent, MPI_STATUS_IGNORE);
  MPI_Request_free(&persistent);
  MPI_Recv(in, 1, MPI_INT, 1, 7, WORLD, MPI_STATUS_IGNORE);
  MPI_Iprobe(1, 6, WORLD, &flag, MPI_STATUS_IGNORE);
  MPI_Recv(in, 1, MPI_INT, 1, 6, WORLD, MPI_STATUS_IGNORE);

  /* These are complete from the start, and may share one handle. */
  MPI_Isend(out, 1, MPI_INT, 1, 0, WORLD, &requests[0]);
  MPI_Isend(out, 1, MPI_INT, 1, 0, WORLD, &requests[1]);
  MPI_Isend(out, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[2]);
  for (int i = 2; i >= 0; i--) MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
}

static void combine(void *a, void *b, int *count, MPI_Datatype *type) { (void)a, (void)b, (void)count, (void)type; }

static void collectives(void) {
  MPI_Request request;
  MPI_Op ordered;
  MPI_Datatype types[] = {MPI_INT, MPI_INT};
  int bytes[] = {0, 4}, *unreadable = (int *)8;
  MPI_Op_create(combine, 0, &ordered);
  MPI_Reduce(out, in, 3, MPI_2INT, ordered, 1, WORLD);
  MPI_Gatherv(rank ? MPI_IN_PLACE : out, !rank, MPI_INT, in, rank ? ones : unreadable, rank ? steps : unreadable,
              rank ? MPI_INT : MPI_DATATYPE_NULL, 1, WORLD);
  MPI_Scatter(out, 2, MPI_INT, rank ? in : MPI_IN_PLACE, 2 * rank, rank ? MPI_INT : MPI_DATATYPE_NULL, 0, WORLD);
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, ones, steps, MPI_INT, WORLD);
  MPI_Alltoallv(MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, in, ones, steps, MPI_INT, WORLD);
  MPI_Alltoallw(out, ones, bytes, types, in, ones, bytes, types, WORLD);
  MPI_Reduce_scatter(out, in, ones, MPI_INT, MPI_SUM, WORLD);
  MPI_Iallreduce(MPI_IN_PLACE, in, 4, MPI_LONG_LONG, MPI_MAX, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void broadcast_and_free(MPI_Datatype type) {
  MPI_Type_commit(&type);
  MPI_Bcast(in, 1, type, 0, WORLD);
  MPI_Type_free(&type);
}

static void datatypes(void) {
  MPI_Datatype column, type;
  int whole[] = {8, 6}, part[] = {2, 3}, cyclic = MPI_DISTRIBUTE_CYCLIC, two = 2;
  MPI_Type_vector(3, 1, 4, MPI_INT, &column);
  MPI_Type_create_struct(2, part, (MPI_Aint[]){0, 128}, (MPI_Datatype[]){column, MPI_CHAR}, &type);
  MPI_Type_free(&column);
  broadcast_and_free(type);
  MPI_Type_create_subarray(2, whole, part, steps, MPI_ORDER_FORTRAN, MPI_FLOAT, &type);
  broadcast_and_free(type);
  MPI_Type_create_indexed_block(2, 1, whole, MPI_SHORT, &type);
  broadcast_and_free(type);
  MPI_Type_create_darray(2, 0, 1, whole, &cyclic, &two, &two, MPI_ORDER_C, MPI_INT, &type);
  broadcast_and_free(type);
}

static void communicators(void) {
  MPI_Comm made, inter;
  MPI_Request request;
  MPI_Comm_split(WORLD, 7, -rank, &made);
  MPI_Barrier(made);
  MPI_Comm_free(&made);
  MPI_Comm_split(WORLD, rank ? 0 : MPI_UNDEFINED, 0, &made);
  MPI_Comm_idup(WORLD, &made, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Cart_create(made, 1, (int[]){2}, (int[]){0}, 0, &made);
  MPI_Neighbor_alltoallv(out, ones, steps, MPI_INT, in, ones, steps, MPI_INT, made);
  MPI_Dist_graph_create_adjacent(WORLD, rank, &other, ones, !rank, &other, ones, MPI_INFO_NULL, 0, &made);
  MPI_Neighbor_allgatherv(out, 1, MPI_INT, in, ones, steps, MPI_INT, made);

  MPI_Intercomm_create(MPI_COMM_SELF, 0, WORLD, other, 0, &inter);
  MPI_Sendrecv_replace(in, 1, MPI_INT, 0, 0, 0, 0, inter, MPI_STATUS_IGNORE);
  MPI_Bcast(in, 1, MPI_INT, rank ? 0 : MPI_ROOT, inter);
  MPI_Intercomm_merge(inter, other, &made);
  MPI_Barrier(made);
}

static void windows(void) {
  MPI_Win window;
  MPI_Group world, partner;
  int *memory;
  MPI_Comm_group(WORLD, &world);
  MPI_Group_incl(world, 1, &other, &partner);
  MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, WORLD, &memory, &window);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
  MPI_Put(out, 4, MPI_INT, other, 0, 4, MPI_INT, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  MPI_Win_post(partner, 0, window);
  MPI_Win_start(partner, 0, window);
  MPI_Get(in, 2, MPI_INT, other, 0, 2, MPI_INT, window);
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  MPI_Barrier(WORLD);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, other, 0, window);
  MPI_Fetch_and_op(out, in, MPI_INT, other, 0, MPI_SUM, window);
  MPI_Win_unlock(other, window);
  MPI_Win_free(&window);
}

static void others(void) {
  MPI_File file;
  MPI_Request request;
  MPI_File_open(WORLD, "calls.data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_iwrite_at(file, 4 * rank, out, 1, MPI_INT, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  if (MPI_Send(out, 1, MPI_INT, 99, 0, WORLD) == MPI_SUCCESS) puts("an error was lost");
#if MPI_VERSION >= 4
  MPI_Bcast_c(in, 5, MPI_INT, 0, WORLD);
#else
  MPI_Bcast(in, 5, MPI_INT, 0, WORLD);
#endif
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  other = 1 - rank;
  MPI_Pcontrol(2);
  messages();
  MPI_Pcontrol(3);
  collectives();
  MPI_Pcontrol(1, "derived \"types\"");
  datatypes();
  MPI_Pcontrol(-1, "derived \"types\"");
  MPI_Pcontrol(0);
  MPI_Pcontrol(1, (void *)8);
  communicators();
  MPI_Pcontrol(-1);
  windows();
  others();
  return MPI_Finalize();
}
