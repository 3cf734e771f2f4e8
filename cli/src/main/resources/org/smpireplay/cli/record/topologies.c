/* The calls that make a communicator with a grid or a graph. MPI may reorder the ranks, so each writes its new rank. */
#include <stdlib.h>

#include "communicators.h"
#include "wrap.h"

/* Fortran's true need not be 1. */
static void put_flags(const char *prefix, const int *flags, int count) {
  put_text(prefix);
  if (count == 0) put_char('-');
  for (int i = 0; i < count; i++) put_number(i > 0 ? "," : "", flags[i] != 0);
}

static void end_with_new_rank(const struct handle *team, MPI_Comm made) {
  if (made != MPI_COMM_NULL) put_number(" key=", rank_in(made));
  end_line(team, NULL);
}

static void write_grid(MPI_Comm parent, int axes, const int *lengths, const int *periods, MPI_Comm made) {
  const struct handle *team = begin_creation("cart_create", parent, made);
  if (!team) return;
  put_list(" dims=", lengths, axes);
  put_flags(" periods=", periods, axes);
  end_with_new_rank(team, made);
}

static void write_subgrid(MPI_Comm parent, const int *kept, MPI_Comm made) {
  const struct handle *team = begin_creation("cart_sub", parent, made);
  if (!team) return;
  int axes;
  PMPI_Cartdim_get(parent, &axes);
  put_flags(" keep=", kept, axes);
  end_line(team, NULL);
}

static void write_graph(MPI_Comm parent, int nodes, const int *index, const int *edges, MPI_Comm made) {
  const struct handle *team = begin_creation("graph_create", parent, made);
  if (!team) return;
  put_list(" index=", index, nodes);
  put_list(" edges=", edges, nodes > 0 ? index[nodes - 1] : 0);
  end_with_new_rank(team, made);
}

static void write_distributed_graph(MPI_Comm parent, MPI_Comm made) {
  const struct handle *team = begin_creation("dist_graph_create", parent, made);
  if (!team) return;
  int ins, outs, is_weighted;
  PMPI_Dist_graph_neighbors_count(made, &ins, &outs, &is_weighted);
  int *sources = allocate(2 * (size_t)ins, sizeof(int)), *destinations = allocate(2 * (size_t)outs, sizeof(int));
  /* The second halves take the weights, which no model uses. */
  PMPI_Dist_graph_neighbors(made, ins, sources, sources + ins, outs, destinations, destinations + outs);
  put_list(" sources=", sources, ins);
  put_list(" destinations=", destinations, outs);
  end_with_new_rank(team, made);
  free(sources);
  free(destinations);
}

#define REORDERED (int, may_reorder)(MPI_Comm *, made)

WRAP(Cart_create, COMM(int, axes)(const int *, lengths)(const int *, periods) REORDERED,
     write_grid(comm, axes, lengths, periods, *made))
WRAP(Cart_sub, COMM(const int *, kept)(MPI_Comm *, made), write_subgrid(comm, kept, *made))
WRAP(Graph_create, COMM(int, nodes)(const int *, index)(const int *, edges) REORDERED,
     write_graph(comm, nodes, index, edges, *made))
WRAP(Dist_graph_create,
     COMM(int, count)(const int *, sources)(const int *, degrees)(const int *, destinations)(const int *, weights)
         INFO REORDERED,
     write_distributed_graph(comm, *made))
WRAP(Dist_graph_create_adjacent,
     COMM(int, ins)(const int *, sources)(const int *, in_weights)(int, outs)(const int *, destinations)
         (const int *, out_weights) INFO REORDERED,
     write_distributed_graph(comm, *made))
