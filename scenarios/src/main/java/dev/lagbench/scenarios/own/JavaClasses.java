package dev.lagbench.scenarios.own;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.settings.BadValue;
import dev.lagbench.sim.watchdog.Watchdog;
import dev.lagbench.usercode.UserStack;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes the one instance of a user's class. What is wrong with the class comes as a {@link BadValue}. */
public final class JavaClasses {
    private JavaClasses() {}

    /** Finds a class on a class path, or among the program's own classes, as a test's are. */
    public static <T> T load(Class<T> kind, String name, List<Path> classpath) {
        return instance(kind, find(name, new Loader(classpath, Map.of())));
    }

    /** Compiles a file, and takes the class that has the file's name. */
    public static <T> T compile(Class<T> kind, Path source, List<Path> classpath) {
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw new BadValue("compiling needs a JDK, and this Java is only a runtime. Point JAVA_HOME at a JDK, or"
                    + " compile it elsewhere and give 'class' and 'classpath'");
        }
        Map<String, byte[]> compiled = JavaSources.compile(source, classpath);
        String simple = String.valueOf(source.getFileName()).replaceFirst("\\.java$", "");
        String name = compiled.keySet().stream()
                .filter(each -> each.equals(simple) || each.endsWith("." + simple))
                .findFirst()
                .orElseThrow(() -> new BadValue("the file has no class '" + simple + "'; name the class as the file"));
        return instance(kind, find(name, new Loader(classpath, compiled)));
    }

    private static Class<?> find(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException missing) {
            int dot = name.lastIndexOf('.');
            // Java source writes a nested class with a dot.
            if (dot > 0 && name.substring(0, dot).matches("(.*\\.)?\\p{Lu}[^.]*")) {
                return find(name.substring(0, dot) + "$" + name.substring(dot + 1), loader);
            }
            throw new BadValue("there is no class '" + name.replace('$', '.')
                    + "'; give its full name, with its package, and its jar or folder as 'classpath'");
        } catch (LinkageError broken) {
            throw new BadValue("'" + name + "' cannot be loaded: " + broken);
        }
    }

    private static <T> T instance(Class<T> kind, Class<?> found) {
        if (!kind.isAssignableFrom(found) || Modifier.isAbstract(found.getModifiers())) {
            throw new BadValue("'" + found.getName() + "' must implement " + kind.getName() + ", and not be abstract");
        }
        // Refuses a bad value now, and not once the code is slow.
        Watchdog.patience();
        ExitGuard.install();
        Watchdog.initialising();
        try {
            Constructor<?> constructor = found.getDeclaredConstructor();
            constructor.setAccessible(true);
            return kind.cast(constructor.newInstance());
        } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
            Throwable thrown = Objects.requireNonNullElse(wrapped.getCause(), wrapped);
            throw new CodeFailure("your code threw " + UserStack.describe(thrown, JavaClasses.class));
        } catch (ReflectiveOperationException unfit) {
            throw new BadValue("'" + found.getName() + "' needs a constructor with no parameters");
        } catch (LinkageError broken) {
            throw new BadValue("'" + found.getName() + "' cannot be loaded: " + broken);
        } finally {
            Watchdog.progressed();
        }
    }

    /** Never closed, since a game loads classes for as long as it plays. */
    private static final class Loader extends URLClassLoader {
        private final Map<String, byte[]> compiled;

        Loader(List<Path> classpath, Map<String, byte[]> compiled) {
            super(UserStack.LOADER, urls(classpath), JavaClasses.class.getClassLoader());
            this.compiled = compiled;
        }

        private static URL[] urls(List<Path> classpath) {
            List<URL> urls = new ArrayList<>();
            for (Path entry : classpath) {
                try {
                    urls.add(entry.toUri().toURL());
                } catch (IOException impossible) {
                    throw new UncheckedIOException(impossible);
                }
            }
            return urls.toArray(URL[]::new);
        }

        /** What was just compiled wins over an older build of it on the class path. */
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = compiled.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : define(name, bytes);
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL file = findResource(name.replace('.', '/') + ".class");
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            try {
                URLConnection connection = file.openConnection();
                // A cached jar would hide one that has been built again.
                connection.setUseCaches(false);
                try (InputStream in = connection.getInputStream()) {
                    byte[] bytes = in.readAllBytes();
                    return HaltRewriter.mayBeIn(bytes) ? define(name, bytes) : super.findClass(name);
                }
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }

        private Class<?> define(String name, byte[] classFile) {
            byte[] bytes = HaltRewriter.mayBeIn(classFile) ? HaltRewriter.asExits(classFile) : classFile;
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
