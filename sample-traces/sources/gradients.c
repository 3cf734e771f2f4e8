/* Data-parallel training in outline: each layer's gradient is summed while the next one is computed. */
#include <mpi.h>

enum { LAYERS = 4, WEIGHTS = 100000, STEPS = 10 };

static float gradients[LAYERS][WEIGHTS];

int main(int argc, char **argv) {
  MPI_Request sums[LAYERS];
  MPI_Init(&argc, &argv);
  for (int step = 0; step < STEPS; step++) {
    for (int layer = 0; layer < LAYERS; layer++) {
      float carry = (float)step;
      for (int i = 0; i < WEIGHTS; i++) gradients[layer][i] = carry = 1 / (2 + carry);
      MPI_Iallreduce(MPI_IN_PLACE, gradients[layer], WEIGHTS, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD, &sums[layer]);
    }
    MPI_Waitall(LAYERS, sums, MPI_STATUSES_IGNORE);
  }
  return MPI_Finalize();
}
