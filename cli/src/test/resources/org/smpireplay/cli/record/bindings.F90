! The same calls through each Fortran binding: -DHEADER, -DMODULE or -DMODERN.
program bindings
#if defined(MODERN)
  use mpi_f08
  type(MPI_Request) :: requests(2)
#elif defined(MODULE)
  use mpi
  integer :: requests(2)
#else
  include 'mpif.h'
  integer :: requests(2)
#endif
  integer :: rank, error
  double precision :: sent(3) = 1, received(3)

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Irecv(received, 3, MPI_DOUBLE_PRECISION, MPI_ANY_SOURCE, 4, MPI_COMM_WORLD, requests(1), error)
  call MPI_Isend(sent, 3, MPI_DOUBLE_PRECISION, 1 - rank, 4, MPI_COMM_WORLD, requests(2), error)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
  call MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, received, 1, MPI_DOUBLE_PRECISION, MPI_COMM_WORLD, error)
  call MPI_Barrier(MPI_COMM_WORLD, error)
  call MPI_Finalize(error)
end program
