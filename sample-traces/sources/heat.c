/* Heat diffusion on a grid of ranks: strided halo faces, and a named region for each part of a step. */
#include <mpi.h>

enum { N = 256, STEPS = 20 };

static double now[N + 2][N + 2], next[N + 2][N + 2];

static void exchange(MPI_Comm grid, MPI_Datatype column) {
  int up, down, left, right;
  MPI_Request requests[8];
  MPI_Cart_shift(grid, 0, 1, &up, &down);
  MPI_Cart_shift(grid, 1, 1, &left, &right);
  MPI_Irecv(&now[0][1], N, MPI_DOUBLE, up, 0, grid, &requests[0]);
  MPI_Irecv(&now[N + 1][1], N, MPI_DOUBLE, down, 0, grid, &requests[1]);
  MPI_Irecv(&now[1][0], 1, column, left, 0, grid, &requests[2]);
  MPI_Irecv(&now[1][N + 1], 1, column, right, 0, grid, &requests[3]);
  MPI_Isend(&now[1][1], N, MPI_DOUBLE, up, 0, grid, &requests[4]);
  MPI_Isend(&now[N][1], N, MPI_DOUBLE, down, 0, grid, &requests[5]);
  MPI_Isend(&now[1][1], 1, column, left, 0, grid, &requests[6]);
  MPI_Isend(&now[1][N], 1, column, right, 0, grid, &requests[7]);
  MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
}

static double relax(void) {
  double change = 0;
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) next[i][j] = 1 + (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]) / 4;
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) {
      change += next[i][j] - now[i][j];
      now[i][j] = next[i][j];
    }
  return change;
}

int main(int argc, char **argv) {
  int size, dims[2] = {0, 0}, periods[2] = {0, 0};
  MPI_Comm grid;
  MPI_Datatype column;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid);
  MPI_Type_vector(N, 1, N + 2, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  for (int step = 0; step < STEPS; step++) {
    MPI_Pcontrol(1, "halo");
    exchange(grid, column);
    MPI_Pcontrol(-1, "halo");
    MPI_Pcontrol(1, "relax");
    double change = relax();
    MPI_Pcontrol(-1, "relax");
    MPI_Pcontrol(1, "residual");
    MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_SUM, grid);
    MPI_Pcontrol(-1, "residual");
  }
  return MPI_Finalize();
}
