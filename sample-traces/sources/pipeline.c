/* Blocks pass down a line of ranks, each of which works on them in turn. */
#include <mpi.h>

enum { BLOCK = 20000, BLOCKS = 8 };

int main(int argc, char **argv) {
  int rank, size;
  double block[BLOCK] = {0}, total;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int turn = 0; turn < BLOCKS; turn++) {
    if (rank > 0) MPI_Recv(block, BLOCK, MPI_DOUBLE, rank - 1, turn, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 1; i < BLOCK; i++) block[i] += 1 / (2 + block[i - 1]);
    if (rank < size - 1) MPI_Send(block, BLOCK, MPI_DOUBLE, rank + 1, turn, MPI_COMM_WORLD);
  }
  MPI_Reduce(&block[BLOCK - 1], &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  return MPI_Finalize();
}
