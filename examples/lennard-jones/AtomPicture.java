import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Particles;

/** Draws the atoms as discs, from blue at rest to red and yellow at speed. It needs no display. */
final class AtomPicture {
  private static final int SCALE = 8;
  private static final int WIDTH = SCALE * LennardJones.WIDTH;
  private static final int HEIGHT = SCALE * LennardJones.HEIGHT;
  private static final double RADIUS = 0.48 * SCALE;
  private static final int BACKGROUND = 0x0c1018;

  private AtomPicture() {}

  /** Each rank draws its own atoms, and the pictures are laid over each other. Collective. */
  static void write(Intracomm comm, Particles atoms, String file) throws IOException, MPIException {
    int[] pixels = new int[WIDTH * HEIGHT];
    double[] position = atoms.positions();
    double[] velocity = atoms.get(LennardJones.VELOCITY);
    for (int i = 0; i < 2 * atoms.count(); i += 2) {
      double speed = Math.sqrt(velocity[i] * velocity[i] + velocity[i + 1] * velocity[i + 1]);
      drawDisc(pixels, SCALE * position[i], SCALE * position[i + 1], colour(speed / 3));
    }
    comm.reduce(pixels, pixels.length, MPI.INT, MPI.MAX, 0);
    if (comm.getRank() == 0) {
      BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
      for (int i = 0; i < pixels.length; i++) {
        image.setRGB(i % WIDTH, i / WIDTH, Math.max(BACKGROUND, pixels[i]));
      }
      ImageIO.setUseCache(false);
      ImageIO.write(image, "png", new File(file));
    }
  }

  private static void drawDisc(int[] pixels, double x, double y, int colour) {
    for (int row = (int) y - SCALE; row <= (int) y + SCALE; row++) {
      for (int column = (int) x - SCALE; column <= (int) x + SCALE; column++) {
        if ((column - x) * (column - x) + (row - y) * (row - y) < RADIUS * RADIUS) {
          int at = Math.floorMod(row, HEIGHT) * WIDTH + Math.floorMod(column, WIDTH);
          pixels[at] = Math.max(pixels[at], colour);
        }
      }
    }
  }

  private static int colour(double heat) {
    int green = channel(Math.max(0.5 - 0.4 * heat, 1.4 * heat - 0.5));
    return channel(0.15 + 1.5 * heat) << 16 | green << 8 | channel(Math.max(0.2, 1 - 1.3 * heat));
  }

  private static int channel(double brightness) {
    return (int) (255 * Math.min(1, brightness));
  }
}
