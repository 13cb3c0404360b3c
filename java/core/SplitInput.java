package mpi.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link SplitOutput} has written. The filter judges each listed array as it is put
 * back, and counts its bytes as the stream's.
 */
public class SplitInput extends CallersInput {
  private final List<Object> arrays;
  private final boolean copies;
  private long arrayBytes;
  private long judgedBytes;

  /**
   * Puts back the listed arrays themselves, unless {@code copies}. A {@code filter} takes the place
   * of the JVM's.
   */
  public SplitInput(
      InputStream in, List<Object> arrays, boolean copies, @Nullable ObjectInputFilter filter)
      throws IOException {
    super(in);
    this.arrays = arrays;
    this.copies = copies;
    enableResolveObject(true);
    ObjectInputFilter inForce = filter != null ? filter : getObjectInputFilter();
    if (inForce != null && !arrays.isEmpty()) {
      setObjectInputFilter(info -> inForce.checkInput(withArrays(info)));
    } else if (filter != null) {
      setObjectInputFilter(filter);
    }
  }

  @Override
  protected Object resolveObject(Object object) throws IOException {
    if (!(object instanceof String) || !((String) object).startsWith(SplitOutput.MARK)) {
      return object;
    }
    String rest = ((String) object).substring(SplitOutput.MARK.length());
    if (rest.startsWith(SplitOutput.MARK)) {
      return rest;
    }
    Object array = arrays.get(Integer.parseInt(rest));
    arrayBytes += SplitOutput.bytesOf(array);
    return copies ? SplitOutput.copyOf(array) : array;
  }

  /** As in a plain stream, an array is judged before its elements count. */
  private FilterFacts withArrays(ObjectInputFilter.FilterInfo info) {
    long bytes = info.streamBytes() + judgedBytes;
    judgedBytes = arrayBytes;
    return new FilterFacts(
        info.serialClass(), info.arrayLength(), info.depth(), info.references(), bytes);
  }
}
