package mpi;

/** The part of a {@link File} that a rank sees; see {@link File#setView}. */
public final class FileView {
  private final long disp;
  private final Datatype etype;
  private final Datatype filetype;
  private final String datarep;

  /** Describes a view that starts {@code disp} bytes into a file. */
  public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
    this.disp = disp;
    this.etype = etype;
    this.filetype = filetype;
    this.datarep = datarep;
  }

  /** Returns where the view starts, in bytes. */
  public long getDisp() {
    return disp;
  }

  /** Returns the unit of offsets and file pointers. */
  public Datatype getEType() {
    return etype;
  }

  /** Returns the pattern of etypes and gaps that repeats through the file. */
  public Datatype getFileType() {
    return filetype;
  }

  /** Returns the name of the data representation. */
  public String getDataRep() {
    return datarep;
  }

  @Override
  public String toString() {
    return "FileView[disp="
        + disp
        + ", etype="
        + etype
        + ", filetype="
        + filetype
        + ", datarep="
        + datarep
        + "]";
  }
}
