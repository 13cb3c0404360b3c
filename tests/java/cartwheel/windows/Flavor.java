package cartwheel.windows;

/** The ways to make a window. */
enum Flavor {
  CREATED,
  PRIVATE,
  SHARED,
  DYNAMIC
}
