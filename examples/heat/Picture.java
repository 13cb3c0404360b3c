import java.awt.image.BufferedImage;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** Draws a field in the colours of glowing metal. It needs no display. */
final class Picture {
  private Picture() {}

  /** Writes a square field, stored row by row, as a PNG with a pixel for each cell. */
  static void write(double[] field, int size, String file) throws IOException {
    double hottest = Arrays.stream(field).max().orElseThrow();
    BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < field.length; i++) {
      image.setRGB(i % size, i / size, glow(field[i] / hottest));
    }
    ImageIO.setUseCache(false);
    try (OutputStream out = new FileOutputStream(file)) {
      ImageIO.write(image, "png", out);
    }
  }

  /** From black at 0, through red and yellow, to white at 1. */
  private static int glow(double heat) {
    return channel(2.4 * heat) << 16 | channel(2.2 * heat - 0.9) << 8 | channel(4 * heat - 3);
  }

  private static int channel(double brightness) {
    return (int) (255 * Math.max(0, Math.min(1, brightness)));
  }
}
