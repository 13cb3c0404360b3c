package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each layer has one concern, and imports only point down. */
@Tag("project")
class ImportRulesTest {
  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile("//.*+|/\\*(?s:.*?)\\*/|'\\\\?\"'|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"");

  @Test
  void onlyTheBridgeKnowsTheJvm() {
    forbid("src/(?!bridge[/.]).*", "(?<![:\\w])jni(_sys)?::|use jni\\b", "use jni::sys::jint;");
  }

  @Test
  void onlyRawKnowsTheMpiCrate() {
    forbid("src/(?!raw[/.]).*", "(?<![:\\w])mpi(_sys)?::|use mpi\\b", "mpi::ffi::MPI_Init(0, 0)");
  }

  @Test
  void nothingBelowTheBridgeUsesIt() {
    forbid(
        "src/(raw|plan|mesh|error)[/.].*",
        "\\bbridge::|\\buse [^;]*\\bbridge\\b",
        "use crate::{bridge, error};");
  }

  @Test
  void planIsSafeArithmetic() {
    forbid("src/plan[/.].*", "\\bunsafe\\b|\\b(raw|mesh)::", "use crate::raw::Comm;");
  }

  @Test
  void noNativeIsExportedByHand() {
    forbid("src/.*", "\\bJava_\\w", "extern fn Java_mpi_Comm_rank() {}");
  }

  @Test
  void theCoreDoesNotUseWhatIsBuiltOnIt() {
    forbid("java/mpi/[^/]+", "\\bmpi\\.(grid|mesh|objects|junit)\\.", "import mpi.grid.Grid;");
  }

  @Test
  void theLibraryDoesNotUseJUnit() {
    forbid(
        "java/mpi/(?!junit/).*", "\\b(mpi|org)\\.junit\\.", "import org.junit.jupiter.api.Test;");
  }

  @Test
  void nativesAreDeclaredOnlyInTheInternalPackage() {
    forbid("java/mpi/(?!internal/).*", "\\bnative\\b", "static native void free(long handle);");
  }

  @Test
  void examplesUseOnlyTheApi() {
    forbid("examples/.*", "\\bmpi\\.internal\\.", "import mpi.internal.Settings;");
  }

  /** No file whose name matches has the forbidden code, of which {@code offence} is a sample. */
  private static void forbid(String names, String forbidden, String offence) {
    Pattern pattern = Pattern.compile(forbidden);
    assertTrue(pattern.matcher(code(offence)).find(), "the rule misses " + offence);

    List<String> files = Sources.under(".rs", "src");
    files.addAll(Sources.under(".java", "java", "examples"));
    files.removeIf(name -> !name.matches(names));
    assertFalse(files.isEmpty(), "no file matches " + names);

    List<String> offences = new ArrayList<>();
    for (String file : files) {
      Matcher found = pattern.matcher(code(Sources.read(file)));
      if (found.find()) {
        offences.add(file + " has " + found.group());
      }
    }
    assertEquals(List.of(), offences);
  }

  private static String code(String source) {
    return COMMENT_OR_STRING.matcher(source).replaceAll(" ");
  }
}
