package cartwheel.core.mistakes;

import java.util.Arrays;

/** What a parameter of a call that moves data is for. Each is written as one letter. */
enum Role {
  INPUT('S'),
  OUTPUT('R'),
  COUNT('n'),
  COUNTS('N'),
  DISPLACEMENTS('D'),
  TYPE('t'),
  TYPES('T'),
  OP('o'),
  DESTINATION('>'),
  SOURCE('<'),
  SEND_TAG('#'),
  RECEIVE_TAG('?'),
  /** A root that is the caller, so that every argument counts. */
  OWN_ROOT('r'),
  OTHER_ROOT('x'),
  PARTITIONS('k'),
  PACKED('p'),
  POSITION('0');

  private final char letter;

  Role(char letter) {
    this.letter = letter;
  }

  static Role of(int letter) {
    return Arrays.stream(values()).filter(role -> role.letter == letter).findFirst().orElseThrow();
  }
}
