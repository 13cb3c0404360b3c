/* Preloaded into every process of a job that runs on one host. It changes only what an MPI's own
 * code does, and never what the program does:
 *
 * - Both families listen on every interface, whichever one they are told to use. Here they listen
 *   on loopback instead.
 * - MPICH leaves its shared-memory files behind when it is killed. Here their names go into a list
 *   in the job's folder, from which the launcher removes them. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef __linux__

#define CALLED_BY_MPI() is_in_mpi(__builtin_return_address(0))
#define ORIGINAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static const char shared_folder[] = "/dev/shm/";

static bool is_in_mpi(void *code) {
  static const char *const prefixes[] = {
      "mpirun",  "mpiexec",  "hydra_",  "orte", "prte",   "libmpi",   "libopen-",
      "libpmix", "libprrte", "libmca_", "mca_", "libuct", "libfabric"};
  Dl_info place;
  if (!dladdr(code, &place) || !place.dli_fname) return false;
  const char *slash = strrchr(place.dli_fname, '/');
  const char *name = slash ? slash + 1 : place.dli_fname;
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
    if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
  }
  return false;
}

int bind(int socket, __CONST_SOCKADDR_ARG wanted, socklen_t length) {
  union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_storage room;
  } address = {.room = {0}};
  if (!CALLED_BY_MPI() || length > sizeof address) return ORIGINAL(bind)(socket, wanted, length);
  memcpy(&address, wanted.__sockaddr__, length);
  if (address.any.sa_family == AF_INET && address.v4.sin_addr.s_addr == htonl(INADDR_ANY)) {
    address.v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  } else if (address.any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address.v6.sin6_addr)) {
    address.v6.sin6_addr = in6addr_loopback;
    if (ORIGINAL(bind)(socket, &address.any, length) == 0) return 0;
    if (errno != EADDRNOTAVAIL) return -1;
    /* A container's loopback often has no IPv6 address. This is 127.0.0.1 in IPv6's notation. */
    int only_v6 = 0;
    setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &only_v6, sizeof only_v6);
    address.v6.sin6_addr = (struct in6_addr){.s6_addr = {[10] = 0xff, 0xff, 127, 0, 0, 1}};
  }
  return ORIGINAL(bind)(socket, &address.any, length);
}

static void note_shared_file(const char *name) {
  const char *folder = getenv("CARTWHEEL_JOB");
  char path[PATH_MAX];
  if (!folder || snprintf(path, sizeof path, "%s/shared-memory", folder) >= PATH_MAX) return;
  int list = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (list < 0) return;
  dprintf(list, "%s%s\n", shared_folder, name);
  close(list);
}

int shm_open(const char *name, int flags, mode_t mode) {
  int file = ORIGINAL(shm_open)(name, flags, mode);
  if (file >= 0 && (flags & O_CREAT) && CALLED_BY_MPI()) note_shared_file(name + strspn(name, "/"));
  return file;
}

int mkstemp(char *path) {
  int file = ORIGINAL(mkstemp)(path);
  size_t folder_length = strlen(shared_folder);
  if (file >= 0 && strncmp(path, shared_folder, folder_length) == 0 && CALLED_BY_MPI()) {
    note_shared_file(path + folder_length);
  }
  return file;
}

#endif
