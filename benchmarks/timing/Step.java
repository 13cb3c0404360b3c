/** One repetition of a case. Both ranks make it together. */
interface Step {
  /** Repeats a step, and measures something about it. */
  interface Meter {
    void measure(Step step) throws Exception;
  }

  void run() throws Exception;
}
