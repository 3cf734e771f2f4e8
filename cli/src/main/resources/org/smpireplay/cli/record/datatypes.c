#include "datatypes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "wrap.h"

/* A type with longer lists is declared by its size alone, to keep the trace small. */
enum { MAX_ARGUMENTS = 2048 };

/* The names that the trace format knows, by size in bytes. A type whose size differs here is declared as opaque. */
static const struct {
  MPI_Count size_bytes;
  const char *names[20];
} PREDEFINED[] = {
    {1, {"byte", "packed", "char", "signed_char", "unsigned_char", "c_bool", "cxx_bool", "int8_t", "uint8_t",
         "character", "integer1", "logical1"}},
    {2, {"short", "unsigned_short", "int16_t", "uint16_t", "integer2", "logical2", "real2"}},
    {4, {"int", "unsigned", "float", "wchar", "int32_t", "uint32_t", "integer", "logical", "real", "integer4",
         "logical4", "real4"}},
    {6, {"short_int"}},
    {8, {"long", "unsigned_long", "long_long", "unsigned_long_long", "double", "int64_t", "uint64_t", "aint", "offset",
         "count", "c_float_complex", "cxx_float_complex", "double_precision", "complex", "integer8", "logical8",
         "real8", "complex8", "float_int"}},
    {12, {"double_int", "long_int"}},
    {16, {"long_double", "c_double_complex", "cxx_double_complex", "double_complex", "integer16", "real16",
          "complex16"}},
    {20, {"long_double_int"}},
    {32, {"c_long_double_complex", "cxx_long_double_complex", "complex32"}}};

static const struct {
  const char *mpi_name, *name;
  MPI_Count size_bytes;
} RENAMED[] = {{"MPI_LONG_LONG_INT", "long_long", 8}, {"MPI_C_COMPLEX", "c_float_complex", 8},
               {"MPI_2INT", "two_int", 8},            {"MPI_2INTEGER", "two_integer", 8},
               {"MPI_2REAL", "two_real", 8},          {"MPI_2DOUBLE_PRECISION", "two_double_precision", 16}};

/* How each constructor's arguments are written, in the order that MPI_Type_get_contents gives them: "i" is an integer,
 * "a" an address and "t" a type; a capital is a list of those, whose length is the integer read by "n"; "o" is a
 * subarray's order. */
static const struct constructor {
  int combiner;
  const char *call, *layout;
} CONSTRUCTORS[] = {{MPI_COMBINER_DUP, "type_dup", "t"},
                    {MPI_COMBINER_CONTIGUOUS, "type_contiguous", "it"},
                    {MPI_COMBINER_VECTOR, "type_vector", "iiit"},
                    {MPI_COMBINER_HVECTOR, "type_hvector", "iiat"},
                    {MPI_COMBINER_INDEXED, "type_indexed", "nIIt"},
                    {MPI_COMBINER_HINDEXED, "type_hindexed", "nIAt"},
                    {MPI_COMBINER_INDEXED_BLOCK, "type_indexed_block", "niIt"},
                    {MPI_COMBINER_HINDEXED_BLOCK, "type_hindexed_block", "niAt"},
                    {MPI_COMBINER_STRUCT, "type_struct", "nIAT"},
                    {MPI_COMBINER_SUBARRAY, "type_subarray", "nIIIto"},
                    {MPI_COMBINER_RESIZED, "type_resized", "aat"}};

#define LENGTH(array) (sizeof(array) / sizeof *(array))

struct envelope {
  int combiner;
  MPI_Count integers, addresses, large_counts, types;
};

struct contents {
  int *integers;
  MPI_Aint *addresses;
  MPI_Datatype *types;
};

static struct envelope envelope_of(MPI_Datatype type) {
  struct envelope e = {0};
#if MPI_VERSION >= 4
  PMPI_Type_get_envelope_c(type, &e.integers, &e.addresses, &e.large_counts, &e.types, &e.combiner);
#else
  int integers, addresses, types;
  PMPI_Type_get_envelope(type, &integers, &addresses, &types, &e.combiner);
  e.integers = integers;
  e.addresses = addresses;
  e.types = types;
#endif
  return e;
}

static const char *predefined_name(MPI_Datatype type) {
  char mpi_name[MPI_MAX_OBJECT_NAME];
  int length;
  MPI_Count size_bytes;
  PMPI_Type_get_name(type, mpi_name, &length);
  PMPI_Type_size_x(type, &size_bytes);
  if (strncmp(mpi_name, "MPI_", 4) != 0) return NULL;
  for (size_t i = 0; i < LENGTH(RENAMED); i++) {
    if (RENAMED[i].size_bytes == size_bytes && strcmp(mpi_name, RENAMED[i].mpi_name) == 0) return RENAMED[i].name;
  }
  for (size_t i = 0; i < LENGTH(PREDEFINED); i++) {
    for (const char *const *name = PREDEFINED[i].names; PREDEFINED[i].size_bytes == size_bytes && *name; name++) {
      if (strcasecmp(mpi_name + 4, *name) == 0) return *name;
    }
  }
  return NULL;
}

