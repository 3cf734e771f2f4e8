/* Puts to the next rank between fences, then a counter on rank 0 that is updated under a lock. */
#include <mpi.h>

enum { BLOCK = 32768, STEPS = 10 };

static long block[BLOCK];

int main(int argc, char **argv) {
  int rank, size;
  long *memory, one = 1, ticket;
  MPI_Win window;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Win_allocate(sizeof block, sizeof(long), MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &window);
  for (int step = 0; step < STEPS; step++) {
    for (int i = 0; i < BLOCK; i++) block[i] = step + i;
    MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
    MPI_Put(block, BLOCK, MPI_LONG, (rank + 1) % size, 0, BLOCK, MPI_LONG, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  }
  for (int step = 0; step < STEPS; step++) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Fetch_and_op(&one, &ticket, MPI_LONG, 0, 0, MPI_SUM, window);
    MPI_Win_unlock(0, window);
  }
  MPI_Win_free(&window);
  return MPI_Finalize();
}
