package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Headless Firefox, from the path, driven over its own Marionette protocol, since Debian has no geckodriver. */
final class Firefox implements AutoCloseable {
    private static final String LISTENING = "Listening on port ";

    /** Any free port, and no name is looked up, so nothing leaves the machine. */
    private static final String PREFERENCES = """
            user_pref("marionette.port", 0);
            user_pref("network.dns.disabled", true);
            """;

    private final Process process;
    private final Socket socket;
    private int commands;

    private Firefox(Process process, int port) throws IOException {
        this.process = process;
        this.socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(120_000);
        read();
        ask("WebDriver:NewSession", Map.of());
    }

    /** Skips the calling test where there is none. */
    static Firefox start(Path profile) throws IOException {
        Optional<File> firefox = Browser.onPath("firefox-esr", "firefox");
        assumeTrue(firefox.isPresent(), "Skipping: firefox-esr is not on the PATH");
        Files.createDirectories(profile);
        Files.writeString(profile.resolve("user.js"), PREFERENCES);
        ProcessBuilder builder = new ProcessBuilder(
                        firefox.get().toString(),
                        "--headless",
                        "--marionette",
                        "--no-remote",
                        "--profile",
                        profile.toString())
                .redirectErrorStream(true);
        builder.environment().put("HOME", profile.toString());
        Process process = builder.start();
        BufferedReader output = process.inputReader();
        String line = output.lines()
                .filter(each -> each.contains(LISTENING))
                .findFirst()
                .orElseThrow();
        // A full pipe would stop it.
        CompletableFuture.runAsync(() -> output.lines().count(), task -> new Thread(task).start());
        return new Firefox(process, Integer.parseInt(line.substring(line.indexOf(LISTENING) + LISTENING.length())));
    }

    /** Returns once the page has been laid out and drawn. */
    void open(Path page) throws IOException {
        ask("WebDriver:Navigate", Map.of("url", page.toUri().toString()));
        ask(
                "WebDriver:ExecuteAsyncScript",
                Map.of(
                        "script",
                        "const done = arguments[0]; requestAnimationFrame(() => requestAnimationFrame(() => done()))"));
    }

    JsonNode evaluate(String script) throws IOException {
        return ask("WebDriver:ExecuteScript", Map.of("script", script)).path("value");
    }

    private JsonNode ask(String command, Map<String, String> parameters) throws IOException {
        byte[] message = JsonMapper.shared().writeValueAsBytes(List.of(0, ++commands, command, parameters));
        socket.getOutputStream().write((message.length + ":").getBytes(StandardCharsets.UTF_8));
        socket.getOutputStream().write(message);
        JsonNode reply = read();
        assertThat(reply.get(2).isNull()).as("%s: %s", command, reply.get(2)).isTrue();
        return reply.get(3);
    }

    /** A message is its length in bytes, a colon, and JSON. */
    private JsonNode read() throws IOException {
        DataInputStream input = new DataInputStream(socket.getInputStream());
        int length = 0;
        for (byte digit = input.readByte(); digit != ':'; digit = input.readByte()) {
            length = length * 10 + digit - '0';
        }
        return JsonMapper.shared().readTree(input.readNBytes(length));
    }

    @Override
    public void close() throws IOException {
        socket.close();
        List<ProcessHandle> started = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        started.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
