package mpi.objects;

/** The source and the tag of a value that a probe has found, and that has yet to be received. */
public final class Envelope {
  private final int source;
  private final int tag;

  Envelope(int source, int tag) {
    this.source = source;
    this.tag = tag;
  }

  /** Returns the rank that sent it. */
  public int source() {
    return source;
  }

  /** Returns the tag that it was sent with. */
  public int tag() {
    return tag;
  }

  @Override
  public String toString() {
    return "Envelope[source=" + source + ", tag=" + tag + "]";
  }
}
