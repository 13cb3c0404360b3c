package mpi.grid;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class NpyHeaderTest {
  private static final String GOOD = "{'descr': '<f8', 'fortran_order': False, 'shape': (7, 5), }";

  private static byte[] versionOne(String dictionary) {
    int length = dictionary.length() + 1;
    return ("\u0093NUMPY\1\0" + (char) (length & 0xff) + (char) (length >> 8) + dictionary + "\n")
        .getBytes(ISO_8859_1);
  }

  private static void assertRefused(String cause, byte[] bytes) {
    String message = String.valueOf(assertThrows(IOException.class, () -> NpyHeader.parse(bytes)));
    assertTrue(message.contains(cause), message);
  }

  @Test
  void headersAreAlignedAndReadBack() throws IOException {
    for (int axes : new int[] {1, 2, 3, 20, 30_000}) {
      long[] shape = new long[axes];
      Arrays.setAll(shape, axis -> 1 + axis % 9);
      byte[] bytes = NpyHeader.encode(">i2", shape);
      NpyHeader header = NpyHeader.parse(bytes);
      assertEquals(0, bytes.length % 64);
      assertEquals(axes == 30_000 ? 2 : 1, bytes[6]);
      assertEquals(bytes.length, header.length);
      assertArrayEquals(shape, header.shape);
      assertEquals("i2", header.typeCode());
      assertEquals(ByteOrder.BIG_ENDIAN, header.byteOrder());
    }
  }

  @Test
  void readsTheSpellingsOfOtherWriters() throws IOException {
    String[] dictionaries = {
      "{'descr':'<f8','fortran_order':True,'shape':(7,5)}",
      "{\"shape\": (7, 5,), \"fortran_order\": True, \"descr\": \"<f8\"}",
      "{u'descr': u'<f8', u'fortran_order': True, u'shape': (7L, 5L), }      ",
      " { 'descr' : '=f8' ,\n\t'fortran_order' : True , 'shape' : ( 7 , 5 ) , } \r",
      "{'descr': 'f8', 'fortran_order': True, 'shape': (7, 5)}"
    };
    for (String dictionary : dictionaries) {
      NpyHeader header = NpyHeader.parse(versionOne(dictionary));
      assertEquals("f8", header.typeCode(), dictionary);
      assertEquals(ByteOrder.LITTLE_ENDIAN, header.byteOrder(), dictionary);
      assertTrue(header.fortranOrder, dictionary);
      assertArrayEquals(new long[] {7, 5}, header.shape, dictionary);
    }
  }

  @Test
  void namesWhatIsWrong() {
    assertRefused("not a .npy file", "1.0,2.0\n3.0,4.0\n".getBytes(ISO_8859_1));
    assertRefused(".npz", "PK\3\4".getBytes(ISO_8859_1));
    assertRefused("version 4.0", "\u0093NUMPY\4\0".getBytes(ISO_8859_1));
    assertRefused("4294967307 bytes", "\u0093NUMPY\2\0\377\377\377\377".getBytes(ISO_8859_1));
    assertRefused("not a dictionary", versionOne("[1, 2]"));
    assertRefused("must hold just", versionOne(GOOD.replace("'shape': (7, 5), ", "")));
    assertRefused("must hold just", versionOne(GOOD.replace("}", "'extra': 1}")));
    assertRefused("must hold just", versionOne(GOOD.replace("}", "junk}")));
    assertRefused("descr is 8", versionOne(GOOD.replace("'<f8'", "8")));
    assertRefused("fortran_order is Fals", versionOne(GOOD.replace("False", "Fals")));
    for (String shape : new String[] {"35", "(7, -5)", "(7,, 5)", "(7.0, 5)", "(7 5)"}) {
      assertRefused("shape is " + shape, versionOne(GOOD.replace("(7, 5)", shape)));
    }
    assertRefused("shape is (999", versionOne(GOOD.replace("7", "9".repeat(30))));
    String copiedAsText = new String(versionOne(GOOD), ISO_8859_1).replace("\n", "\r\n");
    assertRefused("copied as text", copiedAsText.getBytes(ISO_8859_1));
  }

  @Test
  void everyTruncationIsTooShort() {
    byte[] whole = NpyHeader.encode("<f8", new long[] {7, 5});
    for (int length = 0; length < whole.length; length++) {
      assertRefused("too short", Arrays.copyOf(whole, length));
    }
  }

  @Test
  void noDamagedByteMovesTheDataOrChangesItsOrder() {
    byte[] file = Arrays.copyOf(NpyHeader.encode("<f8", new long[] {7, 5}), 128 + 280);
    int refused = 0;
    for (int at = 0; at < 128; at++) {
      for (int bit = 0; bit < 8; bit++) {
        byte[] damaged = file.clone();
        damaged[at] ^= (byte) (1 << bit);
        try {
          NpyHeader header = NpyHeader.parse(damaged);
          assertEquals("128 false", header.length + " " + header.fortranOrder, "byte " + at);
        } catch (IOException expected) {
          refused++;
        }
      }
    }
    assertTrue(refused > 950, "only " + refused + " of 1024 were refused");
  }
}