static const struct constructor *constructor_of(struct envelope envelope) {
  if (envelope.large_counts > 0 || envelope.integers + envelope.addresses > MAX_ARGUMENTS) return NULL;
  for (size_t i = 0; i < LENGTH(CONSTRUCTORS); i++) {
    if (CONSTRUCTORS[i].combiner == envelope.combiner) return &CONSTRUCTORS[i];
  }
  return NULL;
}

static void put_arguments(const char *layout, struct contents next) {
  int list_length = 0;
  for (; *layout; layout++) {
    bool is_list = *layout <= 'Z';
    int items = is_list ? list_length : 1;
    if (items == 0) put_word("-");
    for (int i = 0; i < items; i++) {
      const char *separator = i > 0 ? "," : " ";
      switch (is_list ? *layout - 'A' + 'a' : *layout) {
        case 'n': list_length = *next.integers++; break;
        case 'i': put_number(separator, *next.integers++); break;
        case 'a': put_number(separator, *next.addresses++); break;
        case 'o': put_text(*next.integers++ == MPI_ORDER_FORTRAN ? " fortran" : ""); break;
        case 't':
          put_text(separator);
          put_text(datatype_name(*next.types++));
          break;
      }
    }
  }
}

/* MPI_Type_get_contents hands out references to derived types, which the caller frees. */
static void free_if_derived(MPI_Datatype type) {
  int combiner = envelope_of(type).combiner;
  if (combiner != MPI_COMBINER_NAMED && combiner != MPI_COMBINER_F90_REAL && combiner != MPI_COMBINER_F90_COMPLEX &&
      combiner != MPI_COMBINER_F90_INTEGER) {
    PMPI_Type_free(&type);
  }
}

static void write_derived(const char *name, MPI_Datatype type, struct envelope e, const struct constructor *how) {
  struct contents contents = {allocate((size_t)e.integers, sizeof(int)), allocate((size_t)e.addresses, sizeof(MPI_Aint)),
                              allocate((size_t)e.types, sizeof(MPI_Datatype))};
  PMPI_Type_get_contents(type, (int)e.integers, (int)e.addresses, (int)e.types, contents.integers, contents.addresses,
                         contents.types);
  for (int i = 0; i < e.types; i++) datatype_name(contents.types[i]);
  begin_line(how->call);
  put_word(name);
  put_arguments(how->layout, contents);
  put_char('\n');
  for (int i = 0; i < e.types; i++) free_if_derived(contents.types[i]);
  free(contents.integers);
  free(contents.addresses);
  free(contents.types);
}

/* Only packing costs depend on the number of blocks. An indexed type has one or two arguments for each. */
static MPI_Count estimated_blocks(struct envelope e) {
  bool has_one_length = e.combiner == MPI_COMBINER_INDEXED_BLOCK || e.combiner == MPI_COMBINER_HINDEXED_BLOCK;
  MPI_Count arguments = e.integers + e.addresses + e.large_counts;
  return arguments <= 4 ? 2 : has_one_length ? arguments - 2 : arguments / 2;
}

static void write_opaque(const char *name, MPI_Datatype type, struct envelope envelope) {
  MPI_Count size_bytes, lower_bound, extent, true_extent;
  PMPI_Type_size_x(type, &size_bytes);
  PMPI_Type_get_extent_x(type, &lower_bound, &extent);
  PMPI_Type_get_true_extent_x(type, &lower_bound, &true_extent);
  MPI_Count blocks = size_bytes == true_extent ? 1 : estimated_blocks(envelope);
  begin_line("type_opaque");
  put_word(name);
  put_number(" ", size_bytes);
  put_number(" ", llabs(extent));
  put_number(" ", blocks < size_bytes ? blocks : size_bytes);
  put_char('\n');
}

const char *datatype_name(MPI_Datatype type) {
  /* MPICH accepts this with a count of zero. */
  if (type == MPI_DATATYPE_NULL) return "byte";
  struct handle *known = handle_find(DATATYPE, KEY(type));
  if (known) return known->name;

  struct handle *added = handle_add(DATATYPE, KEY(type));
  struct envelope envelope = envelope_of(type);
  const char *predefined = envelope.combiner == MPI_COMBINER_NAMED ? predefined_name(type) : NULL;
  if (predefined) return strcpy(added->name, predefined);
  const struct constructor *constructor = constructor_of(envelope);
  if (constructor) {
    write_derived(added->name, type, envelope, constructor);
  } else {
    write_opaque(added->name, type, envelope);
  }
  begin_line("type_commit");
  put_word(added->name);
  put_char('\n');
  return added->name;
}

/* MPI reuses a freed handle, so the name must go even if a callback or the recorder itself frees it within a call. */
INTERPOSE(Type_free, MPI_Datatype *type) {
  bool began = call_begin("Type_free");
  uintptr_t freed = type ? KEY(*type) : 0;
  int result = REAL(Type_free)(type);
  if (call_is_open() && result == MPI_SUCCESS) handle_forget(DATATYPE, freed);
  if (began) call_end();
  return result;
}
