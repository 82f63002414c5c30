package dev.lagbench.programs;

import java.io.ByteArrayOutputStream;
import java.util.Random;

/** Damages bytes for the fuzz tests. */
public final class Mutations {
    private Mutations() {}

    /** Puts a few bytes in place of up to three, somewhere. Both may be none. */
    public static byte[] splice(byte[] whole, byte[] piece, Random random) {
        int from = random.nextInt(whole.length + 1);
        int to = Math.min(whole.length, from + random.nextInt(4));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(whole, 0, from);
        out.writeBytes(piece);
        out.write(whole, to, whole.length - to);
        return out.toByteArray();
    }

    public static byte[] noise(int length, Random random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
