package dev.lagbench.scenarios.own;

import java.nio.charset.StandardCharsets;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** {@code Runtime.halt} runs no shutdown hook, so a user's calls of it become calls that {@link ExitGuard} sees. */
final class HaltRewriter {
    private static final String RUNTIME = "java/lang/Runtime";

    private HaltRewriter() {}

    /** A quick test, which nearly every class fails. */
    static boolean mayBeIn(byte[] classFile) {
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        return text.contains("\0\4halt") && text.contains(RUNTIME);
    }

    static byte[] asExits(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        try {
            new ClassReader(classFile)
                    .accept(
                            new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, RUNTIME + ".halt(I)V", "exit")),
                            0);
        } catch (IllegalArgumentException newerThanAsm) {
            return classFile;
        }
        return writer.toByteArray();
    }
}
