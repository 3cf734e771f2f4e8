/* Calls that can block but have no model. Each keeps its name and its time, whether it succeeds or not. Local calls,
 * such as MPI_Comm_rank and MPI_Pack, have no wrapper: their time is computation. */
#include "wrap.h"

#define KEEP_TIME(name, list) WRAP_AROUND(name, list, , write_unmodelled(NULL))
#define KEEP_TIME_COUNTED(name, list) WRAP_COUNTED_AROUND(name, list, , write_unmodelled(NULL))
#define KEEP_TIME_OF_START(name, list) \
  WRAP_COUNTED_AROUND(name, list NEW_REQUEST, , write_unmodelled(result == MPI_SUCCESS ? request : NULL))

#define FILE_HANDLE (MPI_File, file)
#define OFFSET (MPI_Offset, offset)

KEEP_TIME_COUNTED(Buffer_detach, (void *, address)(Count *, size_bytes))
WRAP_AROUND(Grequest_start,
            (MPI_Grequest_query_function *, query)(MPI_Grequest_free_function *, release)
                (MPI_Grequest_cancel_function *, cancel)(void *, state) NEW_REQUEST,
            , write_unmodelled(result == MPI_SUCCESS ? request : NULL))

KEEP_TIME(File_open, COMM(const char *, name)(int, mode) INFO(MPI_File *, file))
KEEP_TIME(File_close, (MPI_File *, file))
KEEP_TIME(File_delete, (const char *, name) INFO)
KEEP_TIME(File_sync, FILE_HANDLE)
KEEP_TIME(File_get_size, FILE_HANDLE(MPI_Offset *, size_bytes))
KEEP_TIME(File_set_size, FILE_HANDLE OFFSET)
KEEP_TIME(File_preallocate, FILE_HANDLE OFFSET)
KEEP_TIME(File_set_info, FILE_HANDLE INFO)
KEEP_TIME(File_set_atomicity, FILE_HANDLE(int, is_atomic))
KEEP_TIME(File_set_view, FILE_HANDLE OFFSET(MPI_Datatype, element)(MPI_Datatype, layout)(const char *, encoding) INFO)
KEEP_TIME(File_seek, FILE_HANDLE OFFSET(int, whence))
KEEP_TIME(File_seek_shared, FILE_HANDLE OFFSET(int, whence))
KEEP_TIME(File_get_position_shared, FILE_HANDLE(MPI_Offset *, offset))

/* Reading and writing come in the same forms. */
#define KEEP_TIME_OF_ACCESS(verb, buffer)                                     \
  KEEP_TIME_COUNTED(File_##verb, FILE_HANDLE buffer DATA STATUS)              \
  KEEP_TIME_COUNTED(File_##verb##_all, FILE_HANDLE buffer DATA STATUS)        \
  KEEP_TIME_COUNTED(File_##verb##_shared, FILE_HANDLE buffer DATA STATUS)     \
  KEEP_TIME_COUNTED(File_##verb##_ordered, FILE_HANDLE buffer DATA STATUS)    \
  KEEP_TIME_COUNTED(File_##verb##_at, FILE_HANDLE OFFSET buffer DATA STATUS)  \
  KEEP_TIME_COUNTED(File_##verb##_at_all, FILE_HANDLE OFFSET buffer DATA STATUS) \
  KEEP_TIME_COUNTED(File_##verb##_all_begin, FILE_HANDLE buffer DATA)         \
  KEEP_TIME_COUNTED(File_##verb##_ordered_begin, FILE_HANDLE buffer DATA)     \
  KEEP_TIME_COUNTED(File_##verb##_at_all_begin, FILE_HANDLE OFFSET buffer DATA) \
  KEEP_TIME(File_##verb##_all_end, FILE_HANDLE buffer STATUS)                 \
  KEEP_TIME(File_##verb##_ordered_end, FILE_HANDLE buffer STATUS)             \
  KEEP_TIME(File_##verb##_at_all_end, FILE_HANDLE buffer STATUS)              \
  KEEP_TIME_OF_START(File_i##verb, FILE_HANDLE buffer DATA)                   \
  KEEP_TIME_OF_START(File_i##verb##_all, FILE_HANDLE buffer DATA)             \
  KEEP_TIME_OF_START(File_i##verb##_shared, FILE_HANDLE buffer DATA)          \
  KEEP_TIME_OF_START(File_i##verb##_at, FILE_HANDLE OFFSET buffer DATA)       \
  KEEP_TIME_OF_START(File_i##verb##_at_all, FILE_HANDLE OFFSET buffer DATA)

KEEP_TIME_OF_ACCESS(read, (void *, in))
KEEP_TIME_OF_ACCESS(write, (const void *, out))
