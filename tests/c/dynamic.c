/* Tries one feature of dynamic process management from C, so that a test can tell what the MPI
 * cannot do on this host from what the binding gets wrong.
 * Usage: dynamic spawn|port|names|connect (on 2 ranks). Prints "works" if it does. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static void check(int code, const char *call) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  printf("%s failed: %s\n", call, text);
  fflush(stdout);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

#define CHECK(function, ...) check(function(__VA_ARGS__), #function)

static void meet_and_part(MPI_Comm other) {
  CHECK(MPI_Barrier, other);
  CHECK(MPI_Comm_disconnect, &other);
}

static void try_spawn(char *self) {
  MPI_Comm children;
  CHECK(MPI_Comm_spawn, self, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &children,
        MPI_ERRCODES_IGNORE);
  meet_and_part(children);
}

static void try_port(void) {
  char port[MPI_MAX_PORT_NAME];
  CHECK(MPI_Open_port, MPI_INFO_NULL, port);
  CHECK(MPI_Close_port, port);
}

static void try_names(int rank) {
  char port[MPI_MAX_PORT_NAME] = "some-port";
  if (rank != 0) return;
  CHECK(MPI_Publish_name, "service", MPI_INFO_NULL, port);
  CHECK(MPI_Lookup_name, "service", MPI_INFO_NULL, port);
  CHECK(MPI_Unpublish_name, "service", MPI_INFO_NULL, port);
}

static void try_connect(int rank) {
  char port[MPI_MAX_PORT_NAME] = "";
  MPI_Comm other;
  if (rank == 0) CHECK(MPI_Open_port, MPI_INFO_NULL, port);
  CHECK(MPI_Bcast, port, MPI_MAX_PORT_NAME, MPI_CHAR, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    CHECK(MPI_Comm_accept, port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
  } else {
    CHECK(MPI_Comm_connect, port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
  }
  meet_and_part(other);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Comm parent;
  MPI_Comm_get_parent(&parent);
  if (parent != MPI_COMM_NULL) {
    meet_and_part(parent);
    return MPI_Finalize();
  }
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const char *feature = argc > 1 ? argv[1] : "";
  if (strcmp(feature, "spawn") == 0) {
    try_spawn(argv[0]);
  } else if (strcmp(feature, "port") == 0) {
    try_port();
  } else if (strcmp(feature, "names") == 0) {
    try_names(rank);
  } else if (strcmp(feature, "connect") == 0) {
    try_connect(rank);
  } else {
    check(MPI_ERR_ARG, feature);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) puts("works");
  return MPI_Finalize();
}
