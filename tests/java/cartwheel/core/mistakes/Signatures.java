package cartwheel.core.mistakes;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.Message;

/** The roles of the parameters of every call that moves data. */
final class Signatures {
  /** By blocking name. A nonblocking or persistent form has the same parameters. */
  private static final Map<String, List<String>> ROLES =
      Map.ofEntries(
          entry("send", List.of("Snt>#")),
          entry("bsend", List.of("Snt>#")),
          entry("ssend", List.of("Snt>#")),
          entry("rsend", List.of("Snt>#")),
          entry("recv", List.of("Rnt<?")),
          entry("mrecv", List.of("Rnt")),
          entry("sendrecv", List.of("Snt>#Rnt<?")),
          entry("sendrecvreplace", List.of("Rnt>#<?")),
          entry("psend", List.of("Sknt>#")),
          // It takes no wildcards.
          entry("precv", List.of("Rknt>#")),
          entry("pack", List.of("Sntp0")),
          entry("unpack", List.of("p0Rnt")),
          entry("bcast", List.of("Sntr", "Rntx")),
          entry("gather", List.of("SntRntr", "Rntr", "Sntx")),
          entry("gatherv", List.of("SntRNDtr", "RNDtr", "Sntx")),
          entry("scatter", List.of("SntRntr", "Sntr", "Rntx")),
          entry("scatterv", List.of("SNDtRntr", "SNDtr", "Rntx")),
          entry("allgather", List.of("SntRnt", "Rnt")),
          entry("allgatherv", List.of("SntRNDt", "RNDt")),
          entry("alltoall", List.of("SntRnt")),
          entry("alltoallv", List.of("SNDtRNDt")),
          entry("alltoallw", List.of("SNDTRNDT")),
          entry("neighborallgather", List.of("SntRnt")),
          entry("neighborallgatherv", List.of("SntRNDt")),
          entry("neighboralltoall", List.of("SntRnt")),
          entry("neighboralltoallv", List.of("SNDtRNDt")),
          entry("neighboralltoallw", List.of("SNDTRNDT")),
          entry("reduce", List.of("SRntor", "Rntor", "Sntox")),
          entry("allreduce", List.of("SRnto", "Rnto")),
          entry("scan", List.of("SRnto", "Rnto")),
          entry("exscan", List.of("SRnto", "Rnto")),
          entry("reducescatter", List.of("SRNto", "RNto")),
          entry("reducescatterblock", List.of("SRnto", "Rnto")),
          entry("reducelocal", List.of("SRnto")));

  private Signatures() {}

  /** Every public method of the communicators and of Message that takes a buffer and a type. */
  static List<Method> methods() {
    return Stream.of(Comm.class, Intracomm.class, Message.class)
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .filter(method -> takesAny(method, Datatype.class, Datatype[].class))
        .filter(method -> takesAny(method, Object.class, Buffer.class))
        .sorted(Comparator.comparing(Method::toString))
        .collect(Collectors.toList());
  }

  private static boolean takesAny(Method method, Class<?>... types) {
    return !Collections.disjoint(List.of(method.getParameterTypes()), List.of(types));
  }

  /** The ways to call a method: more than one where the root and the others differ. */
  static List<List<Role>> of(Method method) {
    String name = method.getName().toLowerCase(Locale.ROOT).replaceAll("^i|init$", "");
    List<List<Role>> ways =
        ROLES.getOrDefault(name, List.of()).stream()
            .filter(letters -> letters.length() == method.getParameterCount())
            .map(letters -> letters.chars().mapToObj(Role::of).collect(Collectors.toList()))
            .collect(Collectors.toList());
    assertFalse(ways.isEmpty(), "no roles for " + method);
    return ways;
  }
}
