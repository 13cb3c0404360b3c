package mpi.internal.doctor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class HostsTest {
  private final Hosts hosts =
      new Hosts(
          List.of("a", "b", "b", "a", "a", "a", "c"),
          List.of("new", "new", "new", "new", "new", "new", "old"));

  @Test
  void ranksAreListedInRangesAndOddSoftwareIsNamed() {
    assertEquals(List.of("a: ranks 0, 3-5", "b: ranks 1-2", "c with old: rank 6"), hosts.lines());
  }

  @Test
  void oneNearAndOneFarRankAreMeasured() {
    assertEquals(List.of(1, 3), hosts.peersOfFirstRank());
  }
}
