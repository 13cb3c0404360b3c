package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Doclint cannot demand a comment without demanding every tag, so that is checked here. */
@Tag("project")
class JavadocTest {
  @Test
  void allThatIsPublicHasAComment() throws IOException {
    List<String> bare = new ArrayList<>();
    for (String file :
        Sources.under(".java", "java/mpi", "java/mpj", "java/addons", "java/junit")) {
      if (!file.contains("/internal/")) {
        uncommented(Sources.read(file)).forEach(member -> bare.add(file + ": " + member));
      }
    }
    assertEquals("", String.join("\n", bare));
  }

  @Test
  void missingCommentIsNoticed() throws IOException {
    assertEquals(
        List.of("size", "Inner", "count"),
        uncommented(
            "/** Doc. */ public interface A { int size(); @Override int hashCode();"
                + " class Inner { protected int count; int hidden; } }"));
  }

  private static List<String> uncommented(String source) throws IOException {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    JavacTask javac =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, null, null, List.of(file));
    CompilationUnitTree unit = javac.parse().iterator().next();
    List<String> names = new ArrayList<>();
    for (Tree type : unit.getTypeDecls()) {
      collect(Trees.instance(javac), new TreePath(new TreePath(unit), type), names);
    }
    return names;
  }

  private static void collect(Trees trees, TreePath path, List<String> names) {
    Tree tree = path.getLeaf();
    ModifiersTree modifiers;
    CharSequence name;
    if (tree instanceof ClassTree) {
      modifiers = ((ClassTree) tree).getModifiers();
      name = ((ClassTree) tree).getSimpleName();
    } else if (tree instanceof MethodTree) {
      modifiers = ((MethodTree) tree).getModifiers();
      name = ((MethodTree) tree).getName();
    } else if (tree instanceof VariableTree) {
      modifiers = ((VariableTree) tree).getModifiers();
      name = ((VariableTree) tree).getName();
    } else {
      return;
    }
    if (!isVisible(modifiers, path.getParentPath().getLeaf().getKind())) {
      return;
    }
    if (trees.getDocComment(path) == null && !modifiers.toString().contains("@Override")) {
      names.add(name.toString());
    }
    if (tree instanceof ClassTree) {
      for (Tree member : ((ClassTree) tree).getMembers()) {
        collect(trees, new TreePath(path, member), names);
      }
    }
  }

  private static boolean isVisible(ModifiersTree modifiers, Tree.Kind owner) {
    if (owner == Tree.Kind.INTERFACE || owner == Tree.Kind.ANNOTATION_TYPE) {
      return !modifiers.getFlags().contains(Modifier.PRIVATE);
    }
    return modifiers.getFlags().contains(Modifier.PUBLIC)
        || modifiers.getFlags().contains(Modifier.PROTECTED);
  }
}
